package dev.tenon.server;

import dev.tenon.internal.Credentials;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** What the operator is told, and clients are not. */
final class Log {
  private static final System.Logger LOGGER = System.getLogger("dev.tenon");

  private Log() {}

  static void warn(String message) {
    LOGGER.log(Level.WARNING, Credentials.masked(message));
  }

  static void error(String message, @Nullable Throwable cause) {
    LOGGER.log(Level.ERROR, message, cause == null ? null : Credentials.masked(cause));
  }

  /** Too little of a run's id to read the run with. */
  static String nameOf(String runId) {
    return runId.substring(0, 8);
  }
}
