package dev.tenon.cli;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolContext;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Takes a run that has a journal as far as the person at the terminal lets it go.
 *
 * @param by the name that their decisions are recorded under
 */
record Attendant(Terminal terminal, Agent agent, Journal journal, String by, Interview interview) {
  Attendant(Terminal terminal, Agent agent, Journal journal, String by) {
    this(terminal, agent, journal, by, new Interview(terminal, /* runCanWait= */ true));
  }

  static String user() {
    return System.getProperty("user.name");
  }

  Outcome start(Task task) throws IOException {
    return attend(agent.run(attended(task).withJournal(journal)));
  }

  Outcome resume() throws IOException {
    return attend(agent.resume(journal, this::attended));
  }

  /** The last outcome. It waits if there is no one to ask, or they leave every call for later. */
  private Outcome attend(Outcome first) throws IOException {
    Outcome outcome = first;
    while (terminal.canAsk() && outcome.status() == Outcome.Status.WAITING && decidedOne()) {
      outcome = agent.resume(journal, this::attended);
    }
    return outcome;
  }

  private Task attended(Task task) {
    return terminal.live().addTo(interview.addTo(task));
  }

  private boolean decidedOne() throws IOException {
    SavedRun run = SavedRun.read(journal).checkedBy(agent, ToolContext.empty());
    List<Hold> holds = run.waiting();
    for (Hold hold : holds) {
      Optional<Verdict> verdict = verdictOn(hold);
      if (verdict.isPresent()) {
        try {
          verdict.get().record(run, hold, by);
        } catch (UsageException misfit) {
          // The call still waits, so it is asked about again.
          terminal.error(Texts.messageOf(misfit));
        } catch (JournalException e) {
          if (e.kind() != JournalException.Kind.EXPIRED
              && e.kind() != JournalException.Kind.ALREADY_DECIDED) {
            throw e;
          }
          terminal.error("Your answer came too late. " + Texts.messageOf(e));
        }
        return true;
      }
    }
    return false;
  }

  private Optional<Verdict> verdictOn(Hold hold) throws IOException {
    Question question = hold.question().orElse(null);
    return question == null
        ? new Questions(terminal).ask(hold)
        : interview
            .put(Questions.describe(hold), question)
            .map(
                answer ->
                    new Verdict(
                        answer.isAccepted() ? Verdict.Kind.ANSWER : Verdict.Kind.DENY,
                        answer.text()));
  }
}
