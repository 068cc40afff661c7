package dev.tenon.agent;

import static java.util.Objects.requireNonNull;

/**
 * What a {@link Guardrail} decides.
 *
 * @param text the replacement or the reason. It is empty for {@link Kind#ALLOW}.
 */
public record Verdict(Kind kind, String text) {
  /** The decisions. More may be added. */
  public enum Kind {
    /** See {@link Verdict#allow}. */
    ALLOW,
    /** See {@link Verdict#rewrite}. */
    REWRITE,
    /** See {@link Verdict#sendBack}. */
    SEND_BACK,
    /** See {@link Verdict#block}. */
    BLOCK
  }

  /** Refuses a missing part. */
  public Verdict {
    requireNonNull(kind);
    requireNonNull(text);
  }

  /** Lets it pass as it is. */
  public static Verdict allow() {
    return new Verdict(Kind.ALLOW, "");
  }

  /** Puts this in its place: the whole text, or all of a call's arguments as JSON. */
  public static Verdict rewrite(String replacement) {
    return new Verdict(Kind.REWRITE, replacement);
  }

  /**
   * Gives the reason to whoever wrote it, who may try again. For a call or an answer that is the
   * model. An input's run ends as {@link Outcome.Status#DECLINED}.
   */
  public static Verdict sendBack(String reason) {
    return new Verdict(Kind.SEND_BACK, reason);
  }

  /** Ends the outermost run as {@link Outcome.Status#BLOCKED}. Whoever asked sees the reason. */
  public static Verdict block(String reason) {
    return new Verdict(Kind.BLOCK, reason);
  }
}
