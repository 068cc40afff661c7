package dev.tenon.workflow;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import dev.tenon.testing.ScriptedModel;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandoffsTest extends WorkflowFixture {
  @Test
  void handoffsMayFormCirclesAndLeadBackToTheWorkflow() throws IOException {
    ScriptedModel model = ScriptedModel.saying();
    Stream.of("billing", "shipping", "billing", "desk")
        .forEach(
            name -> model.thenCalls("transfer_to_" + name, "{}").thenSays("ok").thenSays("ok"));
    Agent desk =
        from("""
            functions:
              billing: {_type: tool_calling_agent, tool_names: [pay], handoffs: [shipping, workflow]}
              shipping: {_type: react_agent, handoffs: [billing, desk]}
            workflow: {_type: react_agent, name: desk, handoffs: [billing]}
            """)
            .model(model)
            .load()
            .agent();

    assertThat(
            Stream.generate(() -> desk.run(Task.of("q").withConversation("c")).answeredBy())
                .limit(8))
        .containsExactly(
            "billing", "billing", "shipping", "shipping", "billing", "billing", "desk", "desk");
  }

  @Test
  void anAgentMayHandOffToOneThatHasItAsAToolAndItsLimitsLeaveRoom() throws IOException {
    ScriptedModel model =
        ScriptedModel.calling("transfer_to_faq", "{}")
            .thenCalls("hours", "{}")
            .thenCalls("transfer_to_billing", "{}")
            .thenSays("Paid.");
    String yaml =
        """
        functions:
          faq: {_type: tool_calling_agent, tool_names: [hours], handoffs: [billing]}
          billing: {_type: tool_calling_agent, tool_names: [faq]}
        workflow: {_type: react_agent, max_tool_calls: 0, handoffs: [faq]}
        """;

    assertThatRun(run(yaml, model, "q")).answered("Paid.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "react_agent, handoffs: [biling]                      | Did you mean",
        "rewoo_agent, handoffs: [clock]                       | clock is a tool",
        "react_agent, handoffs: [billing, billing]            | two hand-offs to the name billing",
        "react_agent, handoffs: [workflow]                    | its own name",
        "react_agent, handoffs: []                            | tool_names is missing",
        "router_agent, branches: [billing], handoffs: billing | Give it to a branch"
      })
  void aMistakeIsNamedWithItsLine(String workflow, String words) throws IOException {
    String yaml =
        """
        functions:
          billing: {_type: react_agent, tool_names: [pay], description: Bills}
          clock: {_type: current_datetime}
        workflow: {_type: %s}
        """;

    assertThat(errorsOf(from(yaml.formatted(workflow))))
        .singleElement()
        .asString()
        .contains("config.yml:4", words);
  }
}
