package dev.tenon.tool.spi;

/** The answer to a typed agent's question, while generated code reads it. */
public final class Answer {
  private final Faults faults = new Faults("answer", false);
  private final Value value;

  /** Starts to read an answer. */
  public Answer(String json) {
    value = new Value(faults, faults.parse(json));
  }

  /** The JSON that the model gave. */
  public Value value() {
    return value;
  }

  /**
   * Gives back what was read from {@link #value}.
   *
   * @throws IllegalArgumentException with words for the model, if the answer does not fit
   */
  public <T> T accept(T read) {
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(faults.describe(null, null), faults.cause());
    }
    return read;
  }
}
