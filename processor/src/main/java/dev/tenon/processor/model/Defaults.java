package dev.tenon.processor.model;

import dev.tenon.processor.model.Shape.Enumeration;
import dev.tenon.processor.model.Shape.Scalar;
import java.util.Optional;

/** What the text of a {@code defaultValue} means. */
public final class Defaults {
  private Defaults() {}

  /** The text itself where a string stands in the JSON; otherwise the text as JSON, if it is. */
  public static Optional<Object> json(Slot slot, String text, Definitions definitions) {
    Shape shape = definitions.resolve(slot.onTheWire().shape());
    boolean isString =
        (shape instanceof Scalar scalar && scalar.kind().jsonType().equals("string"))
            || (shape instanceof Enumeration choice && choice.kind().jsonType().equals("string"));
    return isString ? Optional.of(text) : JsonText.parse(text);
  }
}
