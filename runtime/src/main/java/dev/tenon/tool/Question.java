package dev.tenon.tool;

import static dev.tenon.internal.Checks.require;

/**
 * What a tool asks the user, through {@link ToolContext#ask}.
 *
 * @param text the words that the user reads
 * @param schema the JSON Schema of a form, or empty text if the answer is free text
 * @param state kept with the question for the tool's own use, and shown to no one
 * @param restart whether its call may start again once there is an answer
 */
public record Question(String text, String schema, String state, Restart restart) {
  private static final int MAX_CHARS = 100_000;

  /** What starting a call again would do, if its tool is neither read-only nor idempotent. */
  public enum Restart {
    /** It could repeat an effect, so the run does not pause. */
    UNSAFE,
    /** It could repeat an effect, and the question says so. The user can decline. */
    WARNED,
    /** Nothing, since the call has had no effect so far. */
    SAFE
  }

  /** Refuses a question that is blank or too long, and a form that is not flat. */
  public Question {
    require(!text.isBlank(), "A question cannot be blank");
    require(
        text.length() + schema.length() <= MAX_CHARS && state.length() <= 10 * MAX_CHARS,
        "A question may have 100,000 characters with its form, and 1,000,000 of state");
    if (!schema.isEmpty()) {
      Form.of(schema);
    }
  }

  /** A question that is answered in free text. */
  public static Question of(String text) {
    return new Question(text, "", "", Restart.UNSAFE);
  }

  /**
   * A question that is answered with a JSON object. The schema's properties are strings, numbers,
   * booleans or lists of those.
   */
  public static Question form(String text, String schema) {
    require(!schema.isBlank(), "A form needs a schema");
    return new Question(text, schema, "", Restart.UNSAFE);
  }

  /** This question with a {@link #state}. */
  public Question withState(String other) {
    return new Question(text, schema, other, restart);
  }

  /**
   * This question, with the promise that its call has had no effect so far. A run can then pause
   * for it, and start the call again, though the tool is neither read-only nor idempotent.
   */
  public Question beforeAnyEffect() {
    return withRestart(Restart.SAFE);
  }

  /** This question with another {@link #restart}. */
  public Question withRestart(Restart other) {
    return new Question(text, schema, state, other);
  }

  /** Whether it has a schema. */
  public boolean isForm() {
    return !schema.isEmpty();
  }

  /**
   * The answer as the tool gets it: a form's has values of the right types, and its defaults.
   *
   * @throws IllegalArgumentException if it is too long, or is accepted and is blank or does not fit
   */
  public Answer check(Answer answer) {
    require(answer.text().length() <= MAX_CHARS, "An answer may have 100,000 characters.");
    if (!answer.isAccepted()) {
      return answer;
    }
    require(!answer.text().isBlank(), "The answer is blank. Give one, or decline the question.");
    return isForm() ? Answer.of(Form.of(schema).read(answer.text())) : answer;
  }

  /**
   * A question that has its answer.
   *
   * @param question as it was asked
   * @param answer as the tool gets it
   */
  public record Answered(Question question, Answer answer) {}

  /**
   * Ends a call whose question has no answer yet. It is an {@code Error}, so that a tool which
   * catches exceptions does not go on by mistake.
   */
  public static final class Unanswered extends Error {
    private static final long serialVersionUID = 1;
    private final transient Question question;

    /** An {@link Asker} throws this to leave the question for later. */
    public Unanswered(Question question) {
      super("The question has no answer yet", null, false, false);
      this.question = question;
    }

    Question question() {
      return question;
    }
  }
}
