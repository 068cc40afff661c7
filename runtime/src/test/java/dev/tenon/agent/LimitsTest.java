package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.await;
import static dev.tenon.fixtures.Fixtures.calls;
import static dev.tenon.fixtures.Fixtures.hang;
import static dev.tenon.fixtures.Fixtures.inBackground;
import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.fixtures.Fixtures.tool;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.fixtures.Shop;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

  private Outcome working(String calls) {
    ScriptedModel model = ScriptedModel.saying();
    for (String call : calls.split(" ", -1)) {
      model.thenCalls(
          call.startsWith("open") || call.startsWith("find") ? "search" : "send", '"' + call + '"');
    }
    return ReActAgent.builder(model.thenSays("done")).tools(shop.tools).build().run("q");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "open save edit open save",
        "open save find open save",
        "open save edit open save open",
        "open save close edit1 open save close edit2 open save close"
      })
  void workBetweenRepeatsIsProgress(String calls) {
    assertThatRun(working(calls)).answered("done");
  }

  @Test
  void aCallAfterANewEffectIsNotCalledARepeat() {
    List<Event.ModelStarted> asked =
        working("open save edit open save").events(Event.ModelStarted.class);

    assertThat(asked.get(5).request().toString()).doesNotContain("made this call before");
  }

  @ParameterizedTest
  @CsvSource({
    "pay pay pay pay, 3",
    "pay mail pay mail pay, 4",
    "open find open find open find, 5",
    "open save edit open save edit open, 6",
    "open save edit open save open save open, 7"
  })
  void aCircleStillEnds(String calls, int made) {
    assertThatRun(working(calls)).ended(Status.REPEATED_CALL).askedModel(made);
  }

  @Test
  void tokensHaveADefaultLimitThatTheOutermostAgentCanLift() {
    ReActAgent.Builder inner =
        endless()
            .name("inner")
            .maxSteps(8)
            .modelInterceptor(
                chain -> ChatReply.of(chain.proceed().message(), Usage.of(1_000_000, 0)));
    SequentialAgent.Builder outer = SequentialAgent.builder().then(inner.build());

    assertThatRun(outer.build().run("q"))
        .ended(Status.TOKEN_LIMIT, "5000000", "maxTotalTokens", "max_total_tokens")
        .askedModel(5);
    assertThatRun(outer.noTokenLimit().build().run("q")).ended(Status.STEP_LIMIT).askedModel(8);
  }

  @Test
  void aLongResultIsCutInThePromptAndWholeElsewhere() {
    ScriptedModel model =
        ScriptedModel.calling("echo", "\"0123456789\"").thenCalls("echo", "\"\"").thenSays("done");

    Outcome outcome =
        ReActAgent.builder(model).tools(shop.tools).maxResultChars(4).build().run("q");

    assertThat(lastText(model.requests().get(1)))
        .isEqualTo(
            "0123\n(cut: 6 more characters. To read on: read_result {\"id\":\"r1\",\"from\":4})");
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
