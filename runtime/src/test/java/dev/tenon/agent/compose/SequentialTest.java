package dev.tenon.agent.compose;

import static dev.tenon.fixtures.Fixtures.await;
import static dev.tenon.fixtures.Fixtures.inBackground;
import static dev.tenon.fixtures.Fixtures.meet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import dev.tenon.annotations.Tool;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.Toolset;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Sequential calls on one instance never overlap, whoever makes them. */
@Timeout(60)
class SequentialTest {
  static final class Counter {
    static final AtomicInteger SHARED = new AtomicInteger();
    final AtomicInteger count = new AtomicInteger();
    final CompletableFuture<String> pending = new CompletableFuture<>();
    volatile Function<ToolContext, String> body = context -> "";

    @Tool(value = "Adds 1.", sequential = true)
    int add() throws InterruptedException {
      return slowlyAdd(count);
    }

    @Tool(value = "Adds 1 for all.", sequential = true)
    static int addShared() throws InterruptedException {
      return slowlyAdd(SHARED);
    }

    @Tool(value = "Does what the test says.", sequential = true)
    String work(ToolContext context) {
      return body.apply(context);
    }

    @Tool(value = "Ends later.", sequential = true)
    CompletableFuture<String> later(ToolContext context) {
      return CompletableFuture.supplyAsync(() -> body.apply(context));
    }

    @Tool(value = "Ends when the test says.", sequential = true, timeout = "200ms")
    CompletableFuture<String> slow() {
      return pending;
    }

    private static int slowlyAdd(AtomicInteger number) throws InterruptedException {
      int before = number.get();
      Thread.sleep(5);
      number.set(before + 1);
      return before + 1;
    }
  }

  private final Counter counter = new Counter();
  private final Toolset tools = toolsOf(counter);

  private static Toolset toolsOf(Counter counter) {
    return SequentialTest_CounterToolset.of(counter);
  }

  private static Agent calling(Toolset tools, String tool) {
    return Agent.builder(
            ScriptedModel.saying(), run -> run.await(run.startCall(ToolCall.of(tool, "{}"))).text())
        .tools(tools)
        .build();
  }

  private static <T> List<T> tenAtOnce(Callable<T> work) throws Exception {
    List<T> results = new ArrayList<>();
    for (Future<T> one : Stream.generate(() -> inBackground(work)).limit(10).toList()) {
      results.add(one.get());
    }
    return results;
  }

  private Toolset impatient() {
    return tools.mapSpecs(spec -> spec.toBuilder().timeout(Duration.ofMillis(1)).build());
  }

  @Test
  void tenRunsOverTenToolsetsOfOneInstanceCountToTen() throws Exception {
    assertThat(tenAtOnce(() -> calling(toolsOf(counter), "add").run("q").text())).contains("10");
    assertThat(counter.count).hasValue(10);
  }

  @Test
  void aStaticToolTakesTurnsWhicheverInstanceItComesWith() throws Exception {
    tenAtOnce(() -> toolsOf(new Counter()).call("addShared", ""));

    assertThat(Counter.SHARED).hasValue(10);
  }

  @Test
  void twoInstancesDoNotWaitForEachOther() throws Exception {
    CountDownLatch all = new CountDownLatch(10);

    List<String> results =
        tenAtOnce(
            () -> {
              Counter own = new Counter();
              own.body = context -> meet(all);
              return toolsOf(own).call("work", "").text();
            });

    assertThat(results).containsOnly("ok");
  }

  @Test
  void aToolMayRunAnAgentThatUsesItsInstance() throws Exception {
    counter.body = context -> calling(tools, "add").run("with no context").text();

    tenAtOnce(() -> calling(tools, "work").run("q"));

    assertThat(counter.count).hasValue(10);
  }

  @Test
  void callsThatAToolMakesFromOtherThreadsWithItsContextTakeTurnsAmongThemselves() {
    counter.body =
        context -> {
          try {
            return ""
                + tenAtOnce(() -> calling(tools, "add").run(Task.of("q").withContext(context)));
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        };

    assertThat(tools.call("later", "").isError()).isFalse();
    assertThat(counter.count).hasValue(10);
  }

  @Test
  void ofTwoCallsThatWouldWaitForEachOtherOneIsRefused() throws Exception {
    Counter other = new Counter();
    CountDownLatch both = new CountDownLatch(2);
    counter.body = context -> meet(both) + " " + toolsOf(other).call("add", "").text();
    other.body = context -> meet(both) + " " + tools.call("add", "").text();

    Future<ToolResult> first = inBackground(() -> tools.call("work", ""));
    ToolResult second = toolsOf(other).call("work", "");

    assertThat(List.of(first.get().text(), second.text()))
        .containsExactlyInAnyOrder(
            "ok 1",
            "ok add did not run: it and another sequential call would wait for each other.");
  }

  @Test
  void aWaitingCallCanBeInterruptedAndGivesUpOnOneThatHangs() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch released = new CountDownLatch(1);
    counter.body = context -> meet(entered) + await(released);
    Future<ToolResult> holder = inBackground(() -> tools.call("work", ""));
    await(entered);

    Thread.currentThread().interrupt();
    ToolResult interrupted = tools.call("add", "");
    assertThat(Thread.interrupted()).isTrue();
    ToolResult late = impatient().call("add", "");
    released.countDown();

    assertThat(interrupted.failure()).contains(Failure.REFUSED);
    assertThat(late.failure()).contains(Failure.REFUSED);
    assertThat(holder.get().isError()).isFalse();
    assertThat(tools.call("add", "").text()).isEqualTo("1");
  }

  @Test
  void aResultThatIsLateKeepsTheTurnUntilItComes() {
    assertThat(tools.call("slow", "").failure()).contains(Failure.TIMED_OUT);
    assertThat(impatient().call("add", "").failure()).contains(Failure.REFUSED);

    counter.pending.complete("at last");

    assertThat(tools.call("add", "").text()).isEqualTo("1");
  }

  @Test
  void anInstanceIsNotKeptAfterItsCalls() {
    WeakReference<Counter> used = usedOnce();

    for (int i = 0; i < 10 && !used.refersTo(null); i++) {
      System.gc();
    }

    assertThat(used.refersTo(null)).isTrue();
  }

  private static WeakReference<Counter> usedOnce() {
    Counter once = new Counter();
    assertThat(toolsOf(once).call("add", "").text()).isEqualTo("1");
    return new WeakReference<>(once);
  }
}
