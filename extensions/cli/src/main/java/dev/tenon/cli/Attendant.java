package dev.tenon.cli;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Takes a run that has a journal as far as the person at the terminal lets it go.
 *
 * @param by the name that their decisions are recorded under
 */
record Attendant(Terminal terminal, Agent agent, Journal journal, String by) {
  static String user() {
    return System.getProperty("user.name");
  }

  /** The last outcome. It waits if there is no one to ask, or they leave every call for later. */
  Outcome attend(Outcome first) throws IOException {
    Outcome outcome = first;
    while (terminal.canAsk() && outcome.status() == Outcome.Status.WAITING && decidedOne()) {
      outcome = agent.resume(journal);
    }
    return outcome;
  }

  private boolean decidedOne() throws IOException {
    SavedRun run = SavedRun.read(journal);
    List<Hold> holds = run.waiting();
    for (Hold hold : holds) {
      Optional<Verdict> verdict = new Questions(terminal).ask(hold);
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
}
