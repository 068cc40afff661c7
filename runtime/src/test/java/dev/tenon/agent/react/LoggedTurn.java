package dev.tenon.agent.react;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a logged turn means by the plain rule of its format. It shares no code with the parsers, and
 * suits only these logs, in which no input holds a label or a nested bracket.
 *
 * @param answer empty if the turn makes calls, or holds no step
 */
record LoggedTurn(List<Call> calls, String answer) {
  static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private static final Pattern ANSWER = Pattern.compile("(?s)(?:Final Answer|\nAI):(.*)");
  private static final Pattern LABELLED =
      Pattern.compile("(?s)Action: *([^\n]+)\n+Action Input:(.*?)(?:\nObservation)?\\s*\\z");
  private static final Pattern ACTION = Pattern.compile("(?s)Action ?\\d*:(.*)");
  private static final Pattern BRACKETS = Pattern.compile("(\\w+)\\[([^]]*)]");

  record Call(String tool, JsonNode arguments) {
    /** For a tool whose name has no space or dot, and whose one parameter, input, takes text. */
    static Call of(String tool, JsonNode input) {
      return new Call(
          tool.strip().replaceAll("[ .]", "_"),
          input.isObject() ? input : JSON.createObjectNode().set("input", input));
    }
  }

  static LoggedTurn of(String format, String text) throws JsonProcessingException {
    if (format.equals("react-json")) {
      JsonNode step = JSON.readTree(text.substring(text.indexOf('{'), text.lastIndexOf('}') + 1));
      return of(List.of(Call.of(step.get("action").asText(), step.get("action_input"))));
    }
    Matcher labelled = LABELLED.matcher(text);
    Matcher answer = ANSWER.matcher(text);
    Matcher action = ACTION.matcher(text);
    if (text.contains("Action: None")) {
      return of(List.of());
    } else if (labelled.find()) {
      return of(List.of(Call.of(labelled.group(1), value(labelled.group(2)))));
    } else if (answer.find()) {
      return new LoggedTurn(List.of(), answer.group(1).strip());
    }
    String line = action.find() ? action.group(1).strip() : "";
    if (line.matches("\\w+")) {
      return of(List.of(Call.of(line, JSON.createObjectNode())));
    }
    return of(
        BRACKETS.matcher(line).results().map(m -> Call.of(m.group(1), value(m.group(2)))).toList());
  }

  /** An object or a quoted string, and otherwise the text itself. */
  static JsonNode value(String written) {
    JsonNode text = JSON.getNodeFactory().textNode(written.strip());
    try {
      JsonNode json = JSON.readTree(written);
      return json.isObject() || json.isTextual() ? json : text;
    } catch (JsonProcessingException notJson) {
      return text;
    }
  }

  private static LoggedTurn of(List<Call> calls) {
    return calls.size() == 1 && calls.get(0).tool.matches("Finish|Final_Answer")
        ? new LoggedTurn(List.of(), calls.get(0).arguments.get("input").asText().strip())
        : new LoggedTurn(calls, "");
  }
}
