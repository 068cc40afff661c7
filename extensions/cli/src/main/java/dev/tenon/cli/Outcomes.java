package dev.tenon.cli;

import dev.tenon.agent.Outcome;
import dev.tenon.internal.Credentials;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;

/** Shows how a run ended. */
final class Outcomes {
  private Outcomes() {}

  /**
   * Prints the answer, or on standard error the reason that there is none. Gives the exit status.
   */
  static int print(Outcome outcome, String label, Terminal terminal) {
    if (outcome.isAnswered()) {
      terminal.result(outcome.text());
      if (outcome.holder().isPresent() && terminal.shows(Terminal.Level.INFO)) {
        terminal.err().println(label + "answered by " + outcome.answeredBy());
      }
      Attachments.describe(outcome.media(), terminal);
      return Exit.DONE;
    }
    terminal.error(label + outcome.reason());
    List<ToolCall> made = new ArrayList<>(outcome.effects());
    outcome.unknownEffects().forEach(made::remove);
    for (ToolCall call : made) {
      terminal.error(label + "this call was made, and a new run may repeat it: " + textOf(call));
    }
    for (ToolCall call : outcome.unknownEffects()) {
      terminal.error(label + "check whether this call had its effect: " + textOf(call));
    }
    if (terminal.shows(Terminal.Level.DEBUG)) {
      outcome.cause().ifPresent(cause -> Credentials.masked(cause).printStackTrace(terminal.err()));
    }
    return outcome.status() == Outcome.Status.BLOCKED ? Exit.BLOCKED : Exit.FAILED;
  }

  private static String textOf(ToolCall call) {
    return call.name() + " " + Texts.shorten(call.arguments(), 1000);
  }
}
