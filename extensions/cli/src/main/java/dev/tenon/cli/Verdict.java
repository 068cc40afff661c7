package dev.tenon.cli;

import dev.tenon.agent.Hold;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Texts;
import dev.tenon.tool.Answer;
import dev.tenon.tool.ToolResult;

/**
 * What a person says about a waiting call.
 *
 * @param text the reason for not running it, the result that it had, its new arguments or an answer
 */
record Verdict(Kind kind, String text) {
  enum Kind {
    APPROVE("--approve"),
    EDIT("--approve"),
    DENY("--deny"),
    CONFIRM("--confirm"),
    RUN_AGAIN("--run_again"),
    ANSWER("--answer");

    final String flag;

    Kind(String flag) {
      this.flag = flag;
    }

    boolean suits(Hold.Reason reason) {
      return switch (this) {
        case APPROVE, EDIT -> reason == Hold.Reason.APPROVAL;
        case CONFIRM, RUN_AGAIN -> reason == Hold.Reason.EFFECT_UNKNOWN;
        case ANSWER -> reason == Hold.Reason.QUESTION;
        case DENY -> true;
      };
    }
  }

  /** Writes it to the journal. An approval never runs a call a second time. */
  void record(SavedRun run, Hold hold, String by) {
    if (!kind.suits(hold.reason())) {
      String advice =
          switch (hold.reason()) {
            case APPROVAL -> " has not run. Give --approve or --deny";
            case EFFECT_UNKNOWN ->
                " began and may have had its effect. Check, then give --confirm, --run_again or --deny";
            case QUESTION -> " asks a question. Give --answer or --deny";
          };
      throw new UsageException(hold.call().name() + advice + ", and not " + kind.flag + ".");
    }
    try {
      switch (kind) {
        case APPROVE -> run.approve(hold.id(), by);
        case EDIT -> run.approve(hold.id(), by, text);
        case RUN_AGAIN -> run.runAgain(hold.id(), by);
        case DENY -> run.deny(hold.id(), by, text);
        case CONFIRM -> run.confirm(hold.id(), by, ToolResult.parse(text));
        case ANSWER -> run.answer(hold.id(), by, Answer.of(text));
      }
    } catch (IllegalArgumentException misfit) {
      throw new UsageException(Texts.messageOf(misfit), misfit);
    }
  }
}
