package dev.tenon.cli;

import dev.tenon.agent.Hold;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolResult;

/**
 * What a person says about a waiting call.
 *
 * @param text the reason for not running it, or the result that it had
 */
record Verdict(Kind kind, String text) {
  enum Kind {
    APPROVE("--approve"),
    DENY("--deny"),
    CONFIRM("--confirm"),
    RUN_AGAIN("--run_again");

    final String flag;

    Kind(String flag) {
      this.flag = flag;
    }
  }

  /** Writes it to the journal. An approval never runs a call a second time. */
  void record(SavedRun run, Hold hold, String by) {
    boolean begun = hold.reason() == Hold.Reason.EFFECT_UNKNOWN;
    if (kind != Kind.DENY && begun == (kind == Kind.APPROVE)) {
      throw new UsageException(
          hold.call().name()
              + (begun
                  ? " began and may have had its effect. Check, then give --confirm, --run_again or --deny"
                  : " has not run. Give --approve or --deny")
              + ", and not "
              + kind.flag
              + ".");
    }
    switch (kind) {
      case APPROVE -> run.approve(hold.id(), by);
      case RUN_AGAIN -> run.runAgain(hold.id(), by);
      case DENY -> run.deny(hold.id(), by, text);
      case CONFIRM -> confirm(run, hold, by);
    }
  }

  private void confirm(SavedRun run, Hold hold, String by) {
    try {
      run.confirm(hold.id(), by, ToolResult.parse(text));
    } catch (IllegalArgumentException misfit) {
      throw new UsageException(Texts.messageOf(misfit), misfit);
    }
  }
}
