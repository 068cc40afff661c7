package dev.tenon.agent.rewoo;

import static dev.tenon.agent.rewoo.Programs.DAY;
import static dev.tenon.agent.rewoo.Programs.answering;
import static dev.tenon.agent.rewoo.Programs.extract;
import static dev.tenon.agent.rewoo.Programs.orders;
import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.plan;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.fixtures.Ledger;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps that ask a scripted model for a value in a text. */
class ExtractTest {
  private static final String REMIND =
      answering("'set'", "mail {'id':1}", extract("#E1.body", DAY), "remind {'when':'#E2.day'}");
  private static final String FOUND = "{\"day\": \"2030-02-03\"}";

  private final Ledger ledger = new Ledger();

  private ReWooAgent.Builder agent(ChatModel model) {
    return ReWooAgent.builder(model).tools(ledger.tools);
  }

  @Test
  void theModelGetsTheTextAndNeitherToolsNorTheTaskNorTheHistory() {
    ScriptedModel model =
        ScriptedModel.saying(REMIND, "<think>hm</think>```json\n" + FOUND + "\n```");
    Task task = Task.of("TASK").withHistory(List.of(Message.user("OLD"), Message.assistant("OLD")));

    assertThatRun(agent(model).build().run(task)).answered("set");
    assertThat(ledger.log).containsExactly("remind 2030-02-03");
    ChatRequest asked = model.requests().get(1);
    assertThat(asked.tools()).isEmpty();
    assertThat(lastText(asked)).isEqualTo(ledger.mail(1).body());
    assertThat(model.prompt(1)).contains("\"format\":\"date\"").doesNotContain("TASK", "OLD");
    assertThat(asked.replySchemas()).singleElement().asString().contains("{\"type\":\"null\"}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "not there", "\"Not there.\""})
  void aValueThatIsNotThereFailsTheStep(String reply) {
    assertThatRun(agent(ScriptedModel.saying(REMIND, reply)).build().run("q"))
        .ended(Status.TOOL_FAILED, "#E2", "not there")
        .neverCalled("remind");
  }

  @Test
  void aFailedExtractionIsPassedOnLikeAnyError() {
    ScriptedModel model = ScriptedModel.saying(REMIND, "null", "No day was named.");

    assertThatRun(agent(model).onToolError(OnToolError.PASS_ON).build().run("q"))
        .answered("No day was named.")
        .neverCalled("remind");
    assertThat(model.prompt(2)).contains("not there", "third of February");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"day\": \"next Tuesday\"}", "{}", "7", "I cannot tell.", ""})
  void aReplyThatDoesNotFitGoesBack(String reply) {
    assertThatRun(agent(ScriptedModel.saying(REMIND, reply, FOUND)).build().run("q"))
        .answered("set");
    assertThatRun(agent(ScriptedModel.saying(REMIND, reply)).replyAttempts(1).build().run("q"))
        .ended(Status.TOOL_FAILED, "no reply fitted");
    assertThat(ledger.log).containsExactly("remind 2030-02-03");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'number'}                          | 12345678901234567.89 | 12345678901234567.89
          '{"type":"string"}'                        | "#E1"                | #E1
          {'type':['string','null']}                 | null                 | null
          {'type':'array','items':{'type':'integer'}} | They are [1, "2"].  | [1,2]
          """)
  void anyKindOfValueCanBeAskedFor(String schema, String reply, String value) {
    String plan = answering("'<#E1>'", extract("text", schema));

    assertThatRun(agent(ScriptedModel.saying(plan, reply)).build().run("q"))
        .answered("<" + value + ">");
  }

  @ParameterizedTest
  @CsvSource({"20, STEP_LIMIT, 1", "21, ANSWERED, 21"})
  void itemsCountAsModelCallsBeforeTheFirstIsAsked(int limit, Status status, int asked) {
    String plan =
        answering(
            "'#{E2.sum()}'",
            orders(20),
            extract("#{item.id}", "{'type':'integer'}") + ",'forEach':'#E1'");
    ChatModel model =
        ScriptedModel.answering(
            request -> Message.assistant(lastText(request).equals("q") ? plan : lastText(request)));

    var outcome = agent(model).maxSteps(limit).build().run("q");

    assertThatRun(outcome).ended(status).askedModel(asked);
    if (status == Status.ANSWERED) {
      assertThat(outcome.text()).isEqualTo("210");
    }
  }

  @Test
  void anExtractionIsNoTurnForTheGuardAgainstRepeats() {
    String[] steps = new String[8];
    for (int i = 0; i < steps.length; i += 2) {
      steps[i] = "tell {'text':'x'}" + (i == 0 ? "" : ",'after':['E" + i + "']");
      steps[i + 1] = extract("#E" + (i + 1), "{'type':'integer'}");
    }
    ScriptedModel model = ScriptedModel.saying(plan(steps), "1", "1", "1", "1", "done");

    assertThatRun(agent(model).build().run("q")).answered("done");
    assertThat(model.prompt(5)).doesNotContain("You made this call before");
  }

  private static String finding(String purpose) {
    return "{'steps':[{'id':'E1','tool':'mail','input':{'id':1}},"
        + "{'id':'E2','plan':'%s','forEach':['lamp'],'input':'#E1.body','extract':{'type':'integer'}},"
            .formatted(purpose)
        + "{'id':'E3','tool':'book','input':{'order':'#E2[0]'}}]}";
  }

  @Test
  void aPlanThatWouldBeSentUnfilledGoesBack() {
    ScriptedModel model =
        ScriptedModel.saying(finding("The id of #{item}"), finding("The id in #E1"), "7", "done");

    assertThatRun(agent(model).build().run("q")).answered("done");
    assertThat(lastText(model.requests().get(1))).contains("#E2", "is not filled in");
  }

  @Test
  void aNewQuestionDoesNotGetAnEarlierOnesValue() {
    ledger.failing.add(7);
    ScriptedModel model =
        ScriptedModel.saying(finding("The first id"), "7", finding("The last id"), "[]", "done");

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).build().run("q")).answered("done");
    assertThat(lastText(model.requests().get(3))).contains("#E2: a finished step has this id");
    assertThat(ledger.log).isEmpty();
  }
}
