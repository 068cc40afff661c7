package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.checkEqual;
import static dev.tenon.tests.fuzz.Checks.json;
import static dev.tenon.tests.fuzz.Checks.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.react.Decision;
import dev.tenon.agent.react.OutputParser;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;

/** The input is a model's reply in any ReAct dialect, and then a value within one. */
public final class Replies {
  static final List<OutputParser> PARSERS =
      List.of(
          OutputParser.text(),
          OutputParser.json(),
          OutputParser.xml(),
          OutputParser.nativeCalls(),
          OutputParser.status());
  static final List<ToolSpec> TOOLS = new Office("").tools().specs();
  private static final int MOST_PIECES = 12;

  private Replies() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    for (OutputParser parser : PARSERS) {
      Decision decision = read(parser, text);
      if (decision instanceof Decision.Action action) {
        check(!action.calls().isEmpty(), "an action has a call");
      } else if (decision instanceof Decision.Finish finish) {
        check(!finish.answer().isBlank(), "an answer is not blank");
      }
      checkStream(parser, text, decision);
    }
    checkValueArrives(quote(text));
    if (!json(text).isMissingNode()) {
      checkValueArrives(text);
    }
    checkAnswerArrives(text);
  }

  private static void checkStream(OutputParser parser, String reply, Decision whole) {
    // What comes before a closing tag alone cannot be known to be reasoning, as the manual says.
    boolean mustAgree = whole instanceof Decision.Finish && !reply.contains("</think>");
    for (int end = reply.length(); end > 0; end -= 1 + reply.length() / MOST_PIECES) {
      String streamed = parser.answerSoFar(reply.substring(0, end));
      if (mustAgree) {
        String answer = ((Decision.Finish) whole).answer();
        // With native calls, the words before a label stream too, and are then marked as a remark.
        int at = reply.indexOf(streamed);
        boolean isRemark =
            parser.equals(OutputParser.nativeCalls())
                && at >= 0
                && reply.indexOf(answer, at + streamed.length()) >= 0;
        check(
            isRemark || answer.startsWith(streamed),
            "what streams begins the answer",
            streamed,
            answer);
      }
    }
  }

  private static void checkValueArrives(String value) {
    String arguments = "{\"query\": " + value + "}";
    checkCall(OutputParser.text(), "Action: search\nAction Input: " + arguments, arguments);
    checkCall(OutputParser.text(), "Action: search(query=" + value + ")", arguments);
    checkCall(
        OutputParser.json(),
        "{\"Action\": \"search\", \"ActionInput\": " + arguments + "}",
        arguments);
    checkCall(
        OutputParser.xml(),
        "<tool>search</tool><tool_input>" + arguments + "</tool_input>",
        arguments);
    checkCall(
        OutputParser.nativeCalls(),
        "<tool_call>{\"name\": \"search\", \"arguments\": " + arguments + "}</tool_call>",
        arguments);
  }

  private static void checkCall(OutputParser parser, String reply, String arguments) {
    Decision decision = read(parser, reply);
    boolean tooDeep = arguments.chars().filter(c -> c == '[' || c == '{').count() > 100;
    List<JsonNode> given =
        decision instanceof Decision.Action action
            ? action.calls().stream().map(call -> json(call.arguments())).toList()
            : List.of();
    check(
        tooDeep || given.equals(List.of(json(arguments))),
        "a value reaches the tool as it was written",
        reply,
        decision);
  }

  private static void checkAnswerArrives(String text) {
    if (!text.isBlank()) {
      checkAnswer(OutputParser.json(), "{\"FinalAnswer\": " + quote(text) + "}", text);
      checkAnswer(
          OutputParser.status(),
          "{\"status\": \"FINISHED\", \"answer\": " + quote(text) + "}",
          text);
    }
  }

  private static void checkAnswer(OutputParser parser, String reply, String answer) {
    Decision decision = read(parser, reply);
    checkEqual(
        decision.toString(),
        Decision.finish("", answer.strip()).toString(),
        "an answer is not changed");
    checkStream(parser, reply, decision);
  }

  private static Decision read(OutputParser parser, String reply) {
    return parser.parse(Message.assistant(reply), TOOLS);
  }
}
