package dev.tenon.temporal.internal;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import org.jspecify.annotations.Nullable;

/**
 * What became of a decision. A signal has no answer, so the sender asks for this.
 *
 * @param refusal null if the decision counted
 */
public record Verdict(@Nullable Kind refusal, String why) {
  public static final Verdict TOO_LATE = new Verdict(Kind.ALREADY_DECIDED, "The run is over.");

  static final Verdict ACCEPTED = new Verdict(null, "");

  static Verdict noSuchHold(String id) {
    return new Verdict(
        Kind.NO_SUCH_HOLD, "The run has no hold " + Json.quote(Texts.shorten(id, 100)) + ".");
  }

  public void throwIfRefused() {
    if (refusal != null) {
      throw new JournalException(refusal, why);
    }
  }
}
