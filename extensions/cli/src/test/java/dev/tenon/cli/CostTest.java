package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Prices from a file, over HTTP. Each scripted reply has 10 tokens in and 2 out, and costs 0.1. */
class CostTest extends CommandFixture {
  @AutoClose private final ScriptedServer server = new ScriptedServer();

  @BeforeEach
  void writeFiles() throws IOException {
    write("d.csv", "question,answer\n6 times 7?,42\n7 times 6?,42\n");
    write(
        "config.yml",
        """
        llms:
          main:
            _type: vllm
            model_name: scripted
            base_url: %s/v1
            prices: {input: 5000, output: 25000}
        function_groups: {calculator: {_type: calculator}}
        workflow: {_type: tool_calling_agent, tool_names: [calculator], max_cost: 0.2, verbose: true}
        """
            .formatted(server.url()));
  }

  @Test
  void aRunStopsAtItsLimitAndGoesOnOnceThatIsRaised() {
    Result stopped =
        tenon(
            "run",
            "--config_file=config.yml",
            "--input=6 times 7?",
            "--journal=run.jsonl",
            "--override",
            "workflow.max_cost",
            "0.1");

    assertThat(stopped.err()).contains("max_cost", "10 tokens in, 2 out, cost 0.1", "tenon resume");
    assertThat(stopped.status()).isEqualTo(1);
    assertThat(server.requests).singleElement().asString().doesNotContain("prices");

    Result resumed = tenon("resume", "run.jsonl", "--override", "workflow.max_cost", "1");

    assertThat(resumed.err()).contains("20 tokens in, 4 out, cost 0.2");
    assertThat(resumed.out()).contains("42");
    assertThat(server.requests).hasSize(2);
  }

  @Test
  void anEvaluationHasTheCostOfEachRowAndOfAllAlsoWhenItIsResumed() throws IOException {
    String[] command = {
      "eval",
      "--config_file=config.yml",
      "--dataset=d.csv",
      "--output_dir=out",
      "--skip_completed_entries"
    };

    assertThat(tenon(command).out()).contains("Cost:     0.4, 0.2 per row");
    assertThat(tenon(command).out()).contains("Cost:     0.4, 0.2 per row");
    assertThat(server.requests).hasSize(4);
    assertThat(Json.parse(Files.readString(folder.resolve("out/workflow_output.json"))))
        .map(row -> row.path("workflow_cost").asText())
        .containsExactly("0.2", "0.2");
  }
}
