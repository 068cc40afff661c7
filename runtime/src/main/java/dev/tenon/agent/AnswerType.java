package dev.tenon.agent;

/**
 * The form that an answer must have. The processor generates one for each {@code @Prompt} method.
 *
 * @param <T> what the answer is read into
 */
public interface AnswerType<T> {
  /** The answer's JSON Schema. */
  String schema();

  /**
   * Reads an answer.
   *
   * @throws IllegalArgumentException with a message for the model, if the answer does not fit
   */
  T read(String json);
}
