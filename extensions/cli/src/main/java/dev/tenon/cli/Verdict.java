package dev.tenon.cli;

import dev.tenon.agent.Hold;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolResult;

/**
 * What a person says about a waiting call.
 *
 * @param text the reason for not running it, or the result that it had
 */
record Verdict(Kind kind, String text) {
  enum Kind {
    APPROVE("--approve", Hold.Reason.APPROVAL),
    DENY("--deny", Hold.Reason.APPROVAL),
    CONFIRM("--confirm", Hold.Reason.EFFECT_UNKNOWN),
    RUN_AGAIN("--run_again", Hold.Reason.EFFECT_UNKNOWN),
    SKIP("--skip", Hold.Reason.EFFECT_UNKNOWN);

    final String flag;
    final Hold.Reason answers;

    Kind(String flag, Hold.Reason answers) {
      this.flag = flag;
      this.answers = answers;
    }
  }

  /** Writes it to the journal. An approval never runs a call a second time. */
  void record(SavedRun run, Hold hold, String by) {
    if (kind.answers != hold.reason()) {
      throw new UsageException(
          hold.call().name()
              + (hold.reason() == Hold.Reason.APPROVAL
                  ? " has not run. Give --approve or --deny"
                  : " began and may have had its effect. Check, then give --confirm, --run_again or --skip")
              + ", and not "
              + kind.flag
              + ".");
    }
    switch (kind) {
      case APPROVE -> run.approve(hold.id(), by);
      case RUN_AGAIN -> run.runAgain(hold.id(), by);
      case DENY, SKIP -> run.deny(hold.id(), by, text);
      case CONFIRM ->
          run.confirm(
              hold.id(),
              by,
              Json.tryParse(text).isPresent() ? ToolResult.ofJson(text) : ToolResult.ofText(text));
    }
  }
}
