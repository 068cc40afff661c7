package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest extends ServerTest {
  /** A scripted agent whose tool reports, and then does the rest. */
  static Agent reporting(Runnable rest) {
    Toolset scan =
        Toolset.of(
            ToolSpec.builder("scan").description("Scans.").readOnly(true).build(),
            (arguments, context) -> {
              context.progress("Starting");
              context.progress(1, 2, "<b>rows</b>");
              rest.run();
              return ToolResult.done();
            });
    return ReActAgent.builder(ScriptedModel.calling("scan", "{}").thenSays("Done."))
        .tools(scan)
        .build();
  }

  @Test
  void aCallsReportsAreOneStepBelowIt() {
    serve(reporting(() -> {}));

    List<JsonNode> steps =
        client
            .post("/generate/full?filter_steps=TOOL_START,CUSTOM_END", Client.HELLO)
            .frames("intermediate_data");

    assertThat(steps)
        .map(step -> step.get("name").asText())
        .containsExactly("scan", "progress", "progress");
    assertThat(steps.get(2).get("id")).isEqualTo(steps.get(1).get("id"));
    assertThat(steps.get(2).get("parent_id")).isEqualTo(steps.get(0).get("id"));
    JsonNode parts = Json.parse(steps.get(2).get("payload").asText()).at("/metadata/progress");
    assertThat(parts).hasToString("{\"done\":1.0,\"total\":2.0,\"message\":\"<b>rows</b>\"}");
  }
}
