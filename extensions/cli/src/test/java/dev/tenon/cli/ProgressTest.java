package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ProgressTest extends CommandFixture {
  @AutoClose private final ScriptedServer server = new ScriptedServer();

  @Test
  void progressGoesToStandardErrorOnceUnlessAllIsQuiet() throws IOException {
    write(
        "Slow.java",
        """
        public class Slow {
          @dev.tenon.annotations.Tool(value = "Multiplies.", readOnly = true)
          public int multiply(int[] numbers, dev.tenon.tool.ToolContext context) {
            context.progress(1, 2, "digits");
            return numbers[0] * numbers[1];
          }
        }
        """);
    write(
        "config.yml",
        """
        llms: {main: {_type: vllm, model_name: scripted, base_url: "%s/v1"}}
        function_groups: {calculator: {_type: Slow}}
        workflow: {_type: tool_calling_agent, tool_names: [calculator]}
        """
            .formatted(server.url()));

    Result plain = run("--conversation_id=c");

    assertThat(plain.err()).containsOnlyOnce("progress: 1/2 digits").doesNotContain("call:");
    assertThat(plain.out()).contains("42").doesNotContain("digits");
    assertThat(run("--verbose").err()).containsOnlyOnce("progress: 1/2 digits");
    assertThat(run("--quiet").err()).doesNotContain("digits");
  }

  private Result run(String option) {
    return tenon("run", "--config_file=config.yml", "--tools=Slow.java", "--input=6*7?", option);
  }
}
