package dev.tenon.tool.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Json;
import dev.tenon.tool.spi.Value;
import java.util.function.Function;

/** Reads what a typed agent answers, or a person in a tool's place, by the rules for arguments. */
public final class Answers {
  private Answers() {}

  /** See {@link Value#readAnswer}. */
  public static <T> T read(String json, Function<Value, T> reader) {
    Faults faults = new Faults("answer", false);
    T read = reader.apply(new Node(faults, faults.parse(json)));
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(
          faults.describe(thrown -> Disclosure.of(thrown, "Reading an answer", reader.getClass())),
          faults.cause());
    }
    return read;
  }

  /**
   * A result in its canonical form. Under a schema that cannot be enforced, any JSON passes.
   *
   * @throws IllegalArgumentException if it does not fit
   */
  public static String readResult(String json, JsonNode outputSchema) {
    Schema schema;
    try {
      schema = Schema.of(outputSchema);
    } catch (IllegalArgumentException beyondTheReader) {
      schema = Schema.ANYTHING;
    }
    Faults faults = new Faults("result", false);
    JsonNode read = new SchemaReader().read(new Node(faults, faults.parse(json)), schema);
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(
          "That is not what the tool returns. "
              + faults.describe(thrown -> Disclosure.of(thrown, "Reading a result")));
    }
    return Json.write(read);
  }
}
