package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Json;
import java.util.Optional;

/**
 * What the user says to a {@link Question}.
 *
 * @param kind whether they answered
 * @param text their words, or a form's JSON object. If they did not answer, any reason for that.
 */
public record Answer(Kind kind, String text) {
  /** How a question ended. */
  public enum Kind {
    /** The user answered. */
    ACCEPTED,
    /** The user refused to. */
    DECLINED,
    /** The user dismissed the question, or its time ran out. */
    CANCELLED
  }

  /** Refuses null. */
  public Answer {
    requireNonNull(kind);
    requireNonNull(text);
  }

  /** An answer in words, or a form's JSON object. A form with one field takes its bare value. */
  public static Answer of(String text) {
    return new Answer(Kind.ACCEPTED, text);
  }

  /** A refusal to answer. The reason may be empty. */
  public static Answer declined(String reason) {
    return new Answer(Kind.DECLINED, reason);
  }

  /** Neither an answer nor a refusal. The reason may be empty. */
  public static Answer cancelled(String reason) {
    return new Answer(Kind.CANCELLED, reason);
  }

  /** Whether the user answered. */
  public boolean isAccepted() {
    return kind == Kind.ACCEPTED;
  }

  /** A field of an accepted form, if it has a value: a string as it is, anything else as JSON. */
  public Optional<String> field(String name) {
    return Json.tryParse(text)
        .filter(form -> isAccepted() && form.hasNonNull(name))
        .map(form -> Json.display(form.get(name)));
  }
}
