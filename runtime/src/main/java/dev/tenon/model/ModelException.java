package dev.tenon.model;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Credentials;
import dev.tenon.internal.Texts;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A model gave no whole reply. The message says what happened and what to do about it. */
public final class ModelException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong. More kinds may be added. */
  public enum Kind {
    /** The key is missing, wrong, or lacks permission. */
    KEY,
    /** The account is out of credit. Waiting does not help. */
    QUOTA,
    /** Too many requests, even after retries. */
    RATE,
    /** The request does not fit the model's context. */
    CONTEXT_LENGTH,
    /** The model or a content filter declined. */
    REFUSAL,
    /** The reply reached the limit on output. None of its calls may run. */
    CUT_OFF,
    /**
     * The provider rejected a tool call that the model wrote. The model may do better next time.
     */
    MALFORMED_CALL,
    /** The provider does not take the request: an unknown model or setting, say. */
    BAD_REQUEST,
    /** The model could not be reached or loaded, or failed on its side. */
    UNAVAILABLE,
    /** The reply did not come in time, or stalled. */
    TIMEOUT,
    /** What came back is not a reply: a proxy's page, a broken stream, or too much. */
    BAD_REPLY,
    /** The caller gave up. */
    CANCELLED
  }

  private final Kind kind;
  private final transient @Nullable Usage usage;

  /** A failure that cost no tokens, as far as is known. */
  public ModelException(Kind kind, String message) {
    this(kind, message, Usage.NONE, null);
  }

  /** A failure with its cost and its cause. Credentials in an address are masked. */
  public ModelException(Kind kind, String message, Usage usage, @Nullable Throwable cause) {
    super(Credentials.masked(requireNonNullElse(message, "")), cause);
    this.kind = kind;
    this.usage = usage;
  }

  /** What went wrong. */
  public Kind kind() {
    return kind;
  }

  /** The tokens spent on the failed reply. */
  public Usage usage() {
    return requireNonNullElse(usage, Usage.NONE);
  }

  /** The same failure with another usage. */
  public ModelException withUsage(Usage other) {
    ModelException copy = new ModelException(kind, Texts.messageOf(this), other, getCause());
    copy.setStackTrace(getStackTrace());
    Arrays.stream(getSuppressed()).forEach(copy::addSuppressed);
    return copy;
  }
}
