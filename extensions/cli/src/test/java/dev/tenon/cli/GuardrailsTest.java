package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Task;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Guardrails from a file and answers on a screen, with a scripted model over HTTP. */
class GuardrailsTest extends CommandFixture {
  @AutoClose private final ScriptedServer server = new ScriptedServer();

  @BeforeEach
  void writeConfig() throws IOException {
    write(
        "config.yml",
        """
        llms:
          main: {_type: vllm, model_name: scripted, base_url: "%s/v1"}
        function_groups: {calculator: {_type: calculator}}
        workflow:
          _type: tool_calling_agent
          tool_names: [calculator]
          verbose: true
          guardrails:
            input:
              - {mask: '\\d{4}-\\d{4}', with: '[card]'}
              - {block: '(?i)password', reason: We never ask for that.}
            answer:
              - {mask: '42'}
        """
            .formatted(server.url()));
  }

  @Test
  void whatIsMaskedReachesNeitherModelNorLogNorJournal() throws IOException {
    Result result = tenon("run", "--config_file=config.yml", "--input=4111-1111", "--journal=j");

    assertThat(result.out()).isEqualToIgnoringNewLines("heard [hidden]");
    assertThat(server.requests.toString()).contains("[card]").doesNotContain("4111-1111");
    assertThat(result.err()).contains("rewritten: the input").doesNotContain("4111-1111");
    assertThat(Files.readString(folder.resolve("j"))).doesNotContain("4111-1111");
  }

  @Test
  void aBlockHasAnExitStatusAndARowOfItsOwn() throws IOException {
    write("d.csv", "question,answer\nMy password?,no\n");

    Result result = tenon("run", "--config_file=config.yml", "--input=My password?");
    tenon("eval", "--config_file=config.yml", "--dataset=d.csv", "--output_dir=out");

    assertThat(result.status()).isEqualTo(4);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("We never ask for that.");
    assertThat(Files.readString(folder.resolve("out/workflow_output.json")))
        .contains("BLOCKED: We never ask for that.");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void aPersonIsShownTheAnswerOnce() {
    Result result =
        tenon(InputStream.nullInputStream(), true, "run", "--config_file=config.yml", "--input=q");

    assertThat(result.out().lines()).containsExactly("heard [hidden]");
  }

  @Test
  void onAScreenARemarkHasItsOwnLineAndNoStepCutsIntoIt() {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    PrintStream both = new PrintStream(screen, true, UTF_8);
    LiveAnswer live = new LiveAnswer(both, both);
    assertThat(live.addTo(Task.of("q")).answerStream()).isEmpty();
    live.turnOn();
    Task task = live.addTo(Task.of("q"));
    Consumer<String> pieces = task.answerStream().orElseThrow();

    pieces.accept("Let me");
    live.steps().println("[step]");
    pieces.accept(" look.");
    task.remarkStream().orElseThrow().accept("Let me look.");
    pieces.accept("Found.");

    assertThat(live.endLine()).isEqualTo("Found.");
    assertThat(screen.toString(UTF_8).lines()).containsExactly("Let me look.", "[step]", "Found.");
  }
}
