package dev.tenon.journal;

/** A journal cannot be used. The message says why, and what it held is unharmed. */
public final class JournalException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception. */
  public JournalException(String message) {
    super(message);
  }

  /** Creates the exception with its cause. */
  public JournalException(String message, Throwable cause) {
    super(message, cause);
  }
}
