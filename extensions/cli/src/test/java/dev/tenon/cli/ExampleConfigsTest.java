package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The NeMo Agent Toolkit's own example files, as they are. */
class ExampleConfigsTest extends CommandFixture {
  private static final Path EXAMPLES =
      Path.of(System.getProperty("tenon.shared", "absent"), "data", "nat-configs", "examples");

  @AutoClose final ScriptedServer server = new ScriptedServer();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      agents/mixture_of_agents/configs/config.yml                    | 4 | ^heard heard 42$
      agents/react/configs/config.yml                                | 2 | ^heard .*Born in 1885
      agents/react/configs/config-reasoning.yml                      | 3 | ^heard .*Born in 1885
      agents/rewoo/configs/config.yml                                | 3 | heard 42 and .*Born in 1885
      agents/tool_calling/configs/config.yml                         | 2 | ^heard .*Born in 1885
      agents/tool_calling/configs/config-reasoning.yml               | 3 | ^heard .*Born in 1885
      agents/tool_calling/configs/config-responses-api.yml           | 2 | ^heard .*dateTime
      control_flow/hybrid_control_flow/configs/config.yml            | 2 | I WANT A YELLOW FRUIT$
      control_flow/parallel_executor/configs/config.yml              | 4 | (?s)^heard topic_agent:.heard I want.*urgency_agent:.*risk_agent:
      control_flow/router_agent/configs/config.yml                   | 1 | ^banana$
      control_flow/sequential_executor/configs/config.yml            | 0 | ^Words: 5
      getting_started/simple_calculator/configs/config.yml           | 2 | ^heard 42$
      getting_started/simple_calculator/configs/config-reasoning.yml | 3 | ^heard 42$
      """)
  void eachValidatesWithNoKeyAndRunsWithOnlyAddressesAndKeysSet(
      String name, int modelCalls, String answer) throws IOException {
    assumeTrue(
        Boolean.getBoolean("wide") || Files.isDirectory(EXAMPLES),
        "the example files are not beside the project");
    Path file = EXAMPLES.resolve(name);
    Result checked = tenon("validate", "--config_file", file.toString());
    assertThat(checked.err()).isEmpty();
    assertThat(checked.out()).contains("Workflow Type: ", "is valid.");

    for (String provider : List.of("NVIDIA", "OPENAI")) {
      environment.put(provider + "_BASE_URL", server.url() + "/v1");
      environment.put(provider + "_API_KEY", "key");
    }
    environment.put("TAVILY_API_KEY", "key");
    List<String> arguments =
        new ArrayList<>(
            List.of("run", "--config_file=" + file, "--input", "I want a yellow fruit"));
    if (Files.readString(file).contains("wiki_search")) {
      arguments.addAll(List.of("--override", "functions.wikipedia_search.base_url", server.url()));
    }
    if (Files.readString(file).contains("tavily")) {
      arguments.addAll(
          List.of("--override", "function_groups.internet_search.base_url", server.url()));
    }
    Result ran = tenon(arguments.toArray(String[]::new));
    assertThat(ran.err()).doesNotContain("warning: ", "error: ");
    assertThat(ran.out().strip()).containsPattern(answer);
    assertThat(ran.status()).isZero();
    assertThat(server.requests).hasSize(modelCalls);
  }
}
