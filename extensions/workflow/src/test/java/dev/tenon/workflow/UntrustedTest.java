package dev.tenon.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UntrustedTest extends WorkflowFixture {
  private static final String FILE =
      """
      functions:
        read: {%s}
        give: {_type: pay, %s}
      workflow: {_type: tool_calling_agent, tool_names: [read, give], %s}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          _type: hours                  | '' | '' | true
          _type: hours, untrusted: true | '' | '' | false
          _type: hours, untrusted: true | '' | trust_all_results: true | true
          _type: hours, untrusted: true | accepts_untrusted: [account] | '' | false
          _type: hours, untrusted: true | accepts_untrusted: [account, cents] | '' | true
          _type: sequential_executor, tool_list: [hours], untrusted: true | '' | '' | false
          """)
  void theFileSaysWhatIsUntrusted(String read, String give, String agent, boolean pays)
      throws IOException {
    ScriptedModel model =
        ScriptedModel.calling("read", read.contains("executor") ? "{\"input\":\"a\"}" : "{}")
            .thenCalls("give", "{\"cents\":1,\"account\":\"a\"}")
            .thenSays("done");

    Outcome outcome = run(FILE.formatted(read, give, agent), model, "q");

    assertThat(outcome.text()).isEqualTo("done");
    assertThat(outcome.effects().stream().map(ToolCall::name).anyMatch("give"::equals))
        .isEqualTo(pays);
  }

  @Test
  void groupsAreMarkedAndSearchesAreAlready() throws IOException {
    String file =
        """
        function_groups:
          sums: {_type: calculator, untrusted: true}
          web: {_type: tavily}
        functions:
          wiki: {_type: wiki_search}
          exa: {_type: exa_search}
        workflow: {_type: tool_calling_agent, tool_names: [sums, web, wiki, exa]}
        """;
    try (Workflow workflow = from(file).loadWithoutKeys()) {
      assertThat(workflow.agent().spec().tools().all().specs()).allMatch(ToolSpec::untrusted);
      assertThat(workflow.tools().spec("wiki").orElseThrow().acceptsUntrusted())
          .containsExactly("question");
      assertThat(workflow.tools().spec("web__search").orElseThrow().acceptsUntrusted())
          .containsExactly("query");
    }
  }

  @Test
  void aFreedParameterMustExist() throws IOException {
    assertThat(errorsOf(from(FILE.formatted("_type: hours", "accepts_untrusted: [acount]", ""))))
        .singleElement()
        .asString()
        .contains("acount", "account");
  }
}
