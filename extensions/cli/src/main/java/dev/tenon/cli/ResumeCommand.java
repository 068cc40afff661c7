package dev.tenon.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.cli.Verdict.Kind;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.tool.ToolContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Takes up the run in a journal, with a decision on a waiting call if one is given. */
@Command(
    name = "resume",
    description = "Go on with the run in a journal, or decide on a call that it waits for.",
    sortOptions = false)
final class ResumeCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A journal that \"tenon run\" wrote.")
  Path file = Path.of("");

  @Option(names = "--approve", description = "Run the call that needs approval.")
  boolean approve;

  @Option(
      names = "--arguments",
      paramLabel = "JSON",
      description = "With --approve: run it with this object in place of all its arguments.")
  @Nullable String arguments;

  @Option(
      names = "--answer",
      paramLabel = "TEXT",
      description = "Answer the question that waits. A form takes a JSON object.")
  @Nullable String answer;

  @Option(
      names = "--deny",
      description = "Go on without the call that waits, or decline its question.")
  boolean deny;

  @Option(
      names = "--confirm",
      paramLabel = "RESULT",
      description = "A call whose effect is unknown did happen, with this result.")
  @Nullable String confirmed;

  @Option(
      names = {"--run_again", "--run-again"},
      description = "Run such a call again.")
  boolean runAgain;

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      description = "With --deny: what the model is told.")
  @Nullable String reason;

  @Option(
      names = "--hold",
      paramLabel = "ID",
      description = "The hold to decide on. It is needed when several calls wait.")
  @Nullable String holdId;

  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "Who decides. The default is your user name.")
  String by = Attendant.user();

  @Option(
      names = "--override",
      arity = "2",
      paramLabel = "PATH VALUE",
      hideParamSyntax = true,
      description = "Set a value of the workflow, such as a key that the journal left out.")
  List<String> overrides = new ArrayList<>();

  @Option(names = "--model", paramLabel = "PROVIDER:NAME", description = "Use another model.")
  @Nullable String model;

  @Option(
      names = "--folder",
      paramLabel = "DIR",
      description = "Where the folder that the run began in now is.")
  @Nullable Path folder;

  @Option(names = "--verbose", description = "Show each step, whatever the config says.")
  boolean verbose;

  @Option(names = "--quiet", description = "Show no summary and no steps.")
  boolean quiet;

  @Spec @Nullable CommandSpec command;

  @Override
  public Integer call() throws IOException, InterruptedException {
    CommandSpec spec = requireNonNull(command);
    Terminal terminal = Terminal.of(spec);
    Optional<Verdict> verdict = verdict();
    Path typedIn = Relaunch.origin().orElse(terminal.folder());
    Journal journal = Journal.file(typedIn.resolve(file));
    SavedRun run = JournalFiles.read(journal, file);
    Recipe recipe = Recipe.in(run);
    String more = NextSteps.option("--folder", folder) + NextSteps.option("--model", model);
    NextSteps next = new NextSteps(terminal, journal, file, recipe, more);
    Optional<Hold> hold = verdict.map(given -> chosen(run, next));
    Optional<Outcome> answered = run.outcome().filter(Outcome::isAnswered);
    if (answered.isPresent()) {
      return next.print(answered.get(), "");
    }
    Path home = folder == null ? recipe.folder() : typedIn.resolve(folder);
    if (!Files.isDirectory(home)) {
      throw new UsageException(
          "The run's folder, " + home + ", is not there. If it has moved, give --folder.");
    }
    if (!Files.isSameFile(home, terminal.folder())) {
      return Relaunch.in(home, terminal, spec.commandLine().getParseResult().originalArgs());
    }
    // Before the decision, so that a missing key or a broken source leaves the call undecided.
    Agent agent = agentOf(recipe, next);
    try {
      SavedRun checked = run.checkedBy(agent, ToolContext.empty());
      verdict.ifPresent(given -> given.record(checked, hold.orElseThrow(), by));
    } catch (JournalException e) {
      if (e.kind() != JournalException.Kind.EXPIRED) {
        throw e;
      }
      throw new UsageException(
          Texts.messageOf(e) + " It counts as denied. To go on: " + next.command());
    }
    Attendant attendant = new Attendant(terminal, agent, journal, by);
    Outcome outcome = next.ifInterrupted().during(attendant::resume);
    return next.print(outcome, "");
  }

  private Optional<Verdict> verdict() {
    List<Verdict> given = new ArrayList<>();
    for (Kind kind : Kind.values()) {
      String text =
          switch (kind) {
            case APPROVE -> approve && arguments == null ? "" : null;
            case EDIT -> arguments;
            case DENY -> deny ? requireNonNullElse(reason, "") : null;
            case CONFIRM -> confirmed;
            case RUN_AGAIN -> runAgain ? "" : null;
            case ANSWER -> answer;
          };
      if (text != null) {
        given.add(new Verdict(kind, text));
      }
    }
    if (arguments != null && !approve) {
      throw new UsageException("--arguments goes with --approve.");
    }
    if (given.size() > 1 || (given.isEmpty() && holdId != null)) {
      throw new UsageException(
          "Give one of --approve, --deny, --confirm, --run_again and --answer.");
    }
    if (reason != null && !deny) {
      throw new UsageException("--reason goes with --deny.");
    }
    if (by.isBlank()) {
      throw new UsageException("--by is blank.");
    }
    return given.stream().findFirst();
  }

  private Hold chosen(SavedRun run, NextSteps next) {
    List<Hold> waiting = run.waiting();
    List<Hold> named = run.holds().stream().filter(hold -> hold.id().equals(holdId)).toList();
    List<Hold> meant = holdId == null ? waiting : named;
    if (meant.size() == 1 && waiting.contains(meant.get(0))) {
      return meant.get(0);
    }
    String trouble;
    if (holdId == null && waiting.isEmpty() && run.outcome().isEmpty()) {
      trouble =
          "No call waits for a decision yet. If the run was cut off, resume it with no decision"
              + " first: that shows any call whose effect is unknown, and does not repeat it.";
    } else if (holdId == null) {
      trouble = waiting.isEmpty() ? "No call waits for a decision." : "Several calls wait.";
    } else if (named.isEmpty()) {
      trouble = "The journal has no hold " + holdId + ".";
    } else {
      trouble = whyClosed(named.get(0));
    }
    if (!waiting.isEmpty()) {
      throw new UsageException(trouble + "\n" + next.choices(waiting));
    }
    boolean answered = run.outcome().filter(Outcome::isAnswered).isPresent();
    throw new UsageException(
        trouble
            + (answered ? " The run has finished. To see its answer: " : " To go on: ")
            + next.command());
  }

  private static String whyClosed(Hold hold) {
    String who = hold.decidedBy().orElse("");
    if (who.isEmpty()) {
      return "Hold " + hold.id() + " can no longer be decided.";
    }
    String decision = hold.decision().orElseThrow().name().toLowerCase(Locale.ROOT);
    return who + " has already " + decision + " hold " + hold.id() + ".";
  }

  private Agent agentOf(Recipe recipe, NextSteps next) {
    List<String> lacking = new ArrayList<>(recipe.withheld());
    for (int i = 0; i < overrides.size(); i += 2) {
      lacking.remove(overrides.get(i));
    }
    if (!lacking.isEmpty()) {
      throw new UsageException(
          "The journal left out the value of "
              + Names.list(lacking)
              + ", which may be a secret. Give it again: "
              + next.command());
    }
    WorkflowOptions options = new WorkflowOptions();
    options.command = command;
    options.overrides.addAll(overrides);
    options.model = model;
    options.verbose = verbose;
    options.quiet = quiet;
    recipe.fillIn(options);
    return options.load().agent();
  }
}
