package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolCall;
import java.util.List;

/**
 * What a client is told of a run that has no answer. Unlike the outcome, it holds no result.
 *
 * @param effects the calls that began, and that asking again would repeat
 */
record Failure(Status status, String reason, List<ToolCall> effects) {
  static final String OF_THE_SERVER = "The server failed. Its log has the cause.";

  private static final int LONGEST_ARGUMENTS = 500;

  static Failure of(Outcome outcome) {
    return new Failure(outcome.status(), reasonOf(outcome), outcome.effects());
  }

  static String reasonOf(Outcome outcome) {
    return Texts.shorten(outcome.reasonForClient(), Steps.LONGEST_TEXT);
  }

  /** Logs a failure that is the server's own, and one that leaves effects behind. */
  static void log(String runId, Outcome outcome) {
    boolean ended = !outcome.isAnswered() && outcome.status() != Status.WAITING;
    boolean leftEffects = ended && !outcome.effects().isEmpty();
    String message =
        "The run "
            + Log.nameOf(runId)
            + (leftEffects ? " had called " + toolsOf(outcome.effects()) + ", and" : "")
            + " has no answer. "
            + outcome.reason();
    if (outcome.status() == Status.CRASHED) {
      Log.error(message, outcome.cause().orElse(null));
    } else if (leftEffects || outcome.status() == Status.JOURNAL_FAILED) {
      Log.warn(message);
    }
  }

  static String toolsOf(List<ToolCall> calls) {
    return Names.list(calls.stream().map(ToolCall::name).distinct().toList());
  }

  static ArrayNode jsonOf(List<ToolCall> effects) {
    ArrayNode json = Json.array();
    for (ToolCall call : effects) {
      json.addObject()
          .put("tool", call.name())
          .put("arguments", Texts.shorten(call.arguments(), LONGEST_ARGUMENTS));
    }
    return json;
  }

  /** A sentence that starts with a space, or nothing if the run had no effects. */
  String warning() {
    return effects.isEmpty()
        ? ""
        : " The run had already called "
            + toolsOf(effects)
            + ", and a new request may repeat that.";
  }
}
