package dev.tenon.journal;

import org.jspecify.annotations.Nullable;

/** A journal cannot be used. The message says why, and what it held is unharmed. */
public final class JournalException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong. More may be added. */
  public enum Kind {
    /** No run can have this id. */
    BAD_ID,
    /** The journal holds no run. */
    NO_SUCH_RUN,
    /** The run has no hold with this id. */
    NO_SUCH_HOLD,
    /** Another writer has the journal, or has taken it over. */
    IN_USE,
    /** A new run was given a journal that is not empty. */
    NOT_EMPTY,
    /** Someone has decided on the call before, or its run is over. */
    ALREADY_DECIDED,
    /** The time for a decision has passed. */
    EXPIRED,
    /** The agent, the task or the decision does not fit the run. */
    MISMATCH,
    /** What is stored is not what was written. */
    DAMAGED,
    /** It was written by a later version of Tenon. */
    NEWER_FORMAT,
    /** The disk or the database failed, or is full. */
    STORAGE
  }

  private final Kind kind;

  /** Creates the exception. */
  public JournalException(Kind kind, String message) {
    this(kind, message, null);
  }

  /** Creates the exception with its cause. */
  public JournalException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** What went wrong. */
  public Kind kind() {
    return kind;
  }
}
