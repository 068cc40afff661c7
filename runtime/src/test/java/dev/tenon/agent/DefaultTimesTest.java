package dev.tenon.agent;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.internal.run.LocalHost;
import dev.tenon.agent.spi.Host;
import dev.tenon.agent.spi.HostingEngine;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default limits on time, on a clock that moves only when a test says that time passes. */
class DefaultTimesTest {
  private record Timer(Instant due, Cancellation unless, Runnable action) {}

  private final List<Timer> timers = new CopyOnWriteArrayList<>();
  private volatile Instant now = Instant.EPOCH;

  private final Host host =
      (Host)
          Proxy.newProxyInstance(
              Host.class.getClassLoader(),
              new Class<?>[] {Host.class},
              (proxy, method, given) ->
                  switch (method.getName()) {
                    case "instant" -> now;
                    case "after" ->
                        timers.add(
                            new Timer(
                                now.plus((Duration) given[0]),
                                (Cancellation) given[1],
                                (Runnable) given[2]));
                    default -> method.invoke(LocalHost.INSTANCE, given);
                  });

  private void pass(Duration time) {
    Instant end = now.plus(time);
    while (true) {
      Optional<Timer> next =
          timers.stream()
              .filter(timer -> !timer.unless.isCancelled() && !timer.due.isAfter(end))
              .min(Comparator.comparing(Timer::due));
      now = next.map(Timer::due).orElse(end);
      if (next.isEmpty()) {
        return;
      }
      timers.remove(next.get());
      next.get().action.run();
    }
  }

  private ToolFunction taking(int minutes) {
    return (arguments, context) -> {
      pass(Duration.ofMinutes(minutes));
      return ToolResult.ofText("ok");
    };
  }

  /** Calls each tool in turn, and answers with the last result. */
  private static Agent.Builder calling(Toolset tools) {
    Loop loop =
        run -> {
          String last = "";
          for (ToolSpec tool : run.tools()) {
            String arguments = tool.tag(Agent.class).isPresent() ? "\"q\"" : "{}";
            last = run.callAll(List.of(ToolCall.of(tool.name(), arguments))).get(0).text();
          }
          return last;
        };
    return Agent.builder(
            (request, call) -> {
              throw new AssertionError("No model is needed");
            },
            loop)
        .tools(tools);
  }

  private static Agent.Builder calling(ToolSpec.Builder spec, ToolFunction body) {
    return calling(Toolset.of(spec.build(), body));
  }

  private static ToolSpec.Builder read() {
    return ToolSpec.builder("read").readOnly(true);
  }

  private Outcome run(Agent.Builder agent) {
    return HostingEngine.get().on(host).run(agent.build(), Task.of("q"));
  }

  @Test
  void aToolHasTenMinutesAndARunAnHour() {
    assertThat(run(calling(read(), taking(9))).text()).isEqualTo("ok");
    assertThat(run(calling(read(), taking(10))).text())
        .contains("600 s", "toolTimeout", "tool_timeout");
    assertThat(run(calling(read().timeout(Duration.ofHours(2)), taking(59))).text())
        .isEqualTo("ok");
    assertThat(run(calling(read(), taking(60)).noToolTimeout()).toString())
        .contains("TIME_LIMIT", "3600 s", "timeLimit", "time_limit");
  }

  @Test
  void whatIsLiftedIsLiftedForNestedAgentsToo() {
    Agent inner = calling(read(), taking(600)).name("inner").build();

    assertThat(run(calling(inner.asTool()).noTimeLimit().noToolTimeout()).text()).isEqualTo("ok");
  }

  @Test
  void aToolThatIsOrRunsAnAgentIsNotTimed() {
    Agent inner =
        calling(
                Toolset.join(
                    Toolset.of(read().build(), taking(9)),
                    Toolset.of(read().name("more").build(), taking(9))))
            .name("inner")
            .build();
    ToolFunction running =
        (arguments, context) ->
            ToolResult.ofText(inner.run(Task.of("q").withContext(context)).text());

    assertThat(run(calling(inner.asTool())).text()).isEqualTo("ok");
    assertThat(run(calling(read(), running)).text()).isEqualTo("ok");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aHungToolIsLeftBehindEvenIfItIgnoresTheInterrupt(boolean readOnly) throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    CompletableFuture<ToolResult> never = new CompletableFuture<>();
    Toolset tools =
        Toolset.join(
            Toolset.of(
                ToolSpec.builder("hang").readOnly(readOnly).build(),
                (arguments, context) -> {
                  entered.countDown();
                  return never.join();
                }),
            Toolset.of(read().build(), (arguments, context) -> ToolResult.ofText("next")));
    CompletableFuture<Outcome> outcome =
        CompletableFuture.supplyAsync(() -> run(calling(tools).maxConcurrentCalls(1)));

    assertThat(entered.await(30, SECONDS)).isTrue();
    pass(Duration.ofSeconds(601));

    assertThat(outcome.get(30, SECONDS).toString())
        .startsWith(readOnly ? "ANSWERED: next" : "EFFECT_UNKNOWN: hang timed out");
    assertThat(outcome.get().unknownEffects()).hasSize(readOnly ? 0 : 1);
    never.complete(ToolResult.done());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTimedToolStaysOnItsThread(boolean onCallerThread) {
    List<Thread> threads = new CopyOnWriteArrayList<>();
    Agent.Builder agent =
        calling(
                read(),
                (arguments, context) -> {
                  threads.add(Thread.currentThread());
                  return ToolResult.ofText("ok");
                })
            .toolInterceptor(
                chain -> {
                  threads.add(Thread.currentThread());
                  return chain.proceed();
                });

    assertThat(run(onCallerThread ? agent.toolsOnCallerThread() : agent).text()).isEqualTo("ok");
    assertThat(threads).hasSize(2).containsOnly(threads.get(0));
    assertThat(threads.get(0).equals(Thread.currentThread())).isEqualTo(onCallerThread);
  }

  @Test
  void aLateToolOnTheCallersThreadIsTriedAgainAndLeavesNoInterrupt() {
    AtomicInteger attempts = new AtomicInteger();
    ToolFunction slowOnce =
        (arguments, context) ->
            taking(attempts.incrementAndGet() == 1 ? 10 : 1).call(arguments, context);

    assertThat(run(calling(read(), slowOnce).toolsOnCallerThread().toolAttempts(2)).text())
        .isEqualTo("ok");
    assertThat(Thread.interrupted()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theTimeThatAnApproverTakesDoesNotCount(boolean declared) {
    ToolInterceptor asking =
        chain -> {
          if (!declared) {
            assertThat(chain.proceedIfApproved().awaitedApproval()).isPresent();
          }
          pass(Duration.ofHours(5));
          return chain.proceed("{}", chain.context().withApproval("pay", "{}"));
        };
    ToolSpec.Builder pay = ToolSpec.builder("pay").requiresApproval(declared);

    assertThat(run(calling(pay, taking(9)).toolInterceptor(asking)).text()).isEqualTo("ok");
    assertThat(run(calling(pay, taking(59)).toolInterceptor(asking).noToolTimeout()).text())
        .isEqualTo("ok");
    assertThat(run(calling(pay, taking(61)).toolInterceptor(asking).noToolTimeout()).status())
        .isEqualTo(Status.TIME_LIMIT);
  }
}
