package dev.tenon.tests.loops;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static dev.tenon.tests.loops.Fixtures.await;
import static dev.tenon.tests.loops.Fixtures.calls;
import static dev.tenon.tests.loops.Fixtures.hang;
import static dev.tenon.tests.loops.Fixtures.inBackground;
import static dev.tenon.tests.loops.Fixtures.lastText;
import static dev.tenon.tests.loops.Fixtures.reading;
import static dev.tenon.tests.loops.Fixtures.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LimitsTest {
  private final Shop shop = new Shop();
  private final CountDownLatch entered = new CountDownLatch(1);
  private final CountDownLatch interrupted = new CountDownLatch(1);

  private ReActAgent.Builder endless() {
    AtomicInteger page = new AtomicInteger();
    ChatModel model =
        ScriptedModel.answering(
            request ->
                Message.assistant("", List.of(ToolCall.of("order", "" + page.incrementAndGet()))));
    return ReActAgent.builder(model).tools(shop.tools);
  }

  private ReActAgent.Builder hanging() {
    return ReActAgent.builder(ScriptedModel.calling("slow", "{}"))
        .tools(tool(reading("slow"), () -> hang(entered, interrupted)));
  }

  @Test
  void eachLimitHasItsOwnOutcomeWithTheStepsSoFar() {
    Outcome steps = endless().maxSteps(3).build().run("q");

    assertThatRun(steps)
        .ended(Status.STEP_LIMIT, "3 model calls")
        .calledInOrder("order", "order", "order");
    assertThat(steps.usage()).isEqualTo(Usage.of(30, 15));
    assertThatRun(endless().maxToolCalls(1).build().run("q"))
        .ended(Status.TOOL_CALL_LIMIT)
        .calledInOrder("order");
    assertThatRun(endless().maxTotalTokens(30).build().run("q"))
        .ended(Status.TOKEN_LIMIT)
        .askedModel(2);
    assertThatRun(endless().build().run("q")).ended(Status.STEP_LIMIT).askedModel(50);
    assertThatRun(hanging().timeLimit(Duration.ofMillis(50)).build().run("q"))
        .ended(Status.TIME_LIMIT, "50 ms");
  }

  @Test
  void aParentsLimitCountsNestedWorkAndStopsItAll() {
    Agent parent =
        ReActAgent.builder(ScriptedModel.calling("inner", "\"q\""))
            .tools(endless().name("inner").build().asTool())
            .maxSteps(4)
            .build();

    assertThatRun(parent.run("q")).ended(Status.STEP_LIMIT, "4 model calls").askedModel(4);
  }

  @Test
  void aNestedAgentsOwnLimitIsAnErrorForItsParent() {
    ScriptedModel model = ScriptedModel.calling("inner", "\"q\"").thenSays("sorry");
    Agent parent =
        ReActAgent.builder(model)
            .tools(endless().name("inner").maxSteps(2).build().asTool())
            .build();

    assertThatRun(parent.run("q")).answered("sorry");
    assertThat(lastText(model.requests().get(1))).contains("2 model calls");
  }

  @Test
  void cancellingInterruptsTheToolOfANestedAgent() throws Exception {
    Cancellation signal = new Cancellation();
    Agent router =
        RouterAgent.builder(ScriptedModel.saying("inner"))
            .branch(hanging().name("inner").description("d").build())
            .build();
    Future<Outcome> outcome = inBackground(() -> router.run(Task.of("q").withCancellation(signal)));

    await(entered);
    signal.cancel();

    assertThatRun(outcome.get()).ended(Status.CANCELLED);
    assertThat(outcome.get().events(Event.ToolEnded.class)).hasSize(1);
    assertThat(outcome.get().events(Event.RunEnded.class)).hasSize(1);
    await(interrupted);
  }

  @Test
  void anInterruptCancelsTheModelCallAndStaysSet() throws Exception {
    CountDownLatch cancelled = new CountDownLatch(1);
    Thread caller = Thread.currentThread();
    ChatModel model =
        (request, call) -> {
          call.cancellation().onCancel(cancelled::countDown);
          caller.interrupt();
          return ChatReply.of(Message.assistant(hang(entered, interrupted)), Usage.NONE);
        };

    Outcome outcome = ReActAgent.builder(model).build().run("q");

    assertThat(Thread.interrupted()).isTrue();
    assertThatRun(outcome).ended(Status.CANCELLED);
    await(cancelled);
  }

  @Test
  void blankInputAndAnEarlierCancellationAskNoModel() {
    Cancellation signal = new Cancellation();
    signal.cancel();

    assertThatRun(endless().build().run(" \n")).ended(Status.BLANK_INPUT).askedModel(0);
    assertThatRun(endless().build().run(Task.of("q").withCancellation(signal)))
        .ended(Status.CANCELLED)
        .askedModel(0);
  }

  @Test
  void aConsumerThatThrowsCancelsTheRun() {
    Task task =
        Task.of("q")
            .withAnswerStream(
                piece -> {
                  throw new IllegalStateException("client left");
                });

    assertThatRun(
            ReActAgent.builder(ScriptedModel.saying("Final Answer: a long one")).build().run(task))
        .ended(Status.CANCELLED, "client left");
  }

  @Test
  void theSameCallIsPointedOutAndThenStopped() {
    ScriptedModel model = ScriptedModel.answering(request -> Message.assistant("", calls("now")));

    assertThatRun(ReActAgent.builder(model).tools(shop.tools).build().run("q"))
        .ended(Status.REPEATED_CALL, "now")
        .askedModel(3);
    assertThat(lastText(model.requests().get(2))).contains("made this call before");
    assertThatRun(
            ReActAgent.builder(model)
                .tools(shop.tools)
                .allowRepeats("now")
                .maxSteps(9)
                .build()
                .run("q"))
        .ended(Status.STEP_LIMIT);
  }

  @Test
  void repeatsBetweenProgressOrWithinATurnAreNoCircle() {
    ScriptedModel model = ScriptedModel.saying().thenCalls(calls("now", "now", "now"));
    for (int i = 0; i < 3; i++) {
      model.thenCalls("order", "" + i).thenCalls("now", "{}");
    }

    assertThatRun(ReActAgent.builder(model.thenSays("done")).tools(shop.tools).build().run("q"))
        .answered("done");
  }

  @Test
  void aLongResultIsCutInThePromptAndWholeElsewhere() {
    ScriptedModel model =
        ScriptedModel.calling("echo", "\"0123456789\"").thenCalls("echo", "\"\"").thenSays("done");

    Outcome outcome =
        ReActAgent.builder(model).tools(shop.tools).maxResultChars(4).build().run("q");

    assertThat(lastText(model.requests().get(1))).isEqualTo("0123\n(cut: 6 more characters)");
    assertThat(lastText(model.requests().get(2))).isEqualTo("(empty)");
    assertThat(outcome.events(Event.ToolEnded.class).get(0).result().text())
        .isEqualTo("0123456789");
  }

  @Test
  void failuresOfModelsAndLoopsAreOutcomes() {
    Outcome noKey =
        ReActAgent.builder(
                ScriptedModel.saying().thenFails(ModelException.Kind.KEY, "Set the key."))
            .build()
            .run("q");
    Agent buggy = Agent.builder(ScriptedModel.saying(), run -> run.input().substring(9)).build();

    assertThatRun(noKey).ended(Status.MODEL_FAILED, "Set the key.");
    assertThat(noKey.cause()).containsInstanceOf(ModelException.class);
    assertThatRun(buggy.run("q")).ended(Status.CRASHED, "IndexOutOfBounds");
  }
}
