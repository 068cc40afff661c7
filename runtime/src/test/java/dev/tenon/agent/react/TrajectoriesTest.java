package dev.tenon.agent.react;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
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
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The parsers over turns that real models wrote. What the refused ones have in common is
 * model-labelled.
 */
class TrajectoriesTest {
  private static List<JsonNode> rows(String file) throws IOException {
    Path path = Path.of(System.getProperty("tenon.shared"), "data/trajectories", file);
    assumeTrue(
        Boolean.getBoolean("wide") || Files.exists(path),
        "the recorded turns are not beside the project");
    return Files.readAllLines(path).stream().map(Json::parse).toList();
  }

  @Test
  void everyReActTurnThatHoldsAStepIsRead() throws IOException {
    List<JsonNode> rows = rows("react.jsonl");
    List<Integer> refused = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      String text = rows.get(i).get("text").asText();
      Decision decision = OutputParser.text().parse(Message.assistant(text), List.of());
      if (decision instanceof Decision.Action action) {
        for (ToolCall call : action.calls()) {
          assertThat(call.name()).as(text).matches("[\\w. -]{1,60}");
          assertThat(Json.tryParse(call.arguments())).as(text).isPresent();
        }
      } else if (decision instanceof Decision.Finish finish) {
        assertThat(finish.answer()).doesNotContain("Thought:", "Final Answer", "action_input");
      } else {
        refused.add(i + 1);
      }
      if (rows.get(i).get("format").asText().equals("react-json")) {
        assertThat(ParserTest.read(OutputParser.json(), text))
            .isEqualTo(ParserTest.read(OutputParser.text(), text));
      }
    }
    // These lines hold only reasoning, an apology or "Action: None": there is no step to read.
    assertThat(refused).containsExactly(2, 3, 153, 362, 367);
    assertThat(rows).hasSize(373);
  }

  @Test
  void everyPlanRuns() throws IOException {
    Toolset tools =
        Toolset.join(
            taking("internet_search", "question"),
            taking("haystack_chitchat_agent", "inputs"),
            taking("calculator_inequality", "text"),
            taking("Google", "query"),
            taking("LLM", "prompt"));
    List<Integer> sizes = new ArrayList<>();
    for (JsonNode row : rows("rewoo.jsonl")) {
      ScriptedModel model = ScriptedModel.saying(row.get("text").asText(), "done");
      Outcome outcome = ReWooAgent.builder(model).tools(tools).build().run("q");

      assertThatRun(outcome).answered("done");
      assertThat(outcome.events(Event.ToolStarted.class))
          .noneMatch(started -> started.call().arguments().contains("#E"));
      sizes.add(outcome.events(Event.ToolEnded.class).size());
    }
    assertThat(sizes).containsExactly(3, 3, 2, 2, 4, 2);
  }

  private static Toolset taking(String name, String parameter) {
    String schema =
        "{\"type\":\"object\",\"properties\":{\"%s\":{\"type\":\"string\"}},\"required\":[\"%1$s\"]}";
    return Toolset.of(
        ToolSpec.builder(name).inputSchema(schema.formatted(parameter)).build(),
        (arguments, context) -> ToolResult.ofText("evidence"));
  }
}
