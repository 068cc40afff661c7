package dev.tenon.tool;

/** Thrown by a tool to say that the failed call had no effect, so it is safe to try again. */
public class RetryableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates the exception. */
  public RetryableException(String message) {
    super(message);
  }

  /** Creates the exception with its cause. */
  public RetryableException(String message, Throwable cause) {
    super(message, cause);
  }
}
