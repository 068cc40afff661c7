package dev.tenon.temporal;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.RetryableException;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.common.RetryOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.worker.WorkerFactory;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is tried again, and what is not. */
class EffectsTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Desk desk = new Desk(log::add);

  @Test
  void anIdempotentCallIsMadeAgainWithTheSameKey() {
    TemporalRun run = cluster.start(desk.react("close \"t\"").toolInterceptor(losing(1)).build());

    assertThat(run.await().isAnswered()).isTrue();
    assertThat(log).hasSize(2).containsOnly(log.get(0));
    assertThat(log.get(0)).matches("close .+:desk/close-1");
  }

  @Test
  void anotherEffectWaitsForAPersonWhileThePlanGoesOn() {
    Agent agent =
        desk.rewoo("#E1 = send[a]", "#E2 = price[o1]", "#E3 = price[#E2]", "#E4 = price[#E1]")
            .toolInterceptor(losing(1))
            .build();
    TemporalRun run = cluster.start(agent);

    assertThatRun(run.await()).ended(Status.WAITING);
    assertThat(log).containsExactlyInAnyOrder("model plans", "send a", "price o1", "price 19.90");
    Hold hold = run.waiting().get(0);
    assertThat(hold.reason()).isEqualTo(Hold.Reason.EFFECT_UNKNOWN);

    run.confirm(hold.id(), "ada", ToolResult.ofText("sent"));

    assertThatRun(run.await()).answered("done");
    assertThat(log).containsOnlyOnce("send a", "model plans", "price o1", "price sent");
  }

  @Test
  void anyClientCanConfirmWithText() {
    TemporalRun run = cluster.start(desk.react("send \"a\"").toolInterceptor(losing(1)).build());
    run.await();
    String hold = run.waiting().get(0).id();
    WorkflowStub plain = cluster.client().newUntypedWorkflowStub(run.id());

    plain.signal("decide", Map.of("hold", hold, "by", "ada", "decision", "confirm", "result", 7));
    plain.signal(
        "decide", Map.of("hold", hold, "by", "ada", "decision", "confirm", "result", "it left"));

    assertThat(plain.getResult(String.class)).isEqualTo("done: it left");
    assertThat(log).containsOnlyOnce("send a");
  }

  @Test
  void anApprovedCallThatIsLostRunsAgainOnlyIfAPersonSaysSo() {
    TemporalRun run = cluster.start(desk.react("refund 5").toolInterceptor(losing(1)).build());
    run.await();
    run.approve(run.waiting().get(0).id(), "ada");

    assertThatRun(run.await()).ended(Status.WAITING);
    assertThat(log).containsExactly("refund 5");

    String hold = run.waiting().get(0).id();
    assertThatThrownBy(() -> run.approve(hold, "ada"))
        .hasMessageContaining("may have had its effect");
    run.runAgain(hold, "ada");
    assertThatRun(run.await()).answered("done: ok");
    assertThat(log).containsExactly("refund 5", "refund 5");
  }

  @Test
  void anEffectThatTimesOutWaitsForAPerson() {
    Desk stuck = new Desk(line -> blockUntilInterrupted());
    TemporalRun run =
        cluster.start(stuck.react("send \"a\"").toolTimeout(Duration.ofMillis(50)).build());

    assertThatRun(run.await()).ended(Status.WAITING).askedModel(1);
    assertThat(run.waiting()).extracting(Hold::reason).containsExactly(Hold.Reason.EFFECT_UNKNOWN);
  }

  @Test
  void anEffectThatLosesItsConnectionWaitsForAPerson() {
    Desk cutOff =
        new Desk(
            line -> {
              log.add(line);
              throw new UncheckedIOException(new SocketTimeoutException("Read timed out"));
            });
    TemporalRun run = cluster.start(cutOff.react("send \"a\"", "send \"a\"").build());

    assertThatRun(run.await()).ended(Status.WAITING).askedModel(1);
    assertThat(run.waiting()).extracting(Hold::reason).containsExactly(Hold.Reason.EFFECT_UNKNOWN);
    assertThat(log).containsExactly("send a");
  }

  @Test
  void aConversationThatOutgrowsTheModelAndAPayloadCarriesOn() throws Exception {
    ConversationStore store = ConversationStore.inMemory();
    for (int chars : List.of(2_000_000, 5000, 10)) {
      store.append("c", List.of(Message.user("x".repeat(chars)), Message.assistant("a")));
    }
    ChatModel model =
        ScriptedModel.answering(
            request -> {
              if (request.toString().length() > 4000) {
                throw new ModelException(ModelException.Kind.CONTEXT_LENGTH, "Too long.");
              }
              return Message.assistant(request.messages().size() + " messages");
            });
    Agent agent = ReActAgent.builder(model).name("desk").conversations(store).build();
    TemporalRun run =
        cluster.start(TemporalAgents.builder(agent), Task.of("q").withConversation("c"));

    assertThatRun(run.await()).answered("4 messages");
    cluster.replay(run, agent);
  }

  @ParameterizedTest
  @CsvSource({"price, 2", "send, 1"})
  void aToolsOwnFailureIsRetriedAsWithoutTemporal(String tool, int attempts) {
    Desk failing =
        new Desk(
            line -> {
              log.add(line);
              throw new IllegalStateException("The line is down");
            });
    TemporalRun run = cluster.start(failing.react(tool + " \"a\"").toolAttempts(2).build());

    assertThat(run.await().text()).contains("The line is down");
    assertThat(log).hasSize(attempts);
  }

  @Test
  void thePauseBeforeAnAgentIsTriedAgainIsAWorkflowTimer() {

    Toolset inner =
        desk.react("price \"a\"")
            .name("inner")
            .build()
            .asTool()
            .withInterceptor(
                chain -> {
                  throw new RetryableException("Not yet");
                });

    TemporalRun run = cluster.start(desk.react("inner \"q\"").tools(inner).toolAttempts(2).build());

    assertThat(run.await().text()).contains("Not yet");
    assertThat(cluster.client().fetchHistory(run.id()).getEvents())
        .anyMatch(event -> event.hasTimerFiredEventAttributes());
  }

  @Test
  void aProviderThatIsDownIsAskedAgain() {
    ScriptedModel model =
        ScriptedModel.saying().thenFails(ModelException.Kind.UNAVAILABLE, "down").thenSays("hello");

    assertThatRun(cluster.start(chat(model)).await()).answered("hello");
  }

  @ParameterizedTest
  @CsvSource({"KEY, 1", "RATE, 2"})
  void aModelsFailureFailsTheWorkflowAndKeepsItsKind(ModelException.Kind kind, int attempts) {
    ScriptedModel model = ScriptedModel.saying().thenFails(kind, "No.").thenFails(kind, "No.");
    TemporalRun run = cluster.start(TemporalAgents.builder(chat(model)).attempts(2), Task.of("q"));

    Outcome outcome = run.await();

    assertThatRun(outcome).ended(Status.MODEL_FAILED, "No.");
    assertThat(outcome.events(Event.ModelEnded.class).get(0).failure().orElseThrow().kind())
        .isEqualTo(kind);
    assertThat(model.requests()).hasSize(attempts);
    assertThatThrownBy(
            () -> cluster.client().newUntypedWorkflowStub(run.id()).getResult(String.class))
        .isInstanceOf(WorkflowFailedException.class)
        .hasStackTraceContaining("MODEL_FAILED");
  }

  @Test
  void cancellingInterruptsACallAndNamesItsEffect() {
    CompletableFuture<Boolean> began = new CompletableFuture<>();
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    Desk stuck =
        new Desk(
            line -> {
              began.complete(true);
              blockUntilInterrupted();
              interrupted.complete(true);
            });
    TemporalAgents.Builder agents =
        TemporalAgents.builder(stuck.react("send \"a\"").build())
            .heartbeatTimeout(Duration.ofSeconds(8));
    TemporalRun run = cluster.start(agents, Task.of("q"));
    began.join();

    run.cancel();

    Outcome outcome = run.await();
    assertThatRun(outcome).ended(Status.CANCELLED);
    assertThat(outcome.unknownEffects()).extracting(ToolCall::name).containsExactly("send");
    assertThat(interrupted).succeedsWithin(Duration.ofMinutes(1));
  }

  @Test
  void theTimeLimitIsAWorkflowTimer() {
    Desk stuck = new Desk(line -> blockUntilInterrupted());
    TemporalRun run =
        cluster.start(stuck.react("price \"a\"").timeLimit(Duration.ofMillis(300)).build());

    assertThatRun(run.await()).ended(Status.TIME_LIMIT);
  }

  @Test
  void aWorkflowWithRetriesIsRefused() {
    WorkflowOptions options =
        WorkflowOptions.newBuilder()
            .setTaskQueue("q")
            .setRetryOptions(RetryOptions.getDefaultInstance())
            .build();

    assertThatThrownBy(() -> TemporalRun.start(cluster.client(), options, "desk", Task.of("q")))
        .hasMessageContaining("would repeat its effects");
  }

  @Test
  void anEffectThatTimesOutInAToolsOwnRunWaitsForAPerson() {
    Desk stuck = new Desk(line -> blockUntilInterrupted());
    Agent inner =
        stuck.react("send \"a\"").name("inner").toolTimeout(Duration.ofMillis(50)).build();
    Toolset whole = inner.asTool().mapSpecs(spec -> spec.toBuilder().sequential(true).build());
    TemporalRun run = cluster.start(desk.react("inner \"q\"").tools(whole).build());

    assertThatRun(run.await()).ended(Status.WAITING).askedModel(1);
    assertThat(run.waiting()).extracting(Hold::reason).containsExactly(Hold.Reason.EFFECT_UNKNOWN);
  }

  @Test
  void theCallsOfAToolsOwnRunKeepTheirKeys() {
    Agent inner = desk.react("close \"t\"").name("inner").build();
    Toolset delegate =
        Toolset.of(
                ToolSpec.builder("delegate").idempotent(true).build(),
                (arguments, context) ->
                    ToolResult.ofText(inner.run(Task.of("q").withContext(context)).text()))
            .withInterceptor(losing(1));
    TemporalRun run = cluster.start(desk.react("delegate {}").tools(delegate).build());

    assertThat(run.await().isAnswered()).isTrue();
    assertThat(log).hasSize(2).containsOnly(log.get(0));
  }

  @Test
  void eachRunOfACronWorkflowHasKeysOfItsOwn() throws InterruptedException {
    BlockingQueue<String> keys = new LinkedBlockingQueue<>();
    try (TestWorkflowEnvironment skipping = TestWorkflowEnvironment.newInstance()) {
      TemporalAgents.builder(new Desk(keys::add).react("close \"t\"").build())
          .build()
          .registerWith(skipping.newWorker("q", Cluster.PATIENT));
      skipping.start();
      WorkflowOptions hourly =
          WorkflowOptions.newBuilder().setTaskQueue("q").setCronSchedule("0 * * * *").build();
      TemporalRun.start(skipping.getWorkflowClient(), hourly, "desk", Task.of("q"));
      skipping.sleep(Duration.ofMinutes(150));

      assertThat(keys.take()).isNotEqualTo(keys.take());
    }
  }

  @Test
  void aRunThatIsCancelledWhileACallIsInDoubtNamesIt() {
    TemporalRun run = cluster.start(desk.react("send \"a\"").toolInterceptor(losing(1)).build());
    run.await();

    run.cancel();

    Outcome outcome = run.await();
    assertThatRun(outcome).ended(Status.CANCELLED);
    assertThat(outcome.unknownEffects()).extracting(ToolCall::name).containsExactly("send");
    assertThat(log).containsExactly("send a");
  }

  @Test
  void aRunThatFailsWhileACallIsInDoubtNamesIt() {
    CompletableFuture<Boolean> held = new CompletableFuture<>();
    Desk failing =
        new Desk(
            line -> {
              if (line.startsWith("price") && held.join()) {
                throw new IllegalStateException("The line is down");
              }
            });
    Agent agent =
        failing
            .rewoo("#E1 = send[a]", "#E2 = price[o1]")
            .toolInterceptor(losing(1))
            .listener(event -> completeIf(event instanceof Event.ToolEnded, held))
            .build();

    Outcome outcome = cluster.start(agent).await();

    assertThatRun(outcome).ended(Status.TOOL_FAILED);
    assertThat(outcome.unknownEffects()).extracting(ToolCall::name).containsExactly("send");
  }

  @Test
  void aWorkerThatIsShutDownInOrderLetsAnEffectEnd() {
    WorkerFactory factory = WorkerFactory.newInstance(cluster.client());
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    Desk slow =
        new Desk(
            line -> {
              factory.shutdown();
              // Long enough for a heartbeat, which learns of the shutdown.
              LockSupport.parkNanos(Duration.ofSeconds(2).toNanos());
              interrupted.complete(Thread.currentThread().isInterrupted());
            });
    TemporalAgents.builder(slow.react("send \"a\"").build())
        .heartbeatTimeout(Duration.ofSeconds(6))
        .build()
        .registerWith(factory.newWorker("leaving", Cluster.PATIENT));
    factory.start();
    WorkflowOptions options = WorkflowOptions.newBuilder().setTaskQueue("leaving").build();

    TemporalRun.start(cluster.client(), options, "desk", Task.of("q"));

    assertThat(interrupted.join()).isFalse();
  }

  private static void completeIf(boolean condition, CompletableFuture<Boolean> future) {
    if (condition) {
      future.complete(true);
    }
  }

  private static Agent chat(ChatModel model) {
    return ReActAgent.builder(model).name("desk").build();
  }

  /** Lets effects happen, and then has their worker shut down before it can report. */
  private static ToolInterceptor losing(int times) {
    AtomicInteger left = new AtomicInteger(times);
    return chain -> {
      ToolResult result = chain.proceed();
      if (!result.isError() && !chain.spec().readOnly() && left.getAndDecrement() > 0) {
        throw new InterruptedException();
      }
      return result;
    };
  }

  private static void blockUntilInterrupted() {
    while (!Thread.currentThread().isInterrupted()) {
      LockSupport.park();
    }
  }
}
