package dev.tenon.agent.react;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.Names;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads native tool calls beside an object with an observation, a thought and a status. */
final class StatusParser implements OutputParser {
  static final String SCHEMA =
      """
      {"type":"object","properties":{"observation":{"type":"string"},"thought":{"type":"string"},\
      "status":{"type":"string","enum":["IN-PROGRESS","FINISHED","UNABLE TO PROCESS USER REQUEST"]},\
      "answer":{"type":"string"}},"required":["observation","thought","status"],\
      "additionalProperties":false}""";

  private static final Pattern ANSWER_START = Pattern.compile("\"answer\"\\s*+:\\s*+\"");

  @Override
  public Decision parse(Message reply, List<ToolSpec> tools) {
    JsonNode state = LooseJson.firstTree(ThinkBlocks.strip(reply.text()));
    String thought = state.path("thought").asText("");
    if (!reply.toolCalls().isEmpty()) {
      return Decision.action(thought, reply.toolCalls(), reply);
    }
    String answer = state.hasNonNull("answer") ? Json.display(state.get("answer")).strip() : "";
    return switch (statusOf(state)) {
      case "finished" ->
          answer.isEmpty()
              ? Decision.finishWithLastResult(thought)
              : Decision.finish(thought, answer);
      case "unabletoprocessuserrequest" ->
          Decision.decline(thought.isBlank() ? state.path("observation").asText("") : thought);
      case "inprogress" ->
          Decision.fault(
              "The status is IN-PROGRESS, but you called no tool. Call one now, or finish.");
      default -> Decision.fault("Reply with a JSON object that fits this schema: " + SCHEMA);
    };
  }

  @Override
  public String answerSoFar(String replySoFar) {
    String text = ThinkBlocks.stripSoFar(replySoFar);
    Matcher start = ANSWER_START.matcher(text);
    boolean finished =
        start.find()
            && statusOf(LooseJson.firstTree(text.substring(0, start.end()) + "\"}"))
                .equals("finished");
    return finished ? LooseJson.stringSoFar(text, start.end() - 1).strip() : "";
  }

  private static String statusOf(JsonNode state) {
    return Names.fold(state.path("status").asText());
  }
}
