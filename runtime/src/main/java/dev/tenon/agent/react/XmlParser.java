package dev.tenon.agent.react;

import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the XML dialect. Its tags are markers around raw text: nothing inside them is unescaped.
 */
final class XmlParser extends WrittenParser {
  private static final String INPUT_START = "<tool_input>";
  private static final String INPUT_END = "</tool_input>";
  private static final String ANSWER_END = "</final_answer>";
  // In quotes, or as a word within a sentence, the answer's tag is only mentioned.
  private static final Pattern STEP =
      Pattern.compile(
          "<tool>(?<name>[^<]*+)</tool>"
              + "|(?<![`\"'(])(?:(?<![\\w,] )<final_answer>|<final_answer>(?=[^ <.,]))");
  private static final Pattern NEXT_PART =
      Pattern.compile("<tool_input>|<tool>|<observation>|<final_answer>");
  private static final Pattern OPENING_TAG = Pattern.compile("<\\w++>");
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
  String withOwnThoughts(String reply) {
    return reply.replaceFirst("^\\s*+<thought>", "");
  }

  @Override
  Optional<Decision> read(String text, List<ToolSpec> tools) {
    for (Matcher step = STEP.matcher(text); step.find(); ) {
      if (step.group("name") == null) {
        return Optional.of(finish(thought(text, step), answerFrom(text, step.end())));
      }
      String name = ActionLine.name(step.group("name").strip());
      if (!isNoAction(name, tools)) {
        return Optional.of(action(text, step, name, tools));
      }
    }
    return Optional.empty();
  }

  @Override
  String answerIn(String text) {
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

  private Decision action(String text, MatchResult tool, String name, List<ToolSpec> tools) {
    int next = nextPart(text, tool.end());
    String between = text.substring(tool.end(), next);
    String input = "";
    String said = text.substring(0, tool.end());
    if (text.startsWith(INPUT_START, next)) {
      int start = next + INPUT_START.length();
      int end = endOfInput(text, start);
      input = asJson(text.substring(start, end).strip());
      said = text.substring(0, end) + INPUT_END;
    } else if (between.contains("{")) {
      input = text.substring(tool.end() + between.indexOf('{'));
      said += between;
    } else if (OPENING_TAG.matcher(between).find()) {
      return fault("The input is not in " + INPUT_START + " tags.");
    }
    ToolCall call = new ActionLine.Call(name, input, next).toToolCall(tools);
    return Decision.action(thought(text, tool), List.of(call), Message.assistant(said));
  }

  private static String thought(String text, MatchResult step) {
    return text.substring(0, step.start()).replaceAll("</?thought>|```\\w*+", "").strip();
  }

  private static int nextPart(String text, int from) {
    Matcher part = NEXT_PART.matcher(text);
    return part.find(from) ? part.start() : text.length();
  }

  private static String answerFrom(String text, int start) {
    int end = text.indexOf(ANSWER_END, start);
    return text.substring(start, end < 0 ? text.length() : end);
  }

  private static int endOfInput(String text, int start) {
    int afterJson = LooseJson.at(text, start).map(LooseJson.Value::end).orElse(start);
    int close = text.indexOf(INPUT_END, afterJson);
    // Only an input that was left open ends at another tag.
    return close >= 0 && text.lastIndexOf(INPUT_START, close) < afterJson
        ? close
        : nextPart(text, afterJson);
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
