package dev.tenon.benchmarks.jmh;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.benchmarks.contenders.Contender;
import dev.tenon.benchmarks.contenders.Entrant;
import dev.tenon.benchmarks.stub.Adding;
import dev.tenon.benchmarks.work.Orders;
import dev.tenon.benchmarks.work.Pauses;
import dev.tenon.benchmarks.work.PausesToolset;
import dev.tenon.benchmarks.work.Plan;
import dev.tenon.benchmarks.work.Sums;
import dev.tenon.benchmarks.work.SumsToolset;
import dev.tenon.internal.Threads;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.provider.Models;
import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Tenon at a usual size and at ten times that. Each use of Tenon checks its result. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Growth {
  @Param({"1", "10"})
  public int scale;

  @Param("")
  public String url;

  private Contender contender;
  private String largeOrder;
  private Agent stepper;
  private Agent adder;
  private Agent planner;
  private Plan plan;
  private Agent meeter;
  private Phaser meeting;

  @Setup
  public void build() throws ReflectiveOperationException {
    contender = Entrant.TENON.enter(100 * scale, Growth.class.getClassLoader());
    String lines = "{\"sku\":\"LAMP-1\",\"quantity\":1},".repeat(3000 * scale);
    largeOrder = Orders.NESTED.replace("\"lines\":[", "\"lines\":[" + lines);
    plan = Plan.wide(100 * scale);
    planner =
        ReWooAgent.builder(plan.scriptedModel()).tools(PausesToolset.of(new Pauses())).build();
    stepper = stepping(20 * scale, () -> {});
    ChatModel remote = Models.builder("openai-chat:scripted").baseUrl(url).apiKey("unused").build();
    adder =
        ReActAgent.builder(remote).tools(SumsToolset.of(new Sums())).maxSteps(100 * scale).build();
    meeting = new Phaser(100 * scale);
    meeter = stepping(1, meeting::arriveAndAwaitAdvance);
  }

  /** Builds an agent with 100 tools for each unit of scale, and makes one run over HTTP. */
  @Benchmark
  public void tools() {
    require(contender.agent(url).answer(Adding.TIMED).equals(Adding.DONE));
  }

  @Benchmark
  public void steps() {
    require(stepper.run("Go").isAnswered());
  }

  /** The journal is in memory, since a disk's even cost for each step would hide the growth. */
  @Benchmark
  public void journaledSteps() {
    Task task = Task.of(Adding.taking(100 * scale)).withJournal(Journal.inMemory());
    require(adder.run(task).text().equals(Adding.DONE));
  }

  @Benchmark
  public void planWidth() {
    require(planner.run("Go").text().equals(plan.answer()));
  }

  @Benchmark
  public void argumentSize() {
    require(contender.call("placeOrder", largeOrder).contains("\"items\":" + (3000 * scale + 15)));
  }

  /** All the runs are under way at once, since their model waits until the last has asked. */
  @Benchmark
  public void concurrentRuns() {
    List<CompletableFuture<Outcome>> runs =
        IntStream.range(0, 100 * scale)
            .mapToObj(i -> CompletableFuture.supplyAsync(() -> meeter.run("Go"), Threads.workers()))
            .toList();
    require(runs.stream().allMatch(run -> run.join().isAnswered()));
  }

  /**
   * What {@link #concurrentRuns} costs in threads alone: each hands its loop to another, and that
   * its read-only call.
   */
  @Benchmark
  public void bareThreads() {
    Runnable loop =
        () -> {
          meeting.arriveAndAwaitAdvance();
          start(() -> {}).join();
          meeting.arriveAndAwaitAdvance();
        };
    Runnable run = () -> start(loop).join();
    List<CompletableFuture<Void>> runs =
        Stream.generate(() -> start(run)).limit(100L * scale).toList();
    runs.forEach(CompletableFuture::join);
  }

  private static CompletableFuture<Void> start(Runnable task) {
    return CompletableFuture.runAsync(task, Threads.workers());
  }

  /** A ReAct agent on a scripted model that makes this many calls, one in each turn. */
  private static Agent stepping(int calls, Runnable beforeEachReply) {
    ChatModel model =
        (request, unused) -> {
          beforeEachReply.run();
          int made = request.messages().size() / 2;
          String arguments = "{\"step\":" + made + ",\"millis\":0,\"needs\":\"\"}";
          return ChatReply.of(
              made >= calls
                  ? Message.assistant("done")
                  : Message.assistant("", List.of(ToolCall.of("pause", arguments))),
              Usage.NONE);
        };
    return ReActAgent.builder(model)
        .tools(PausesToolset.of(new Pauses()))
        .maxSteps(calls + 1)
        .build();
  }

  private static void require(boolean right) {
    if (!right) {
      throw new IllegalStateException("The work had the wrong result");
    }
  }
}
