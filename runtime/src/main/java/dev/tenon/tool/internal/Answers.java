package dev.tenon.tool.internal;

import dev.tenon.tool.spi.Value;
import java.util.function.Function;

/** Reads the answers to typed agents' questions, by the rules for arguments. */
public final class Answers {
  private Answers() {}

  /** See {@link Value#readAnswer}. */
  public static <T> T read(String json, Function<Value, T> reader) {
    Faults faults = new Faults("answer", false);
    T read = reader.apply(new Node(faults, faults.parse(json)));
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(faults.describe(null, null), faults.cause());
    }
    return read;
  }
}
