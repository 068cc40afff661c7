package dev.tenon.provider.internal.peer;

import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.util.Locale;

/** A reply that the framework passed as whole, though it is not. */
public final class Unfinished extends Exception {
  private static final long serialVersionUID = 1;

  private final Kind kind;
  private final transient Usage usage;

  private Unfinished(Kind kind, String message, Usage usage) {
    super(message);
    this.kind = kind;
    this.usage = usage;
  }

  /**
   * Throws if the reason for which a reply ended, in any provider's words, says it is not whole.
   */
  public static void checkEnding(String reason, Usage usage) throws Unfinished {
    switch (reason.toLowerCase(Locale.ROOT)) {
      case "length",
          "max_tokens",
          "model_length",
          "model_context_window_exceeded",
          "pause_turn",
          "continuation" ->
          throw new Unfinished(
              Kind.CUT_OFF,
              "the reply was cut off at the limit on output. Raise the limit, or ask for less.",
              usage);
      case "content_filter",
          "content_filtered",
          "guardrail_intervened",
          "refusal",
          "safety",
          "recitation",
          "blocklist",
          "prohibited_content",
          "spii",
          "escalation",
          "pup_limited_disabled" ->
          throw refusal(reason, usage);
      case "malformed_function_call", "malformed_tool_use", "schema_enforcement_failed" ->
          throw new Unfinished(
              Kind.MALFORMED_CALL, "the server rejected what the model wrote.", usage);
      default -> {}
    }
  }

  public static Unfinished refusal(String reason, Usage usage) {
    return new Unfinished(
        Kind.REFUSAL, "the model or a content filter declined: " + Failures.quote(reason), usage);
  }

  public static Unfinished endedEarly() {
    return new Unfinished(
        Kind.BAD_REPLY, "the response ended before the reply did. Try again.", Usage.NONE);
  }

  ModelException of(String model) {
    return new ModelException(kind, model + ": " + getMessage(), usage, null);
  }
}
