package dev.tenon.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.RunState;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says what a run in a journal waits for, and the commands that take it further.
 *
 * @param file the journal, as the user would type it
 * @param more options that each of those commands needs
 */
record NextSteps(Terminal terminal, Journal journal, Path file, String more) {
  NextSteps(Terminal terminal, Journal journal, Path file, Recipe recipe, String more) {
    this(
        terminal,
        journal,
        file,
        more
            + recipe.withheld().stream()
                .map(path -> " --override " + quoted(path) + " VALUE")
                .collect(joining()));
  }

  /** Prints an outcome and what can be done about it. Gives the exit status. */
  int print(Outcome outcome, String label) {
    boolean waits = outcome.status() == Outcome.Status.WAITING;
    int status = waits ? Exit.NEEDS_APPROVAL : Outcomes.print(outcome, label, terminal);
    if (outcome.cause().orElse(null) instanceof JournalException e
        && e.kind() == JournalException.Kind.STORAGE
        && !outcome.events().isEmpty()) {
      terminal.err().println("Once it can be written again, go on with: " + command());
    }
    if (outcome.isAnswered() || outcome.status() == Outcome.Status.JOURNAL_FAILED) {
      return status;
    }
    List<Hold> holds = SavedRun.read(journal).waiting();
    if (!holds.isEmpty()) {
      terminal.err().println("\n" + label + "The run waits for a person.\n" + choices(holds));
      return Exit.NEEDS_APPROVAL;
    }
    if (canGoOn(journal)) {
      terminal.err().println(toGoOn());
    }
    return status;
  }

  static boolean canGoOn(Journal journal) {
    List<String> records = journal.read();
    return RunState.after(records.get(records.size() - 1)) != RunState.FINISHED;
  }

  ExitHint ifInterrupted() {
    return new ExitHint(terminal, toGoOn());
  }

  // Each names its hold, so that a command which is run twice cannot decide on the next one.
  String choices(List<Hold> holds) {
    return holds.stream().map(this::choices).collect(joining("\n"));
  }

  String command() {
    String name = requireNonNullElse(terminal.variable("TENON_COMMAND"), "tenon");
    String path = file.toString().startsWith("-") ? "./" + file : file.toString();
    return Texts.visible(quoted(name) + " resume " + quoted(path) + more);
  }

  static String option(String name, @Nullable Object value) {
    return value == null ? "" : " " + name + " " + quoted(value.toString());
  }

  /** The word as a POSIX shell reads it back. */
  static String quoted(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  private String toGoOn() {
    return "To go on from where it stopped: " + command();
  }

  private String choices(Hold hold) {
    String command = command() + " --hold " + hold.id();
    String lines =
        switch (hold.reason()) {
          case APPROVAL ->
              "To run it:       %1$s --approve\nTo change it:    %1$s --approve --arguments JSON\nTo refuse it:    %1$s --deny --reason TEXT";
          case QUESTION ->
              "To answer it:    %1$s --answer "
                  + (hold.question().orElseThrow().isForm() ? "JSON" : "TEXT")
                  + "\nTo decline it:   %1$s --deny";
          case EFFECT_UNKNOWN ->
              "If it happened:  %1$s --confirm RESULT\nTo run it again: %1$s --run_again\nTo leave it out: %1$s --deny --reason TEXT";
        };
    return Questions.describe(hold) + "\n" + lines.formatted(command);
  }
}
