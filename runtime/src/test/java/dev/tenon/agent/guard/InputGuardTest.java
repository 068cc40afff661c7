package dev.tenon.agent.guard;

import static dev.tenon.agent.guard.Till.BLOCK;
import static dev.tenon.agent.guard.Till.CARD;
import static dev.tenon.agent.guard.Till.MASK;
import static dev.tenon.agent.guard.Till.SEND_BACK;
import static dev.tenon.agent.guard.Till.verdictsIn;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Guardrail;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Guardrails on the input. */
class InputGuardTest {
  private final Till till = new Till();
  private final Journal journal = Journal.inMemory();

  @Test
  void onlyTheRewrittenInputIsKeptAnywhere() {
    ScriptedModel model = ScriptedModel.saying("Noted.", "Yes.");
    Agent agent = till.react(model).inputGuardrail(MASK).build();

    Outcome first = agent.run(Task.of("Use " + CARD).withConversation("c").withJournal(journal));
    agent.run(Task.of("Did you?").withConversation("c"));

    assertThat(model.prompt(1)).contains("Use [card]").doesNotContain(CARD);
    assertThat(journal.read()).noneMatch(line -> line.contains(CARD));
    assertThat(SavedRun.read(journal).input()).isEqualTo("Use [card]");
    assertThat(first.events(Event.RunStarted.class).get(0).input()).isEqualTo("Use [card]");
    assertThat(verdictsIn(first)).containsExactly("REWRITTEN the input");
  }

  @Test
  void aBlockedInputIsKeptNowhere() {
    Agent agent = till.react(ScriptedModel.saying()).inputGuardrail(BLOCK).build();

    Outcome outcome =
        agent.run(Task.of(CARD).withConversation("c").withLabel("by", "ada").withJournal(journal));

    assertThatRun(outcome).ended(Status.BLOCKED, "No cards.").askedModel(0);
    assertThat(verdictsIn(outcome)).containsExactly("BLOCKED the input: No cards.");
    assertThat(agent.spec().conversations().load("c")).isEmpty();
    assertThat(journal.read()).noneMatch(line -> line.contains(CARD));
    assertThat(SavedRun.read(journal).label("by")).contains("ada");
    assertThatRun(agent.resume(journal)).ended(Status.BLOCKED, "No cards.");
  }

  @Test
  void aClientsHistoryIsCheckedAsFarAsTheRunSeesIt() {
    for (Guardrail<String> guardrail : List.of(MASK, BLOCK, SEND_BACK)) {
      ScriptedModel model = ScriptedModel.saying("Hello.");
      AtomicInteger asked = new AtomicInteger();
      List<Message> history = new ArrayList<>();
      for (int i = 0; i < 50; i++) {
        history.addAll(List.of(Message.user("Use " + CARD), Message.assistant("Used " + CARD)));
      }
      Agent agent =
          till.react(model)
              .maxHistory(4)
              .inputGuardrail(
                  (text, context) -> {
                    asked.incrementAndGet();
                    return guardrail.check(text, context);
                  })
              .build();

      assertThatRun(agent.run(Task.of("Hi").withHistory(history))).answered("Hello.");
      assertThat(model.prompt(0)).doesNotContain(CARD);
      assertThat(model.requests().get(0).messages()).hasSize(6);
      assertThat(asked).hasValue(5);
    }
  }

  @Test
  void aBranchIsNotShownWhatItsParentStored() {
    ScriptedModel model = ScriptedModel.saying("Noted.", "Yes.");
    Agent agent =
        SequentialAgent.builder().then(till.react(model).inputGuardrail(MASK).build()).build();

    agent.run(Task.of("Use " + CARD).withConversation("c"));
    agent.run(Task.of("Did you?").withConversation("c"));

    assertThat(model.prompt(1)).contains("Use [card]").doesNotContain(CARD);
  }

  @Test
  void anInputGoesBackToTheModelThatWroteItButABlockEndsEveryRun() {
    ScriptedModel outer = asking().thenSays("Done.");
    Agent picky =
        till.react(ScriptedModel.saying()).name("inner").inputGuardrail(SEND_BACK).build();
    Agent strict = till.react(ScriptedModel.saying()).name("inner").inputGuardrail(BLOCK).build();

    assertThatRun(picky.run(CARD)).ended(Status.DECLINED, "Leave out");
    assertThatRun(ReActAgent.builder(outer).tools(picky.asTool()).build().run("q"))
        .answered("Done.");
    assertThat(outer.prompt(1)).contains("Leave out");
    assertThatRun(ReActAgent.builder(asking()).tools(strict.asTool()).build().run("q"))
        .ended(Status.BLOCKED, "No cards.")
        .askedModel(1);
    Agent lenient = till.react(ScriptedModel.saying("Fine.")).build();
    assertThatRun(
            ParallelAgent.builder()
                .branch(lenient)
                .branch(strict)
                .reportFailures()
                .build()
                .run(CARD))
        .ended(Status.BLOCKED, "No cards.");
  }

  @Test
  @SuppressWarnings("NullAway")
  void aGuardrailThatFailsBlocksWithoutItsWords() {
    List<Guardrail<String>> broken =
        List.of(
            (text, context) -> null,
            (text, context) -> Verdict.rewrite(null),
            (text, context) -> {
              throw new IllegalStateException("secret");
            },
            (text, context) -> {
              throw new StackOverflowError("secret");
            });
    for (Guardrail<String> guardrail : broken) {
      Outcome outcome =
          till.react(ScriptedModel.saying()).inputGuardrail(guardrail).build().run("q");

      assertThat(outcome).hasToString("BLOCKED: A guardrail failed.");
      assertThat(outcome.cause()).isPresent();
    }
  }

  @Test
  void aStuckGuardrailHoldsUpNeitherACancellationNorATimeLimit() {
    Cancellation signal = new Cancellation();
    Agent agent =
        till.react(ScriptedModel.saying())
            .inputGuardrail(
                (text, context) -> {
                  context.find(Cancellation.class).ifPresent(Cancellation::cancel);
                  new CountDownLatch(1).await();
                  return Verdict.allow();
                })
            .timeLimit(Duration.ofMillis(200))
            .build();
    Task cancelled =
        Task.of(CARD)
            .withCancellation(signal)
            .withContext(ToolContext.of(Cancellation.class, signal));

    assertThatRun(agent.run(cancelled)).ended(Status.CANCELLED);
    assertThatRun(agent.run(Task.of(CARD).withJournal(journal))).ended(Status.TIME_LIMIT);
    assertThatRun(agent.resume(journal)).ended(Status.BLANK_INPUT);
    assertThat(journal.read()).noneMatch(line -> line.contains(CARD));
  }

  @Test
  void aResumedRunKeepsItsVerdictsOnInputs() {
    AtomicInteger asked = new AtomicInteger();
    Guardrail<String> counting = (text, context) -> Verdict.rewrite(text + asked.incrementAndGet());
    ScriptedModel model = ScriptedModel.calling("refund", "{\"amount\":5}").thenSays("Done.");
    Agent agent =
        SequentialAgent.builder()
            .then(till.react(model).inputGuardrail(counting).build())
            .inputGuardrail(counting)
            .build();

    agent.run(Task.of("q").withJournal(journal));
    SavedRun saved = SavedRun.read(journal);
    saved.approve(saved.waiting().get(0).id(), "ada");

    assertThatRun(agent.resume(journal)).answered("Done.");
    assertThat(model.prompt(1)).contains("q12");
    assertThat(asked).hasValue(2);
  }

  private static ScriptedModel asking() {
    return ScriptedModel.calling("inner", "{\"input\":\"" + CARD + "\"}");
  }
}
