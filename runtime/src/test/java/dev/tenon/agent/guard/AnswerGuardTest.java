package dev.tenon.agent.guard;

import static dev.tenon.agent.guard.Till.BLOCK;
import static dev.tenon.agent.guard.Till.CARD;
import static dev.tenon.agent.guard.Till.MASK;
import static dev.tenon.agent.guard.Till.SEND_BACK;
import static dev.tenon.agent.guard.Till.verdictsIn;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AnswerType;
import dev.tenon.agent.Guardrail;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.journal.Journal;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Guardrails on the answer. */
class AnswerGuardTest {
  private static final AnswerType<Integer> NUMBER =
      new AnswerType<>() {
        @Override
        public String schema() {
          return "{\"type\":\"integer\"}";
        }

        @Override
        public Integer read(String json) {
          return Integer.valueOf(json);
        }
      };

  private final Till till = new Till();
  private final List<String> pieces = new ArrayList<>();
  private final Task task = Task.of("q").withConversation("c").withAnswerStream(pieces::add);

  @Test
  void onlyWhatPassedIsStreamedOrStoredWhoeverWroteIt() {
    String plan = "{\"steps\":[],\"answer\":\"Yours is " + CARD + "\"}";
    Agent other = till.react(leaking()).name("other").description("Other.").build();
    Agent branch = till.react(leaking()).name("cards").description("Cards.").build();
    Agent guest = till.react(leaking()).name("guest").description("Guest.").build();
    Agent guarded =
        till.react(leaking()).name("guest").description("Guest.").answerGuardrail(MASK).build();
    List<Agent> agents =
        List.of(
            till.react(leaking()).answerGuardrail(MASK).build(),
            till.react(ScriptedModel.calling("issue", "{}")).answerGuardrail(MASK).build(),
            ReWooAgent.builder(ScriptedModel.saying(plan, "Yours is " + CARD))
                .tools(TillToolset.of(till))
                .answerGuardrail(MASK)
                .build(),
            RouterAgent.builder(ScriptedModel.saying("cards"))
                .branch(branch)
                .branch(other)
                .answerGuardrail(MASK)
                .build(),
            SequentialAgent.builder()
                .then(till.react(leaking()).answerGuardrail(MASK).build())
                .build(),
            till.react(handingOff()).handoffs(guest).answerGuardrail(MASK).build(),
            till.react(handingOff()).handoffs(guarded).build());
    for (Agent agent : agents) {
      pieces.clear();

      assertThatRun(agent.run(task)).answered("Yours is [card]");
      assertThat(pieces).containsExactly("Yours is [card]");
      assertThat(agent.spec().conversations().load("c").toString()).doesNotContain(CARD);
    }
  }

  @Test
  void aRemarkIsNeitherStreamedNorStoredButItsCallIs() {
    ScriptedModel model = ScriptedModel.saying().then(remark()).thenSays("Paid.");
    Agent agent = till.react(model).answerGuardrail(BLOCK).build();

    agent.run(task);

    assertThat(pieces).containsExactly("Paid.");
    assertThat(agent.spec().conversations().load("c"))
        .extracting(Message::text)
        .containsExactly("q", "", "paid 1", "Paid.");
  }

  @Test
  void aBlockedAnswerLeavesOnlyItsEffectsInTheConversation() {
    Agent agent = till.react(ScriptedModel.calling("issue", "{}")).answerGuardrail(BLOCK).build();

    assertThat(agent.run(task)).hasToString("BLOCKED: No cards.");
    assertThat(pieces).isEmpty();
    assertThat(agent.spec().conversations().load("c").toString())
        .contains("issue")
        .doesNotContain(CARD);
  }

  @Test
  void reActMayCallToolsAfterItsAnswerIsSentBack() {
    ScriptedModel model =
        ScriptedModel.saying(CARD).thenCalls("pay", "{\"amount\":1}").thenSays("Ok");

    Outcome outcome = till.react(model).answerGuardrail(SEND_BACK).build().run(task);

    assertThatRun(outcome).answered("Ok").calledInOrder("pay");
    assertThat(model.prompt(1)).contains("Leave out");
    assertThat(verdictsIn(outcome)).containsExactly("SENT_BACK the answer: Leave out " + CARD);
  }

  @Test
  void anyOtherLoopsModelIsAskedAgainWithTheResults() {
    ScriptedModel model = ScriptedModel.saying("", "Final Answer: It is issued.");
    Agent agent =
        Agent.builder(model, run -> run.await(run.startCall(ToolCall.of("issue", "{}"))).text())
            .tools(TillToolset.of(till))
            .instructions("Be kind.")
            .answerGuardrail(SEND_BACK)
            .build();

    assertThatRun(agent.run(task)).answered("It is issued.");
    assertThat(model.prompt(0)).contains("Be kind.", "issue: Yours is", "Leave out");
  }

  @Test
  void sendingBackIsBoundedAndNeedsAModel() {
    ScriptedModel model = ScriptedModel.answering(request -> Message.assistant(CARD));
    Agent sequence =
        SequentialAgent.builder()
            .then(till.react(model).build())
            .answerGuardrail(SEND_BACK)
            .build();

    Outcome outcome = till.react(model).answerGuardrail(SEND_BACK).build().run(task);

    assertThatRun(outcome).ended(Status.BLOCKED).askedModel(3);
    assertThat(outcome.reason()).doesNotContain(CARD);
    assertThatRun(sequence.run(task)).ended(Status.BLOCKED).askedModel(1);
    assertThat(pieces).isEmpty();
  }

  @Test
  void aSecondOrRewrittenAnswerMustFitItsType() {
    Guardrail<String> small =
        (text, context) ->
            Integer.parseInt(text) > 9 ? Verdict.sendBack("Smaller.") : Verdict.allow();
    ScriptedModel model = ScriptedModel.saying("```json\n50\n```", "five", "40", "5");
    Agent spoiling =
        till.react(ScriptedModel.saying("5"))
            .answerGuardrail((text, context) -> Verdict.rewrite("five"))
            .build();

    assertThat(till.react(model).answerGuardrail(small).build().run(task, NUMBER)).isEqualTo(5);
    assertThatRun(spoiling.run(task.withAnswerType(NUMBER))).ended(Status.BLOCKED, "its type");
  }

  @Test
  void aRewrittenAnswerPassesEveryGuardrail() {
    Guardrail<String> signing = (text, context) -> Verdict.rewrite(text + " Ada");
    Guardrail<String> adding = (text, context) -> Verdict.rewrite(text + " " + CARD);

    assertThat(through("Hi", BLOCK, adding)).hasToString("BLOCKED: No cards.");
    assertThat(through(CARD, MASK, adding).text()).isEqualTo("[card] [card]");
    assertThat(through(CARD, signing, MASK).text()).isEqualTo("[card] Ada");
    assertThat(
            through(
                "Hi",
                (text, context) -> Verdict.rewrite("a"),
                (text, context) -> Verdict.rewrite("b")))
        .hasToString("BLOCKED: A guardrail failed.");
  }

  @Test
  void anAgentThatIsHandedBackTheTurnChecksItOnce() {
    AtomicReference<Agent> desk = new AtomicReference<>();
    Agent guest =
        till.react(ScriptedModel.calling("transfer_to_react", "{}"))
            .name("guest")
            .description("Guest.")
            .handoff("react", desk::get)
            .build();
    ScriptedModel model = handingOff().thenSays("Hi");
    Guardrail<String> signing = (text, context) -> Verdict.rewrite(text + "!");
    desk.set(
        till.react(model)
            .description("Desk.")
            .handoffs(guest)
            .inputGuardrail(signing)
            .answerGuardrail(signing)
            .build());

    assertThatRun(desk.get().run(task)).answered("Hi!");
    assertThat(model.prompt(1)).endsWith("q!");
  }

  @Test
  void aFailureDoesNotQuoteTheModel() {
    String declining =
        "{\"thought\":\"" + CARD + "\",\"status\":\"UNABLE TO PROCESS USER REQUEST\"}";
    List<ReActAgent.Builder> agents =
        List.of(
            till.react(ScriptedModel.saying(declining)).dialect(Dialect.status()),
            till.react(ScriptedModel.saying().thenFails(ModelException.Kind.REFUSAL, CARD)));
    for (ReActAgent.Builder agent : agents) {
      Outcome outcome = agent.answerGuardrail(MASK).build().run(task);

      assertThat(outcome.reason()).contains(outcome.status().name()).doesNotContain(CARD);
      assertThat(outcome.cause().orElseThrow()).hasMessageContaining(CARD);
    }
  }

  @ParameterizedTest
  @CsvSource({"FAILED, REPEATED_CALL", "TIMED_OUT, EFFECT_UNKNOWN"})
  void aFailureDoesNotQuoteATool(ToolResult.Failure failure, Status status) {
    Toolset charge =
        Toolset.of(
            ToolSpec.builder("charge").build(),
            (arguments, context) -> ToolResult.error(failure, "No " + CARD));
    ScriptedModel model =
        ScriptedModel.answering(
            request -> Message.assistant("", List.of(ToolCall.of("charge", "{}"))));
    ReActAgent.Builder agent = till.react(model).tools(charge);

    assertThatRun(agent.build().run("q")).ended(status, CARD);
    Outcome outcome = agent.answerGuardrail(MASK).build().run("q");

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.reason() + outcome.reasonForClient()).doesNotContain(CARD);
  }

  @Test
  void aResumedRunKeepsTheVerdictThatSentItsAnswerBack() {
    AtomicInteger asked = new AtomicInteger();
    Journal journal = Journal.inMemory();
    ScriptedModel model =
        ScriptedModel.saying("No.").thenCalls("refund", "{\"amount\":5}").thenSays("Refunded.");
    Agent agent =
        till.react(model)
            .answerGuardrail(
                (text, context) ->
                    asked.incrementAndGet() == 1 ? Verdict.sendBack("Do it.") : Verdict.allow())
            .build();

    agent.run(Task.of("q").withJournal(journal));
    SavedRun saved = SavedRun.read(journal);
    saved.approve(saved.waiting().get(0).id(), "ada");

    assertThatRun(agent.resume(journal)).answered("Refunded.");
    assertThat(asked).hasValue(2);
    assertThat(verdictsIn(SavedRun.read(journal).outcome().orElseThrow())).hasSize(1);
  }

  private Outcome through(String answer, Guardrail<String> first, Guardrail<String> second) {
    return till.react(ScriptedModel.saying(answer))
        .answerGuardrail(first)
        .answerGuardrail(second)
        .build()
        .run("q");
  }

  private static ScriptedModel leaking() {
    return ScriptedModel.saying().then(remark()).thenSays("Yours is " + CARD);
  }

  private static ScriptedModel handingOff() {
    return ScriptedModel.calling("transfer_to_guest", "{}");
  }

  private static Message remark() {
    return Message.assistant("Using " + CARD, List.of(ToolCall.of("pay", "{\"amount\":1}")));
  }
}
