package dev.tenon.provider.spi;

import dev.tenon.model.ModelException.Kind;
import java.util.Locale;

/** The ways in which a reply can end before it is whole, in every provider's words. */
public final class Endings {
  private Endings() {}

  /**
   * Throws if the reason for which a reply ended says that it must not be used.
   *
   * @param said what the server said of it
   */
  public static void check(String reason, String said) {
    String word = reason.toLowerCase(Locale.ROOT);
    // Gemini's Chat Completions route puts a word of OpenAI's before its own.
    if (word.startsWith("content_filter")) {
      throw new Fault(Kind.REFUSAL).quoting(said);
    }
    switch (word.substring(word.lastIndexOf(' ') + 1)) {
      case "length",
          "max_tokens",
          "max_output_tokens",
          "model_length",
          "pause_turn",
          "continuation" ->
          throw new Fault(Kind.CUT_OFF);
      case "model_context_window_exceeded" ->
          throw new Fault(Kind.CONTEXT_LENGTH, "the reply filled the model's context");
      case "refusal",
          "guardrail_intervened",
          "safety",
          "recitation",
          "language",
          "blocklist",
          "prohibited_content",
          "spii",
          "escalation",
          "pup_limited_disabled",
          "image_safety",
          "image_prohibited_content",
          "image_recitation" ->
          throw new Fault(Kind.REFUSAL).quoting(said);
      case "malformed_function_call",
          "malformed_tool_use",
          "unexpected_tool_call",
          "too_many_tool_calls",
          "schema_enforcement_failed" ->
          throw new Fault(Kind.MALFORMED_CALL).quoting(said);
      case "error", "abort", "insufficient_system_resource" -> throw stopped(said);
      default -> {}
    }
  }

  /** The server gave up part way, with only a finish reason to say so. */
  public static Fault stopped(String reason) {
    return new Fault(Kind.UNAVAILABLE, "the server stopped the reply").quoting(reason);
  }

  /** The response ended with no word that the reply had. */
  public static Fault early() {
    return new Fault(Kind.BAD_REPLY, "the stream ended before the reply did")
        .advising("Try again, and check any proxy for a limit on long responses.")
        .mayPass(true);
  }
}
