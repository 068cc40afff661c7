package dev.tenon.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardrailsTest extends WorkflowFixture {
  private static String guarded(String guardrails) {
    return """
        functions:
          policy: {_type: chat_completion, system_prompt: Judge.}
        workflow:
          _type: tool_calling_agent
          tool_names: [shout, pay]
          max_iterations: 2
          guardrails: %s
        """
        .formatted(guardrails);
  }

  @Test
  void aCallsValuesAreMaskedHoweverTheyAreEscaped() throws IOException {
    ScriptedModel model =
        ScriptedModel.calling("shout", "{\"text\":\"a \\u0073ecret\\nb\"}").thenSays("Ok");

    run(guarded("{calls: [{mask: 'secret\\n', with: '\"$1\"'}]}"), model, "q");

    assertThat(shop.shouted).isCompletedWithValue("a \"$1\"b");
  }

  @Test
  void aRuleOnCallsHoldsOnlyForItsTools() throws IOException {
    ScriptedModel model =
        ScriptedModel.calling("shout", "{\"text\":\"eve\"}")
            .thenCalls("pay", "{\"cents\":1,\"account\":\"eve\"}");

    Outcome outcome =
        run(guarded("{calls: [{block: '^eve$', tools: [pay], reason: Not Eve.}]}"), model, "q");

    assertThat(outcome).hasToString("BLOCKED: Not Eve.");
    assertThat(shop.shouted).isCompletedWithValue("eve");
  }

  @Test
  void theLimitOnStepsLeavesRoomForAnswersThatAreSentBack() throws IOException {
    ScriptedModel model =
        ScriptedModel.calling("shout", "{\"text\":\"a\"}")
            .thenCalls("shout", "{\"text\":\"b\"}")
            .thenSays("darn")
            .thenSays("darn it")
            .thenSays("Oh dear.");

    Outcome outcome = run(guarded("{answer: [{send_back: darn, reason: Be polite.}]}"), model, "q");

    assertThat(outcome.text()).isEqualTo("Oh dear.");
    assertThat(model.prompt(3)).contains("Be polite.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          **Allow.**              | ANSWERED: Hi
          BLOCK: it says Hi       | BLOCKED: No.
          send_back: Say more.    | ANSWERED: Hello
          Allow me to think first | BLOCKED: A guardrail failed.
          """)
  void aJudgeDecides(String judgement, String outcome) throws IOException {
    ScriptedModel model = ScriptedModel.saying("Hi", judgement, "Hello", "allow");

    assertThat(run(guarded("{answer: [{judge: policy, reason: No.}]}"), model, "q"))
        .hasToString(outcome);
  }

  @Test
  void aJudgeLetsATaskPassThatIsOnlyAFile() throws IOException {
    ScriptedModel model = ScriptedModel.saying("A cat");
    Task task = Task.of("").withMedia(Media.of(new byte[] {1}, "image/png"));

    Outcome outcome =
        from(guarded("{input: [{judge: policy}]}")).model(model).load().agent().run(task);

    assertThat(outcome).hasToString("ANSWERED: A cat");
  }

  @Test
  void aRunawayPatternBlocks() throws IOException {
    String yaml = guarded("{input: [{block: '(.*a){20}b'}]}");

    Outcome outcome = run(yaml, ScriptedModel.saying("Hi"), "a".repeat(60));

    assertThat(outcome).hasToString("BLOCKED: A guardrail failed.");
    assertThat(outcome.cause().orElseThrow()).hasMessageContaining("backtracks");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {inputs: [{block: a}]}                | guardrails.inputs: unknown option. Did you mean input?
          {input: {block: a}}                   | guardrails.input: must be a list of maps
          {input: [a]}                          | guardrails.input: each item must be a map
          {input: [{block: a, mask: b}]}        | guardrails.input[0]: needs exactly one of
          {input: [{block: "("}]}               | input[0].block: is not a regular expression
          {input: [{mask: "a*"}]}               | matches even empty text
          {input: [{block: a, tools: [pay]}]}   | input[0].tools: unknown option
          {answer: [{send_back: a}]}            | reason is missing
          {answer: [{judge: polcy}]}            | policy
          {calls: [{block: a, tools: [payy]}]}  | pay
          """)
  void aMistakeIsAnErrorWithItsLine(String guardrails, String error) throws IOException {
    assertThat(errorsOf(from(guarded(guardrails))))
        .singleElement()
        .asString()
        .contains("config.yml:7", error);
  }

  @Test
  void guardrailsThatCouldNotHoldAreRefused() throws IOException {
    String yaml =
        """
        functions:
          loud: {_type: shout, guardrails: {input: [{block: a}]}}
        workflow:
          _type: sequential_executor
          tool_list: [loud]
          guardrails: {answer: [{send_back: a, reason: b}]}
        guardrails: {input: [{block: a}]}
        """;

    assertThat(errorsOf(from(yaml)))
        .hasSize(3)
        .anyMatch(error -> error.contains("has no model"))
        .filteredOn(error -> error.contains("belongs to an agent"))
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          requires_approval: true | ''                        | @Tool(requiresApproval = true)
          require_approval: true  | ''                        | belongs to an MCP tool
          untrustd: true          | ''                        | Did you mean untrusted?
          ''                      | guardrail: {input: [a]}   | Did you mean guardrails?
          ''                      | guardrails: {input: [{block: "file://words.txt"}]} | reads no file
          """)
  void aSafeguardThatWouldBeIgnoredIsRefused(String tool, String agent, String error)
      throws IOException {
    String yaml =
        """
        functions:
          loud: {_type: shout, %s}
        workflow: {_type: tool_calling_agent, tool_names: [loud], %s}
        """;

    assertThat(errorsOf(from(yaml.formatted(tool, agent))))
        .singleElement()
        .asString()
        .contains(error);
  }
}
