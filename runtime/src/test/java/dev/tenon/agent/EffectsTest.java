package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.await;
import static dev.tenon.fixtures.Fixtures.calls;
import static dev.tenon.fixtures.Fixtures.hang;
import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.meet;
import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.fixtures.Fixtures.tool;
import static dev.tenon.fixtures.Fixtures.writing;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.fixtures.Shop;
import dev.tenon.model.Cancellation;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.RetryableException;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class EffectsTest {
  private final AtomicInteger attempts = new AtomicInteger();
  private final List<String> log = new CopyOnWriteArrayList<>();

  private Toolset logged(ToolSpec.Builder spec) {
    String name = spec.build().name();
    return tool(
        spec,
        () -> {
          log.add("+" + name);
          Thread.sleep(2);
          return "" + log.add("-" + name);
        });
  }

  private Toolset failing(ToolSpec.Builder spec, Exception thrown) {
    return tool(
        spec,
        () -> {
          attempts.incrementAndGet();
          throw thrown;
        });
  }

  private static ReActAgent.Builder calling(Toolset tools, String... names) {
    return ReActAgent.builder(ScriptedModel.saying().thenCalls(calls(names)).thenSays("done"))
        .tools(tools);
  }

  private static Toolset late(ToolSpec.Builder spec) {
    return tool(spec, () -> hang(new CountDownLatch(1), new CountDownLatch(1)));
  }

  @Test
  void inATurnOnlyReadOnlyNeighboursOverlap() {
    CountDownLatch met = new CountDownLatch(2);
    Toolset tools =
        Toolset.join(
            tool(reading("meet"), () -> meet(met)),
            logged(reading("r")),
            logged(writing("a")),
            logged(writing("b")));

    Outcome outcome = calling(tools, "meet", "meet", "r", "a", "b", "r").build().run("q");

    assertThat(outcome.events(Event.ToolEnded.class))
        .hasSize(6)
        .noneMatch(ended -> ended.result().isError());
    assertThat(log).containsExactly("+r", "-r", "+a", "-a", "+b", "-b", "+r", "-r");
  }

  @Test
  void aSequentialCallOverlapsWithNoEffectOfAnyNestedAgent() {
    Toolset tools = Toolset.join(logged(writing("alone").sequential(true)), logged(writing("w")));
    Loop burst =
        run ->
            ""
                + calls("w", "w", "alone", "w", "alone").stream()
                    .map(run::startCall)
                    .toList()
                    .stream()
                    .map(run::await)
                    .toList()
                    .size();
    Agent inner = Agent.builder(ScriptedModel.saying(), burst).tools(tools).build();

    ParallelAgent.builder().branch(inner).branch(inner).branch(inner).build().run("q").text();

    assertThat(log).hasSize(30);
    int running = 0;
    for (int i = 0; i < log.size(); i++) {
      if (log.get(i).equals("+alone")) {
        assertThat(running).isZero();
        assertThat(log.get(i + 1)).isEqualTo("-alone");
      }
      running += log.get(i).startsWith("+") ? 1 : -1;
    }
  }

  @Test
  void concurrencyIsBounded() {
    calling(logged(reading("r")), "r", "r", "r").maxConcurrentCalls(1).build().run("q");

    assertThat(log).containsExactly("+r", "-r", "+r", "-r", "+r", "-r");
  }

  static Stream<Arguments> retries() {
    return Stream.of(
        Arguments.of(reading("t"), new IOException("x"), 2),
        Arguments.of(writing("t").idempotent(true), new IOException("x"), 2),
        Arguments.of(writing("t"), new RetryableException("x"), 2),
        Arguments.of(writing("t"), new IOException("x"), 1));
  }

  @ParameterizedTest
  @MethodSource("retries")
  void onlyWhatIsSafeIsRetried(ToolSpec.Builder spec, Exception thrown, int expected) {
    assertThatRun(calling(failing(spec, thrown), "t").toolAttempts(2).build().run("q"))
        .answered("done")
        .calledInOrder("t");
    assertThat(attempts).hasValue(expected);
  }

  @Test
  void badArgumentsAreNotRetried() {
    ToolInterceptor counting =
        chain -> {
          attempts.incrementAndGet();
          return chain.proceed();
        };

    calling(new Shop().tools, "add").toolAttempts(3).toolInterceptor(counting).build().run("q");

    assertThat(attempts).hasValue(1);
  }

  @Test
  void aCountThatAppliesToNoToolDrawsAWarning() {
    assertThat(calling(logged(writing("w"))).toolAttempts(3).build().warnings())
        .singleElement()
        .asString()
        .contains("no tool");
    assertThat(calling(logged(reading("r"))).toolAttempts(3).build().warnings()).isEmpty();
  }

  @Test
  void aLateReadIsAnErrorForTheModel() {
    ScriptedModel model = ScriptedModel.calling("slow", "{}").thenSays("done");

    assertThatRun(
            ReActAgent.builder(model)
                .tools(late(reading("slow")))
                .toolTimeout(Duration.ofMillis(20))
                .build()
                .run("q"))
        .answered("done");
    assertThat(lastText(model.requests().get(1))).contains("20 ms");
  }

  @Test
  void aLateEffectStopsEveryModelAboveIt() {
    Agent inner =
        calling(late(writing("pay").timeout(Duration.ofMillis(20))), "pay").name("inner").build();
    Outcome outcome =
        ReActAgent.builder(ScriptedModel.calling("inner", "\"q\"").thenSays("again"))
            .tools(inner.asTool())
            .build()
            .run("q");

    assertThatRun(outcome).ended(Status.EFFECT_UNKNOWN, "pay timed out").askedModel(2);
    assertThat(outcome.unknownEffects()).extracting(ToolCall::name).containsExactly("pay");
  }

  @Test
  void anEffectThatANestedFailureInterruptsStopsTheParentToo() {
    CountDownLatch entered = new CountDownLatch(1);
    Toolset tools =
        Toolset.join(
            tool(writing("pay"), () -> hang(entered, new CountDownLatch(1))),
            tool(
                reading("fails"),
                () -> {
                  throw new IOException(await(entered));
                }));
    Agent inner =
        ReWooAgent.builder(ScriptedModel.saying(Fixtures.plan("pay", "fails")))
            .name("inner")
            .tools(tools)
            .build();
    Outcome outcome =
        ReActAgent.builder(ScriptedModel.calling("inner", "\"q\"").thenSays("again"))
            .tools(inner.asTool())
            .build()
            .run("q");

    assertThatRun(outcome).ended(Status.EFFECT_UNKNOWN, "pay").askedModel(2);
  }

  @Test
  void toolsCanRunOnTheCallersThreadInNestedAgentsAndWithTimeouts() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    Toolset tools =
        Toolset.join(
            tool(
                reading("where").timeout(Duration.ofMinutes(1)),
                () -> "" + threads.add(Thread.currentThread())),
            late(reading("slow").timeout(Duration.ofMillis(20))));
    Agent inner = calling(tools, "where", "slow", "where").name("inner").build();
    ScriptedModel model =
        ScriptedModel.calling("where", "{}").thenCalls("inner", "\"q\"").thenSays("done");

    assertThatRun(
            ReActAgent.builder(model)
                .tools(tools, inner.asTool())
                .toolsOnCallerThread()
                .build()
                .run("q"))
        .answered("done")
        .calledInAnyOrder("where", "inner", "where", "slow", "where");
    assertThat(threads).containsExactly(Thread.currentThread());
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void aFailureThatEndsTheRunKeepsTheRestOfItsTurnFromRunning() {
    Toolset tools =
        Toolset.join(failing(writing("debit"), new IOException("x")), logged(writing("ship")));

    assertThatRun(calling(tools, "debit", "ship").onToolError(OnToolError.FAIL).build().run("q"))
        .ended(Status.TOOL_FAILED)
        .calledInOrder("debit");
  }

  @Test
  void anEffectThatTheCallerInterruptsOnItsOwnThreadIsInDoubt() {
    Toolset pay =
        tool(
            writing("pay"),
            () -> {
              Thread.currentThread().interrupt();
              Thread.sleep(30_000);
              return "paid";
            });

    Outcome outcome = calling(pay, "pay").toolsOnCallerThread().build().run("q");

    assertThat(Thread.interrupted()).isTrue();
    assertThatRun(outcome).ended(Status.CANCELLED, "took effect: pay");
  }

  @Test
  void noCallTakesTheTurnOfAnEffectThatANestedStopLeftInDoubt() {
    Cancellation signal = new Cancellation();
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch queued = new CountDownLatch(1);
    CountDownLatch over = new CountDownLatch(1);
    Toolset pay = tool(writing("pay").sequential(true), () -> hang(entered, new CountDownLatch(1)));
    Loop slowToEnd =
        run -> {
          run.startCall(calls("pay").get(0));
          Fixtures.await(queued);
          signal.cancel();
          Thread.interrupted(); // So that only the stop itself can hold the next call back.
          return Fixtures.await(over);
        };
    Agent inner = Agent.builder(ScriptedModel.saying(), slowToEnd).tools(pay).build();
    Loop outer =
        run -> {
          run.fork(inner, Task.of("q").withCancellation(signal));
          Fixtures.await(entered);
          Step<Observation> next = run.startCall(calls("next").get(0));
          queued.countDown();
          return run.await(next).text();
        };

    Outcome outcome =
        Agent.builder(ScriptedModel.saying(), outer)
            .tools(logged(writing("next")))
            .build()
            .run("q");
    over.countDown();

    assertThatRun(outcome).ended(Status.EFFECT_UNKNOWN, "pay").neverCalled("next");
  }
}
