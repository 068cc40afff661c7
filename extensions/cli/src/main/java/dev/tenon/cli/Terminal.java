package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.Texts;
import dev.tenon.workflow.internal.DotEnv;
import dev.tenon.workflow.internal.TextFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** All that a command has of the process around it. */
final class Terminal {
  /** How much goes to standard error. The names are those of {@code --log-level}. */
  enum Level {
    DEBUG,
    INFO,
    WARNING,
    ERROR,
    CRITICAL
  }

  // A server warns for as long as it runs.
  private static final int MOST_WARNINGS_KEPT = 1000;

  private final InputStream in;
  private final PrintStream out;
  private final PrintStream err;
  private final Function<String, @Nullable String> environment;
  private final Path folder;
  private final boolean interactive;
  private final LiveAnswer live;
  private boolean canAsk;
  private long linesRead;
  private final Set<String> warned = new HashSet<>();
  private @Nullable Function<String, @Nullable String> variables;
  private volatile Level level = Level.INFO;

  Terminal(
      InputStream in,
      PrintStream out,
      PrintStream err,
      Function<String, @Nullable String> environment,
      Path folder,
      boolean interactive) {
    this.in = in;
    this.out = out;
    this.err = err;
    this.environment = environment;
    this.folder = folder;
    this.interactive = interactive;
    this.canAsk = interactive;
    this.live = new LiveAnswer(out, err);
  }

  /** The process's own, in UTF-8. From now on, what a tool prints goes to standard error. */
  static Terminal ofProcess() {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    System.setOut(err);
    System.setErr(err);
    Terminal terminal =
        new Terminal(
            System.in, out, err, System::getenv, Path.of(""), Boolean.getBoolean("tenon.terminal"));
    terminal.canAsk = Boolean.getBoolean("tenon.person");
    return terminal;
  }

  /** The terminal of the command that is running. */
  static Terminal of(CommandSpec command) {
    return ((Main) command.root().userObject()).terminal();
  }

  InputStream in() {
    return in;
  }

  /** For the result alone. */
  PrintStream out() {
    return out;
  }

  PrintStream err() {
    return err;
  }

  LiveAnswer live() {
    return live;
  }

  /** Whether a person types the input and reads the output. */
  boolean isInteractive() {
    return interactive;
  }

  /** Whether a person types the input and reads standard error, wherever the result goes. */
  boolean canAsk() {
    return canAsk;
  }

  /** The next line of the input, without the space around it. Null at the end. */
  @Nullable String readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next;
    while ((next = in.read()) >= 0 && next != '\n') {
      if (next == 0 || line.size() >= RunCommand.MAX_INPUT_BYTES) {
        throw new UsageException(
            "Standard input must be lines of UTF-8, of up to 16 MiB each. For UTF-16, use --input_file.");
      }
      line.write(next);
    }
    if (next < 0 && line.size() == 0) {
      return null;
    }
    linesRead++;
    try {
      return TextFiles.read(new ByteArrayInputStream(line.toByteArray()), "", line.size()).strip();
    } catch (TextFiles.WrongEncoding e) {
      if (!canAsk) {
        throw new UsageException(
            "Standard input, line " + linesRead + ": this is not valid UTF-8.", e);
      }
      // A slip at the keyboard must not end a conversation, or lose a run that waits.
      error("That line is not valid UTF-8. Type it again.");
      return readLine();
    }
  }

  /** A variable of the environment or, failing that, of {@code .env} in the current folder. */
  synchronized @Nullable String variable(String name) {
    if (variables == null) {
      try {
        variables = DotEnv.beneath(environment, resolve(Path.of(".env")), this::warn);
      } catch (IllegalArgumentException e) {
        throw new UsageException(Texts.messageOf(e), e);
      }
    }
    return variables.apply(name);
  }

  /** The current folder, as an absolute path. */
  Path folder() {
    return folder.toAbsolutePath();
  }

  /** Where Tenon keeps files between commands. */
  Path cacheFolder() {
    return folderIn("TENON_CACHE")
        .or(() -> folderIn("XDG_CACHE_HOME").map(home -> home.resolve("tenon")))
        .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache", "tenon"));
  }

  /** A path that the user gave, from the current folder. */
  Path resolve(Path path) {
    return folder.resolve(path);
  }

  void setLevel(Level level) {
    this.level = level;
  }

  boolean shows(Level wanted) {
    return wanted.compareTo(level) >= 0;
  }

  /** Prints a result as it is or, for a person, with nothing in it that could steer the screen. */
  void result(String text) {
    if (!live.endLine().equals(text) || text.isEmpty()) {
      out.println(interactive ? Texts.visible(text) : text);
    }
  }

  /** Shows a warning, unless it has been shown. */
  synchronized void warn(String message) {
    if (warned.size() >= MOST_WARNINGS_KEPT) {
      warned.clear();
    }
    if (shows(Level.WARNING) && warned.add(message)) {
      err.println("warning: " + Texts.visible(message));
    }
  }

  void error(String message) {
    live.endLine();
    err.println("error: " + Texts.visible(message));
  }

  private Optional<Path> folderIn(String variable) {
    return Optional.ofNullable(variable(variable)).filter(value -> !value.isBlank()).map(Path::of);
  }
}
