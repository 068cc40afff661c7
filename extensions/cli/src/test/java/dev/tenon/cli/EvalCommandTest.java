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
  void aRoutersChoicesAreScoredWithNoConfiguration() throws IOException {
    write("Greeter.java", GREETER);
    write("routes.csv", "question,answer\nHello,greet\nWhat is a quasar?,none\n");
    try (ScriptedServer server = new ScriptedServer()) {
      environment.put("OPENAI_BASE_URL", server.url() + "/v1");
      Result result =
          tenon(
              "eval",
              "--agent=router",
              "--tools=Greeter.java",
              "--model=openai:m",
              "--dataset=routes.csv",
              "--output_dir=out");
      assertThat(result.out())
          .contains("Accuracy:          50.0% (1 of 2)", "| (declined) | greet  | 1    |");
      assertThat(folder.resolve("out/routing_report.html")).content().contains("What is a quasar?");
    }
  }

  @Test
  void aSecondEvaluationInTheDefaultFolderKeepsTheFirst() throws IOException {
    write("other.csv", "question,answer\n2+3,5\n");
    write(
        "config.yml",
        Files.readString(folder.resolve("config.yml")).replace("output_dir: out,", ""));
    tenon("eval", "--config_file=config.yml");
    Result second = tenon("eval", "--config_file=config.yml", "--dataset=other.csv");

    Path output = folder.resolve(".tmp/nat/examples/default");
    assertThat(second.err()).contains("is kept in " + output.resolve("earlier/1"));
    assertThat(output.resolve("workflow_output.json")).content().contains("2+3");
    assertThat(output.resolve("earlier/1/workflow_output.json")).content().contains("6*7");
  }

  @Test
  void aConfigThatWasMendedResumesItsOwnEvaluation() throws IOException {
    write("other.yml", "base: config.yml\nfunctions: {sum: {_type: current_datetime}}");
    tenon("eval", "--config_file=config.yml");
    assertThat(tenon("eval", "--config_file=other.yml").out()).contains("3 answered");
    write(
        "config.yml",
        "general: {use_uvloop: true}\n" + Files.readString(folder.resolve("config.yml")));

    Result resumed = tenon("eval", "--config_file=config.yml", "--resume");
    assertThat(resumed.err()).contains("earlier/1 is resumed");
    assertThat(resumed.out()).contains("| number    | 0.6667 ");
  }

  @ParameterizedTest
  @CsvSource({
    "--model=openai:b, 2",
    "--model=openai:a --agent=rewoo, 2",
    "--model=openai:a --override workflow.additional_instructions Shout, 2",
    "--model=openai:a --endpoint=URL, 2",
    "--model=openai:b --mix_answers, 0",
    "--model=openai:a, 0",
    "--model=openai:a --override eval.general.max_concurrency 1, 0"
  })
  void resumingScoresNoAnswersOfAnotherAgent(String options, int status) throws IOException {
    write("Greeter.java", GREETER);
    try (ScriptedServer server = new ScriptedServer()) {
      environment.putAll(Map.of("OPENAI_BASE_URL", server.url(), "OPENAI_API_KEY", "first-key"));
      String eval = "eval --tools=Greeter.java --dataset=d.csv ";
      assertThat(tenon((eval + "--model=openai:a").split(" ", -1)).status()).isZero();
      environment.put("OPENAI_API_KEY", "second-key");
      server.requests.clear();

      Result resumed =
          tenon((eval + "--resume " + options.replace("URL", server.url())).split(" ", -1));

      assertThat(resumed.status()).as(resumed.err()).isEqualTo(status);
      assertThat(resumed.err().contains("add --mix_answers")).isEqualTo(status != 0);
      assertThat(server.requests).isEmpty();
    }
  }

  @Test
  void aRowThatPaidAndFailedIsNamedAndNotPaidAgain() throws IOException {
    write(
        "Bank.java",
        """
        import java.nio.file.*;

        public class Bank {
          /**
           * Pays.
           *
           * @param ledger where to
           */
          @dev.tenon.annotations.Tool
          public String pay(String ledger) throws Exception {
            Files.writeString(Path.of(ledger), "paid ", StandardOpenOption.APPEND);
            throw new IllegalStateException("No receipt.");
          }
        }
        """);
    write(
        "bank.yml",
        "functions: {pay: {_type: pay}}\nworkflow: {_type: sequential_executor, tool_list: [pay]}");
    Path ledger = write("ledger.txt", "");
    write("d.csv", "id,question\nrent," + ledger);
    String eval = "eval --config_file=bank.yml --tools=Bank.java --dataset=d.csv";
    tenon(eval.split(" ", -1));

    Result resumed = tenon((eval + " --resume").split(" ", -1));
    assertThat(resumed.err()).contains("Row rent is left out", "effect: pay", "--repeat_effects");
    assertThat(resumed.out()).contains("Left out, so as not to repeat an effect: id rent");
    assertThat(ledger).hasContent("paid ");
    tenon((eval + " --resume --repeat_effects").split(" ", -1));
    assertThat(ledger).hasContent("paid paid ");
  }

  @Test
  void aUsersMistakeIsRefused() {
    assertRefused(tenon("eval", "--config_file=config.yml", "--dataset=none.csv"), "none.csv");
    assertRefused(tenon("eval", "--config_file=config.yml", "--encoding=ansi"), "not an encoding");
    assertRefused(tenon("eval", "--config_file=config.yml", "--repeat_effects"), "--resume");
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
    assumeTrue(
        Boolean.getBoolean("wide") || Files.isDirectory(EXAMPLES),
        "the example files are not beside the project");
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
