package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.await;
import static dev.tenon.fixtures.Fixtures.calls;
import static dev.tenon.fixtures.Fixtures.hang;
import static dev.tenon.fixtures.Fixtures.inBackground;
import static dev.tenon.fixtures.Fixtures.meet;
import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.fixtures.Fixtures.tool;
import static dev.tenon.fixtures.Fixtures.writing;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A lone step runs on its loop's thread, and the caller is not held by it. */
class LoopThreadTest {
  private static final ChatRequest QUESTION = ChatRequest.of(Message.user("q"));

  private final CountDownLatch entered = new CountDownLatch(1);
  private final CompletableFuture<String> released = new CompletableFuture<>();

  @AfterEach
  void release() {
    released.complete("late");
  }

  private static ChatModel scripted(Supplier<String> reply) {
    return (request, call) -> ChatReply.of(Message.assistant(reply.get()), Usage.NONE);
  }

  private static String call(Run run, String tool) {
    return run.callAll(calls(tool)).get(0).text();
  }

  private String deafToInterrupts() {
    entered.countDown();
    return released.join();
  }

  @Test
  void theModelAndAToolWithEffectsShareTheLoopsThread() {
    List<Thread> threads = new CopyOnWriteArrayList<>();
    Supplier<String> noting = () -> String.valueOf(threads.add(Thread.currentThread()));
    Loop loop =
        run ->
            noting.get() + run.ask(QUESTION).text() + call(run, "pay") + run.ask(QUESTION).text();

    Outcome outcome =
        Agent.builder(scripted(noting), loop)
            .tools(tool(writing("pay"), noting::get))
            .build()
            .run("q");

    assertThat(outcome.isAnswered()).isTrue();
    assertThat(threads)
        .hasSize(4)
        .containsOnly(threads.get(0))
        .doesNotContain(Thread.currentThread());
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void aStopReturnsWhileTheLoopsThreadIsStuck(boolean inTool, boolean byInterrupt)
      throws Exception {
    CountDownLatch unwound = new CountDownLatch(1);
    List<String> wentOn = new CopyOnWriteArrayList<>();
    Loop loop =
        run -> {
          try {
            wentOn.add(inTool ? call(run, "pay") : run.ask(QUESTION).text());
            return "done";
          } finally {
            unwound.countDown();
          }
        };
    Agent agent =
        Agent.builder(scripted(this::deafToInterrupts), loop)
            .tools(tool(writing("pay"), this::deafToInterrupts))
            .build();
    Cancellation signal = new Cancellation();
    Thread caller = Thread.currentThread();
    Future<Boolean> stopper =
        inBackground(
            () -> {
              await(entered);
              Runnable stop = byInterrupt ? caller::interrupt : signal::cancel;
              stop.run();
              return true;
            });

    Outcome outcome = agent.run(Task.of("q").withCancellation(signal));

    assertThat(Thread.interrupted()).isEqualTo(byInterrupt);
    assertThat(stopper.get(30, SECONDS)).isTrue();
    assertThat(outcome.status()).isEqualTo(Status.CANCELLED);
    assertThat(outcome.unknownEffects()).hasSize(inTool ? 1 : 0);
    release();
    await(unwound);
    assertThat(wentOn).isEmpty();
  }

  @Test
  void theCallersInterruptReachesTheLoopsOwnCode() {
    CountDownLatch interrupted = new CountDownLatch(1);
    Thread caller = Thread.currentThread();
    Loop loop =
        run -> {
          caller.interrupt();
          return hang(entered, interrupted);
        };

    Outcome outcome = Agent.builder(scripted(() -> ""), loop).build().run("q");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(outcome.status()).isEqualTo(Status.CANCELLED);
    await(interrupted);
  }

  @Test
  void theLoopGoesOnAfterALoneReadThatIgnoresItsOwnTimeout() {
    Toolset tools = tool(reading("slow").timeout(Duration.ofMillis(1)), this::deafToInterrupts);
    Loop loop = run -> call(run, "slow") + " " + run.ask(QUESTION).text();

    assertThat(Agent.builder(scripted(() -> "next"), loop).tools(tools).build().run("q").text())
        .contains("slow did not end within")
        .endsWith("next");
  }

  @Test
  void anInterruptThatAStepLeavesReachesNoLaterOne() {
    Supplier<String> interrupting =
        () -> {
          boolean found = Thread.currentThread().isInterrupted();
          Thread.currentThread().interrupt();
          return found ? "stale " : "clear ";
        };
    Loop loop = run -> call(run, "pay") + run.ask(QUESTION).text() + call(run, "pay");
    Agent agent =
        Agent.builder(scripted(interrupting), loop)
            .tools(tool(writing("pay"), interrupting::get))
            .build();

    assertThat(agent.run("q").text()).startsWith("clear clear clear ");
  }

  @Test
  void callsThatWaitForTheirTurnStartWhileTheLoopAsks() {
    CountDownLatch both = new CountDownLatch(2);
    Toolset tools =
        Toolset.join(tool(writing("first"), () -> "ok"), tool(writing("second"), () -> meet(both)));
    Loop loop =
        run -> {
          calls("first", "second").forEach(run::startCall);
          return run.ask(QUESTION).text();
        };
    Agent agent =
        Agent.builder(scripted(() -> meet(both)), loop).tools(tools).maxConcurrentCalls(1).build();

    assertThat(agent.run("q").events())
        .filteredOn(Event.ModelEnded.class::isInstance)
        .allMatch(ended -> ((Event.ModelEnded) ended).reply().isPresent())
        .hasSize(1);
  }

  @Test
  void aCallGivesUpItsTurnBeforeTheNextLoneStep() {
    CountDownLatch asking = new CountDownLatch(1);
    CountDownLatch otherRan = new CountDownLatch(1);
    Callable<String> other =
        () -> {
          otherRan.countDown();
          return "ok";
        };
    Supplier<String> untilOtherRan =
        () -> {
          asking.countDown();
          return await(otherRan);
        };
    Agent asker =
        Agent.builder(scripted(untilOtherRan), run -> call(run, "look") + run.ask(QUESTION).text())
            .name("asker")
            .tools(tool(reading("look"), () -> "ok"))
            .build();
    Agent caller =
        Agent.builder(
                scripted(() -> await(asking)), run -> run.ask(QUESTION).text() + call(run, "pay"))
            .name("caller")
            .tools(tool(writing("pay"), other))
            .build();
    Loop both =
        run -> {
          Step<Outcome> first = run.fork(asker, Task.of("q"));
          Step<Outcome> second = run.fork(caller, Task.of("q"));
          return run.await(first).text() + run.await(second).text();
        };

    assertThat(
            Agent.builder(scripted(() -> ""), both).maxConcurrentCalls(1).build().run("q").text())
        .isEqualTo("okokokok");
  }

  @Test
  void eachStepGetsTheCallersStateFromACarrierThatOnlyClears() {
    ThreadLocal<String> tenant = new ThreadLocal<>();
    ThreadCarrier clearing =
        task -> {
          String carried = tenant.get();
          return () -> {
            tenant.set(carried);
            task.run();
            tenant.remove();
          };
        };
    Agent agent =
        Agent.builder(scripted(() -> ""), run -> call(run, "who") + call(run, "who"))
            .tools(tool(writing("who"), () -> String.valueOf(tenant.get())))
            .threadCarrier(clearing)
            .build();
    tenant.set("acme");

    assertThat(agent.run("q").text()).isEqualTo("acmeacme");
  }

  @Test
  void theLoopAndItsStepsHaveTheCallersContextClassLoader() {
    List<ClassLoader> seen = new CopyOnWriteArrayList<>();
    Supplier<String> noting =
        () -> String.valueOf(seen.add(Thread.currentThread().getContextClassLoader()));
    Loop loop = run -> noting.get() + run.ask(QUESTION).text() + call(run, "look");
    Agent agent =
        Agent.builder(scripted(noting), loop).tools(tool(reading("look"), noting::get)).build();
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    try {
      // More than once, so that a thread which was made for one caller works for another.
      for (int i = 0; i < 5; i++) {
        ClassLoader application = new ClassLoader(own) {};
        Thread.currentThread().setContextClassLoader(application);
        seen.clear();

        agent.run("q");

        assertThat(seen).containsExactly(application, application, application);
      }
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  @Test
  void aFilterThatAsksItsThreadWhoTheUserIsStillKeepsAnAgentOut() {
    ThreadLocal<Boolean> guest = ThreadLocal.withInitial(() -> false);
    Agent admin = Agent.builder(scripted(() -> ""), run -> "secret").name("admin").build();
    Agent agent = Agent.builder(scripted(() -> ""), run -> run.handOver(admin, "q")).build();
    guest.set(true);

    Outcome outcome = agent.run(Task.of("q").withToolFilter(spec -> !guest.get()));

    assertThat(outcome.status()).isEqualTo(Status.TOOL_FAILED);
    assertThat(outcome.reason()).contains("admin is left out");
  }

  @Test
  void anErrorInTheLoopIsThrownToTheCaller() {
    Error error = new AssertionError("broken");
    Loop loop =
        run -> {
          throw error;
        };

    assertThatThrownBy(() -> Agent.builder(scripted(() -> ""), loop).build().run("q"))
        .isSameAs(error);
  }
}
