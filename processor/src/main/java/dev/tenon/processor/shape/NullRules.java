package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.model.Nulls;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.source.Marks;
import java.util.List;
import java.util.Optional;

/** Reads what {@code @JsonSetter} says about the nulls of one property of an input. */
record NullRules(Reading reading, Marks marks, Property property) {
  private static final String UNCHANGED = "null";

  /** Whether null does to the property what the rule of this name says. */
  static boolean is(Marks marks, String rule) {
    return marks.text("nulls", "JsonSetter").filter(rule::equals).isPresent();
  }

  Property apply() {
    Slot slot = property.slot();
    List<Slot> parts = slot.onTheWire().shape().parts();
    String value = replacement("nulls", slot);
    String items =
        parts.isEmpty() ? UNCHANGED : replacement("contentNulls", parts.get(parts.size() - 1));
    return value.equals(UNCHANGED) && items.equals(UNCHANGED)
        ? property
        : property.withNulls(new Nulls(value, items));
  }

  /** The JSON of what Jackson takes to be a slot's empty value, where that is no object. */
  static Optional<String> empty(Slot slot) {
    Shape shape = slot.shape();
    if (shape instanceof Shape.Scalar scalar && scalar.codec() == null) {
      ScalarKind kind = scalar.kind();
      return kind == ScalarKind.STRING || kind == ScalarKind.BYTES
          ? Optional.of("\"\"")
          : Optional.of(kind.isNumber() ? "0" : "false")
              .filter(json -> kind.isNumber() || kind == ScalarKind.BOOLEAN);
    } else if (shape instanceof Shape.Maybe) {
      return Optional.of(UNCHANGED);
    }
    return Optional.of(shape instanceof Shape.Sequence ? "[]" : "{}")
        .filter(json -> shape instanceof Shape.Sequence || shape instanceof Shape.Dictionary);
  }

  private String replacement(String member, Slot slot) {
    String rule = marks.text(member, "JsonSetter").orElse("");
    if (rule.equals("AS_EMPTY") && empty(slot).isEmpty()) {
      String mend = "Write Nulls.SKIP, and give the property an initial value";
      reading.report.add(
          Problem.UNSUPPORTED_ANNOTATION, property.site(), "JsonSetter(AS_EMPTY)", mend);
    }
    return rule.equals("AS_EMPTY")
        ? empty(slot).orElse(UNCHANGED)
        : rule.equals("SKIP") ? "" : UNCHANGED;
  }
}
