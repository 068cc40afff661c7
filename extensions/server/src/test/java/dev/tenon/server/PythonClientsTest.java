package dev.tenon.server;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other projects' real clients, from {@code .ci/setup.d/python-clients.sh}. */
@Tag("wide")
class PythonClientsTest extends ServerTest {
  @TempDir Path folder;

  @Test
  void theOpenAiClientWorks() throws Exception {
    String token = "0123456789abcdef";
    serve(AgentServer.builder(Agents.echoing()).token(token));
    JsonNode seen =
        Json.parse(run("python", copy("openai_client.py"), server.uri().toString(), token));
    assertThat(seen.path("pieces"))
        .hasSizeGreaterThan(1)
        .map(JsonNode::asText)
        .satisfies(
            pieces -> assertThat(String.join("", pieces)).isEqualTo("You said: one two three"));
    assertThat(((ObjectNode) seen).<JsonNode>without("pieces"))
        .isEqualTo(
            Json.parse(
                """
                {"model": "desk", "whole": "You said: héllo 世界", "whole_tokens": 15, "ids": 1,
                 "stream_tokens": 15, "gathered": "You said: helper",
                 "failed": "UnprocessableEntityError workflow_error",
                 "failed_midway": "APIError workflow_error",
                 "wrong_key": "AuthenticationError unauthorized"}"""));
  }

  @Test
  void theOpenAiClientNeitherRetriesAWaitingRunNorTakesItForAnAnswer() throws Exception {
    JournalStore store = JournalStore.inMemory();
    serve(AgentServer.builder(new Till().agent()).journals(store));
    String seen = run("python", copy("openai_waiting.py"), server.uri().toString());
    assertThat(seen.lines())
        .hasSize(2)
        .containsExactlyElementsOf(
            store.list(RunState.WAITING).stream().map(id -> "approval_required " + id).toList());
  }

  @Test
  void norARunThatFailedAfterAPayment() throws Exception {
    Till till = new Till();
    ChatModel model =
        ScriptedModel.answering(
            request -> {
              if (Agents.lastText(request).equals("paid")) {
                throw new ModelException(ModelException.Kind.UNAVAILABLE, "Try later.");
              }
              return Message.assistant("", List.of(Till.CALL));
            });
    JournalStore store = JournalStore.inMemory();
    serve(AgentServer.builder(Agents.react(model, till.toolsWithoutApproval())).journals(store));
    String seen = run("python", copy("openai_waiting.py"), server.uri().toString());
    assertThat(seen.lines())
        .containsExactlyElementsOf(
            store.list(RunState.STOPPED).stream().map(id -> "workflow_error " + id).toList());
    assertThat(till.paid).hasSize(2);
  }

  @Test
  void natEvalScoresTheServerAndReadsItsSteps() throws Exception {
    ChatModel model =
        ScriptedModel.answering(
            request -> {
              String prompt = request.messages().stream().map(Message::text).collect(joining("\n"));
              Matcher number = Pattern.compile("Triple (\\d+)").matcher(prompt);
              if (!number.find()) {
                throw new ModelException(ModelException.Kind.REFUSAL, "No.");
              }
              Matcher result = Pattern.compile("\\b(?:303|606|909)\\b").matcher(prompt);
              String plan = "#E1 = multiply[{\"a\":" + number.group(1) + ",\"b\":3}]";
              return Message.assistant(result.find() ? result.group() : plan);
            });
    serve(ReWooAgent.builder(model).tools(Agents.multiply()).build());
    write(
        "questions.json",
        """
        [{"id": 1, "question": "Triple 101", "answer": "303"},
         {"id": 2, "question": "Triple 202", "answer": "606"},
         {"id": 3, "question": "Triple 303", "answer": "wrong on purpose"},
         {"id": 4, "question": "Fail", "answer": "No."}]""");
    write(
        "config.yml",
        """
        eval:
          general: {output_dir: out, dataset: {_type: json, file_path: questions.json}}
          evaluators: {exact: {_type: exact}}
        """);
    copy("nat_exact.py");
    write("nat_exact-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: nat_exact\nVersion: 1\n");
    write("nat_exact-1.dist-info/entry_points.txt", "[nat.components]\nnat_exact = nat_exact\n");

    String printed =
        run(
            "nat",
            "eval",
            "--config_file",
            "config.yml",
            "--endpoint",
            "http://localhost:" + server.uri().getPort());

    assertThat(printed + read("errors.txt")).doesNotContain("Failed to parse");
    JsonNode scores = Json.parse(read("out/exact_output.json"));
    assertThat(scores.path("eval_output_items"))
        .map(item -> item.path("score").asInt())
        .containsExactly(1, 1, 0, 0);
    assertThat(scores.path("average_score").asDouble()).isEqualTo(0.5);
    JsonNode steps = Json.parse(read("out/workflow_output.json")).at("/0/intermediate_steps");
    assertThat(steps)
        .map(step -> step.at("/payload/event_type").asText())
        .containsExactly("LLM_END", "TOOL_END", "LLM_END");
    assertThat(steps.at("/0/payload/usage_info/token_usage/total_tokens").asInt()).isEqualTo(15);
    assertThat(steps.at("/1/payload/data/output").asText()).isEqualTo("303");
  }

  private String run(String program, String... arguments) throws Exception {
    String programs = System.getenv("TENON_PYTHON_CLIENTS");
    assertThat(programs).as("TENON_PYTHON_CLIENTS, which .ci/run sets").isNotNull();
    List<String> command = new ArrayList<>(List.of(Path.of(programs, program).toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of(
                "NAT_TELEMETRY_ENABLED",
                "false",
                "HOME",
                folder.toString(),
                "PYTHONPATH",
                folder.toString(),
                "PYTHONUTF8",
                "1"));
    Process process =
        builder
            .redirectOutput(folder.resolve("output.txt").toFile())
            .redirectError(folder.resolve("errors.txt").toFile())
            .start();
    try {
      process.getOutputStream().close();
      int status = process.waitFor();
      assertThat(status).as(read("output.txt") + read("errors.txt")).isZero();
      return read("output.txt");
    } finally {
      process.destroyForcibly();
    }
  }

  private String copy(String resource) throws IOException {
    try (InputStream in = getClass().getResourceAsStream(resource)) {
      Files.copy(in, folder.resolve(resource));
    }
    return resource;
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }
}
