package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.workflow.WorkflowException;
import java.io.PrintWriter;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code tenon} command. */
@Command(
    name = "tenon",
    description = "Runs agents that call Java methods.",
    versionProvider = Main.Version.class,
    subcommands = {
      RunCommand.class,
      ResumeCommand.class,
      TraceCommand.class,
      ServeCommand.class,
      EvalCommand.class,
      ValidateCommand.class,
      ToolsCommand.class,
      CallCommand.class,
      McpCommand.class,
    },
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      "0:answered",
      "1:the run failed",
      "2:wrong usage, config or tool source",
      "3:waiting for a person",
      "4:blocked by a guardrail"
    })
public final class Main {
  private final Terminal terminal;
  private final Telemetry telemetry;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main(Terminal terminal) {
    this.terminal = terminal;
    this.telemetry = new Telemetry(terminal);
  }

  /** Runs a command, and exits with its status. */
  public static void main(String[] arguments) {
    Terminal terminal = Terminal.ofProcess();
    TerminalLog.sendTo(terminal);
    System.exit(run(terminal, arguments));
  }

  static int run(Terminal terminal, String... arguments) {
    Main main = new Main(terminal);
    CommandLine commands =
        new CommandLine(main)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setOut(new PrintWriter(terminal.out(), true, UTF_8))
            .setErr(new PrintWriter(terminal.err(), true, UTF_8))
            .setParameterExceptionHandler((e, given) -> main.explain(e))
            .setExecutionExceptionHandler((e, command, parsed) -> main.report(e));
    int status;
    try {
      status = commands.execute(arguments);
    } catch (Error fatal) {
      status = main.report(fatal);
    }
    main.telemetry.close();
    if (status == Exit.DONE && terminal.out().checkError()) {
      terminal.error("The result could not be written to standard output.");
      return Exit.FAILED;
    }
    return status;
  }

  @Option(
      names = {"--log-level", "--log_level"},
      paramLabel = "LEVEL",
      scope = ScopeType.INHERIT,
      description = "DEBUG (with stack traces), INFO, WARNING or ERROR.")
  void setLevel(Terminal.Level level) {
    terminal.setLevel(level);
  }

  Telemetry telemetry() {
    return telemetry;
  }

  Terminal terminal() {
    return terminal;
  }

  private int explain(ParameterException e) {
    CommandLine command = e.getCommandLine();
    terminal.error(strayWord(e).orElseGet(() -> Texts.messageOf(e)));
    UnmatchedArgumentException.printSuggestions(e, command.getErr());
    if (!command.getSubcommands().isEmpty()) {
      command.usage(command.getErr());
    } else {
      terminal
          .err()
          .println(
              "Run \"" + command.getCommandSpec().qualifiedName() + " --help\" for the options.");
    }
    return Exit.WRONG_USAGE;
  }

  /** Explains a value that no option takes, which picocli reports only by its index. */
  private static Optional<String> strayWord(ParameterException e) {
    CommandLine command = e.getCommandLine();
    if (!(e instanceof UnmatchedArgumentException stray)
        || stray.isUnknownOption()
        || stray.getUnmatched().isEmpty()
        || !command.getSubcommands().isEmpty()) {
      return Optional.empty();
    }
    boolean takesInput = command.getCommandSpec().findOption("--input") != null;
    return Optional.of(
        "No option takes \""
            + stray.getUnmatched().get(0)
            + "\". Quote a value that has spaces, and repeat an option for each of its values."
            + (takesInput ? " A question goes after --input." : ""));
  }

  private int report(Throwable e) {
    if (e instanceof WorkflowException faults) {
      faults.warnings().forEach(terminal::warn);
      faults.errors().forEach(terminal::error);
    } else if (e instanceof UsageException || e instanceof JournalException) {
      terminal.error(Texts.messageOf(e));
    } else {
      terminal.error(e + " (--log-level DEBUG shows where)");
    }
    if (terminal.shows(Terminal.Level.DEBUG)) {
      e.printStackTrace(terminal.err());
    }
    boolean noJournal =
        e instanceof JournalException refusal
            && refusal.kind() == JournalException.Kind.NO_SUCH_RUN;
    return e instanceof WorkflowException || e instanceof UsageException || noJournal
        ? Exit.WRONG_USAGE
        : Exit.FAILED;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "tenon "
            + requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
      };
    }
  }
}
