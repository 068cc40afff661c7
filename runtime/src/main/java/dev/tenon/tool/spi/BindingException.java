package dev.tenon.tool.spi;

import org.jspecify.annotations.Nullable;

/** Arguments that a tool must not run with. The message is for the model. */
public final class BindingException extends Exception {
  private static final long serialVersionUID = 1;

  /** Creates the exception, with the cause that the application may want to see. */
  public BindingException(String message, @Nullable Throwable cause) {
    super(message, cause, false, false);
  }
}
