package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.internal.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvalCommandTest extends CommandFixture {
  private static final Path EXAMPLES =
      Path.of(System.getProperty("tenon.shared"), "data/nat-configs/examples");

  @BeforeEach
  void writeFiles() throws IOException {
    write("d.csv", "question;answer\n6*7;42\n1/0;0\n1/2;0,5\n");
    write(
        "config.yml",
        """
        functions: {sum: {_type: calculate}}
        workflow: {_type: sequential_executor, tool_list: [sum]}
        eval:
          general: {output_dir: out, dataset: {_type: csv, file_path: d.csv}}
          evaluators: {number: {_type: numeric}}
        """);
  }

  @Test
  void theSummaryIsTheResultAndProgressGoesBesideIt() {
    Result result = tenon("eval", "--config_file=config.yml", "--reps=2");
    assertThat(result.out())
        .startsWith("=== EVALUATION SUMMARY ===")
        .contains("| number    | 0.6667    | 6/6 ");
    assertThat(result.err()).contains("6/6", "2 failed");
    assertThat(result.status()).isZero();
    assertThat(
            tenon("eval", "--config_file=config.yml", "--reps=2", "--skip_completed_entries").err())
        .contains("] 2/2");
  }

  @Test
  void aUsersMistakeIsRefused() {
    assertRefused(tenon("eval", "--config_file=config.yml", "--dataset=none.csv"), "none.csv");
    assertRefused(tenon("eval", "--config_file=config.yml", "--reps=0"), "repetitions");
    assertRefused(tenon("eval", "--config_file=config.yml", "--endpoint=localhost"), "http://");
    assertRefused(tenon("eval", "--config_file=config.yml", "--skip_workflow"), "generated_answer");
  }

  @Test
  void aJudgeWithNoKeyIsFoundOutBeforeAnythingIsAsked() throws IOException {
    String config =
        Files.readString(folder.resolve("config.yml"))
            .replace("_type: numeric", "_type: ragas, llm_name: judge");
    write("config.yml", config + "llms: {judge: {_type: openai, model_name: m}}\n");
    assertRefused(tenon("eval", "--config_file=config.yml"), "OPENAI_API_KEY");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "react, wikipedia.json, 3",
    "tool_calling, wikipedia.json, 3",
    "rewoo, rewoo.json, 5"
  })
  void theToolkitsEvalSectionsRunWithAScriptedJudge(String name, String dataset, int rows)
      throws IOException {
    assumeTrue(Files.isDirectory(EXAMPLES), "the example files are not beside the project");
    write(
        "examples/agents/data/" + dataset,
        Files.readString(EXAMPLES.resolve("agents/data/" + dataset)));
    try (ScriptedServer agent = new ScriptedServer();
        MockWebServer models = new MockWebServer()) {
      models.setDispatcher(judgingBeside(agent));
      models.start(InetAddress.getLoopbackAddress(), 0);
      environment.putAll(
          Map.of(
              "NVIDIA_BASE_URL",
              models.url("/v1").toString(),
              "NVIDIA_API_KEY",
              "key",
              "TAVILY_API_KEY",
              "key"));
      String search =
          name.equals("rewoo") ? "function_groups.internet_search" : "functions.wikipedia_search";
      Path config = EXAMPLES.resolve("agents/" + name + "/configs/config.yml");

      Result result =
          tenon("eval", "--config_file=" + config, "--override", search + ".base_url", agent.url());

      assertThat(result.err()).doesNotContain("warning: ", "error: ");
      for (String evaluator : List.of("accuracy", "relevance", "groundedness")) {
        assertThat(result.out())
            .containsPattern(evaluator + " *\\| 0.5000 *\\| " + rows + "/" + rows);
        assertThat(
                folder.resolve(
                    ".tmp/nat/examples/" + name + "_agent/" + evaluator + "_output.json"))
            .exists();
      }
    }
  }

  private static Dispatcher judgingBeside(ScriptedServer agent) {
    String verdict = Json.quote("{\"reason\":\"Scripted.\",\"verdict\":\"partly\"}");
    String reply =
        "{\"choices\":[{\"finish_reason\":\"stop\",\"message\":{\"content\":" + verdict + "}}]}";
    return new Dispatcher() {
      @Override
      public MockResponse dispatch(RecordedRequest request) {
        return request.getBody().utf8().contains("verdict")
            ? new MockResponse.Builder()
                .addHeader("Content-Type", "application/json")
                .body(reply)
                .build()
            : agent.dispatch(request);
      }
    };
  }
}
