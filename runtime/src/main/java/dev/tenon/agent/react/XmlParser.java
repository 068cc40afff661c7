package dev.tenon.agent.react;

import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.Reasoning;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the XML dialect. Its tags are markers around raw text: nothing inside them is unescaped.
 */
final class XmlParser extends WrittenParser {
  private static final String INPUT_END = "</tool_input>";
  private static final String ANSWER_END = "</final_answer>";
  private static final Pattern STEP =
      Pattern.compile("<tool>(?<name>[^<]*+)</tool>(?<input>\\s*+<tool_input>)?|<final_answer>");
  private static final Pattern ELEMENT = Pattern.compile("\\s*+<(\\w++)>([^<]*+)</\\1>\\s*+");
  private static final Pattern OWN_TAG =
      Pattern.compile("<(?=/?(?:observation|tool|tool_input|final_answer)>)");

  /**
   * The text with this dialect's own tags made harmless, so that a result cannot pose as a step.
   */
  static String defuse(String text) {
    return OWN_TAG.matcher(text).replaceAll("&lt;");
  }

  @Override
  String form() {
    return "To use a tool, write <tool>its name</tool><tool_input>a JSON object</tool_input>."
        + " To answer, write <final_answer>the answer</final_answer>.";
  }

  @Override
  Optional<Decision> read(String text, List<ToolSpec> tools) {
    for (Matcher step = STEP.matcher(text); step.find(); ) {
      String thought =
          text.substring(0, step.start()).replaceAll("</?thought>|```\\w*+", "").strip();
      if (step.group("name") == null) {
        return Optional.of(finish(thought, answerFrom(text, step.end())));
      }
      String name = ActionLine.name(step.group("name").strip());
      if (!isNoAction(name, tools)) {
        int end = step.group("input") == null ? step.end() : endOfInput(text, step.end());
        String input = asJson(text.substring(step.end(), end).strip());
        ToolCall call = new ActionLine.Call(name, input, end).toToolCall(tools);
        String said = text.substring(0, end) + (step.group("input") == null ? "" : INPUT_END);
        return Optional.of(new Decision.Action(thought, List.of(call), Message.assistant(said)));
      }
    }
    return Optional.empty();
  }

  @Override
  public String answerSoFar(String replySoFar) {
    String text = Reasoning.splitSoFar(replySoFar).visible();
    Matcher step = STEP.matcher(text);
    if (!step.find() || step.group("name") != null) {
      return "";
    }
    String answer = answerFrom(text, step.end());
    int tag = answer.lastIndexOf('<');
    return (tag >= 0 && ANSWER_END.startsWith(answer.substring(tag))
            ? answer.substring(0, tag)
            : answer)
        .strip();
  }

  private static String answerFrom(String text, int start) {
    int end = text.indexOf(ANSWER_END, start);
    return text.substring(start, end < 0 ? text.length() : end);
  }

  private static int endOfInput(String text, int start) {
    int afterJson = LooseJson.at(text, start).map(LooseJson.Value::end).orElse(start);
    return Stream.of(INPUT_END, "<observation>", "<final_answer>")
        .map(tag -> text.indexOf(tag, afterJson))
        .filter(index -> index >= 0)
        .min(Comparator.naturalOrder())
        .orElse(text.length());
  }

  /** Arguments that are written as elements, as JSON. Anything else as it is. */
  private static String asJson(String input) {
    if (input.startsWith("<![CDATA[") && input.endsWith("]]>")) {
      return input.substring("<![CDATA[".length(), input.length() - "]]>".length());
    }
    List<Member> members = new ArrayList<>();
    Matcher element = ELEMENT.matcher(input);
    int at = 0;
    for (; element.region(at, input.length()).lookingAt(); at = element.end()) {
      members.add(new Member(element.group(1), Json.quote(element.group(2))));
    }
    return at == input.length() ? LooseJson.object(members) : input;
  }
}
