package dev.tenon.agent.react;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.react.LoggedTurn.Call;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** The parsers over turns that real models wrote, held to what {@link LoggedTurn} reads. */
class TrajectoriesTest {
  private static final Pattern PLAN_LINE = Pattern.compile("(#E\\d) = (\\w+)\\[(.*)]");
  private static final Map<String, String> PARAMETERS =
      Map.of(
          "internet_search",
          "question",
          "haystack_chitchat_agent",
          "inputs",
          "calculator_inequality",
          "text",
          "Google",
          "input",
          "LLM",
          "input");

  private static List<JsonNode> rows(String file) throws IOException {
    Path path = Path.of(System.getProperty("tenon.shared"), "data/trajectories", file);
    assumeTrue(
        Boolean.getBoolean("wide") || Files.exists(path),
        "the recorded turns are not beside the project");
    return Files.readAllLines(path).stream().map(Json::parse).toList();
  }

  @Test
  void everyReActTurnGivesTheToolsAndArgumentsOrTheAnswerThatItStates() throws IOException {
    List<JsonNode> rows = rows("react.jsonl");
    List<Integer> withoutStep = new ArrayList<>();
    SoftAssertions each = new SoftAssertions();
    for (int i = 0; i < rows.size(); i++) {
      String text = rows.get(i).get("text").asText();
      String format = rows.get(i).get("format").asText();
      LoggedTurn meant = LoggedTurn.of(format, text);
      List<ToolSpec> tools =
          meant.calls().stream()
              .map(Call::tool)
              .distinct()
              .map(name -> spec(name, "input"))
              .toList();

      each.assertThat(read(OutputParser.text(), text, tools)).as(text).isEqualTo(meant);
      if (format.equals("react-json")) {
        each.assertThat(read(OutputParser.json(), text, tools)).as(text).isEqualTo(meant);
      }
      if (meant.calls().isEmpty() && meant.answer().isEmpty()) {
        withoutStep.add(i + 1);
      }
    }
    each.assertAll();
    // These lines hold only reasoning, an apology or "Action: None" (model-labelled).
    assertThat(withoutStep).containsExactly(2, 3, 153, 362, 367);
    assertThat(rows).hasSize(373);
  }

  @Test
  void everyPlanMakesTheCallsThatItStates() throws IOException {
    Toolset tools =
        Toolset.join(
            PARAMETERS.entrySet().stream()
                .map(tool -> spec(tool.getKey(), tool.getValue()))
                .map(
                    spec ->
                        Toolset.of(
                            spec,
                            (arguments, context) ->
                                ToolResult.ofText(resultFor(Json.parse(arguments)))))
                .toArray(Toolset[]::new));
    List<Integer> sizes = new ArrayList<>();
    for (JsonNode row : rows("rewoo.jsonl")) {
      String plan = row.get("text").asText();
      ScriptedModel model = ScriptedModel.saying(plan, "done");
      Outcome outcome = ReWooAgent.builder(model).tools(tools).build().run("q");

      assertThatRun(outcome).answered("done");
      List<Call> made =
          outcome.events(Event.ToolStarted.class).stream()
              .map(started -> callOf(started.call()))
              .toList();
      assertThat(made).containsExactlyInAnyOrderElementsOf(filledIn(stepsOf(plan)));
      sizes.add(made.size());
    }
    assertThat(sizes).containsExactly(3, 3, 2, 2, 4, 2);
  }

  private static LoggedTurn read(OutputParser parser, String text, List<ToolSpec> tools) {
    Decision decision = parser.parse(Message.assistant(text), tools);
    if (decision instanceof Decision.Action action) {
      return new LoggedTurn(action.calls().stream().map(TrajectoriesTest::callOf).toList(), "");
    }
    return new LoggedTurn(
        List.of(), decision instanceof Decision.Finish finish ? finish.answer() : "");
  }

  private static Call callOf(ToolCall call) {
    return new Call(call.name(), LoggedTurn.value(call.arguments()));
  }

  private static Map<String, Call> stepsOf(String plan) throws IOException {
    Map<String, Call> steps = new LinkedHashMap<>();
    if (plan.startsWith("[")) {
      for (JsonNode step : LoggedTurn.JSON.readTree(plan).findValues("evidence")) {
        steps.put(
            step.get("placeholder").asText(),
            Call.of(step.get("tool").asText(), step.get("tool_input")));
      }
    }
    for (Matcher line = PLAN_LINE.matcher(plan); line.find(); ) {
      steps.put(line.group(1), Call.of(line.group(2), LoggedTurn.value(line.group(3))));
    }
    return steps;
  }

  private static List<Call> filledIn(Map<String, Call> steps) {
    Map<String, Call> filled = new LinkedHashMap<>();
    for (Map.Entry<String, Call> step : steps.entrySet()) {
      String arguments = step.getValue().arguments().toString();
      for (Map.Entry<String, Call> earlier : filled.entrySet()) {
        arguments = arguments.replace(earlier.getKey(), resultFor(earlier.getValue().arguments()));
      }
      filled.put(step.getKey(), new Call(step.getValue().tool(), LoggedTurn.value(arguments)));
    }
    return List.copyOf(filled.values());
  }

  private static String resultFor(JsonNode arguments) {
    return "<found for " + arguments.iterator().next().asText() + ">";
  }

  private static ToolSpec spec(String name, String parameter) {
    String schema =
        "{\"type\":\"object\",\"properties\":{\"%s\":{\"type\":\"string\"}},\"required\":[\"%1$s\"]}";
    return ToolSpec.builder(name).inputSchema(schema.formatted(parameter)).build();
  }
}
