package dev.tenon.cli;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Texts;
import java.text.MessageFormat;
import java.util.ResourceBundle;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows what is sent to {@link System#getLogger} as plain lines. */
final class TerminalLog {
  private static final ThreadLocal<Boolean> MUTED = ThreadLocal.withInitial(() -> false);
  private static volatile @Nullable Terminal terminal;

  private TerminalLog() {}

  static void sendTo(Terminal target) {
    terminal = target;
  }

  /** Does work whose warnings the caller shows itself. */
  static <T> T muted(Supplier<T> work) {
    MUTED.set(true);
    try {
      return work.get();
    } finally {
      MUTED.remove();
    }
  }

  /** The JDK finds it as a service, for which it must be public. */
  public static final class Finder extends System.LoggerFinder {
    @Override
    public System.Logger getLogger(String name, Module module) {
      return new Lines(name);
    }
  }

  private record Lines(String name) implements System.Logger {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean isLoggable(Level level) {
      Terminal target = terminal;
      boolean ours = name.startsWith("dev.tenon");
      return target != null
          && !(ours && MUTED.get())
          && (level.getSeverity() >= Level.WARNING.getSeverity()
              || (ours && target.shows(Terminal.Level.DEBUG)));
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable thrown) {
      if (!isLoggable(level)) {
        return;
      }
      Terminal target = requireNonNull(terminal);
      String line = thrown == null ? message : message + ": " + thrown;
      if (level == Level.ERROR) {
        target.error(line);
      } else if (level == Level.WARNING) {
        target.warn(line);
      } else {
        target.err().println(Texts.visible(line));
      }
      if (thrown != null && target.shows(Terminal.Level.DEBUG)) {
        thrown.printStackTrace(target.err());
      }
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
      if (isLoggable(level)) {
        log(
            level,
            bundle,
            values == null || values.length == 0 ? format : MessageFormat.format(format, values),
            (Throwable) null);
      }
    }
  }
}
