package dev.tenon.mcp.server;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The question that a client puts to its user before a call may run, and any reason for it. */
record Approval(ToolCall call, String why) {
  static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
  static final int MOST_WAITING = 256;

  // A box to tick, since some clients accept a form with no fields without showing it.
  static final Map<String, Object> FORM =
      ExactJson.plainObject(
          """
          {"type":"object","required":["approve"],"properties":\
          {"approve":{"type":"boolean","title":"Approve this call","default":false}}}""");

  enum Answer {
    APPROVED(""),
    DENIED("The user did not approve it."),
    NO_ANSWER("It needs approval, and no answer came."),
    TOO_MANY("It needs approval, and " + MOST_WAITING + " other calls already wait for theirs."),
    CANNOT_ASK("It needs approval, and " + Elicitation.CANNOT_ASK);

    final String reason;

    Answer(String reason) {
      this.reason = reason;
    }

    ToolResult.Failure failure() {
      return this == DENIED || this == NO_ANSWER
          ? ToolResult.Failure.DENIED
          : ToolResult.Failure.REFUSED;
    }

    /** Reads the result of an elicitation. Only a plain yes approves. */
    static Answer of(@Nullable Object elicited) {
      Object action = ExactJson.at(elicited, "action");
      if (action == null) {
        return NO_ANSWER;
      }
      boolean ticked = ExactJson.at(elicited, "content", "approve") instanceof Boolean yes && yes;
      return action.equals("accept") && ticked ? APPROVED : DENIED;
    }
  }

  String message() {
    // Written anew, so that the user reads letters where the client sent escapes.
    String arguments = Json.tryParse(call.arguments()).map(Json::write).orElse(call.arguments());
    return "Approve this call?\n"
        + Texts.speltOut(call.name() + " " + arguments)
        + (why.isEmpty() ? "" : "\n" + why);
  }
}
