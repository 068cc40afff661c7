package dev.tenon.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.benchmarks.contenders.Entrant;
import dev.tenon.benchmarks.stub.Adding;
import dev.tenon.benchmarks.stub.ScriptedServer;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** The measurements of a warm JVM, which JMH makes. */
final class Warm {
  private Warm() {}

  /**
   * The median of the iterations, which a moment's noise does not move.
   *
   * @param drift the first half's time over the second's: well above 1 if it was still warming up
   */
  private record Cost(double nanos, double bytes, double drift) {}

  static void dispatch(Bench bench, Report report) throws IOException, InterruptedException {
    report.race("A call, JSON in to text out");
    // On two cores, the peers go on getting quicker for some ten seconds.
    String effort = "-f 1 -wi 4 -w 3 -i 9 -r 500ms";
    Function<Entrant, Cost> flat = race(bench, "dispatchFlat", effort, 3);
    report.keep("dispatch_flat", report.costs("dispatch_flat, ns", flat.andThen(Cost::nanos)));
    report.costs("bytes allocated", flat.andThen(Cost::bytes));
    Function<Entrant, Cost> nested = race(bench, "dispatchNested", effort, 3);
    report.keep(
        "dispatch_nested", report.costs("dispatch_nested, ns", nested.andThen(Cost::nanos)));
    report.costs("bytes allocated", nested.andThen(Cost::bytes));
    report.keep(
        "dispatch_nested_over_by_hand",
        nested.apply(Entrant.TENON).nanos() / nested.apply(Entrant.BY_HAND).nanos());
  }

  static void step(Bench bench, Report report) throws IOException, InterruptedException {
    report.race("A step over loopback HTTP");
    // Whole HTTP clients take long to compile on two cores.
    Function<Entrant, Cost> step = race(bench, "stepHttp", "-f 1 -wi 9 -w 10 -i 10 -r 2", 1);
    report.keep(
        "step_http", report.costs("step_http, µs", step.andThen(cost -> cost.nanos() / 1e3)));
    report.keep(
        "step_http_allocation",
        report.costs("KB allocated", step.andThen(cost -> cost.bytes() / 1e3)));
    report.each("first half / second half", step.andThen(Cost::drift));
  }

  static void growth(Bench bench, Report report) throws IOException, InterruptedException {
    report.table("Growth", "ms", "ms at 10x", "Times the time", "Times the allocation");
    Map<String, String> kinds = new LinkedHashMap<>();
    kinds.put("tools", "100 tools: build an agent, and run 10 steps over HTTP");
    kinds.put("steps", "20 steps");
    kinds.put("journaledSteps", "100 steps over HTTP, with a journal");
    kinds.put("planWidth", "A plan 100 steps wide");
    kinds.put("argumentSize", "90 KB of arguments");
    kinds.put("concurrentRuns", "100 runs at once");
    kinds.put("bareThreads", "The same threads with no agent");
    for (Map.Entry<String, String> kind : kinds.entrySet()) {
      // A fork's times depend on which cores its threads meet on, so one fork is not enough.
      List<List<Cost>> rounds = new ArrayList<>();
      for (int round = 0; round < 5; round++) {
        rounds.add(
            jmh(bench, Entrant.TENON, "Growth." + kind.getKey(), "-f 1 -wi 3 -w 2 -i 5 -r 600ms"));
      }
      Cost usual = medianAt(0, rounds);
      Cost large = medianAt(1, rounds);
      report.row(
          kind.getValue(),
          usual.nanos() / 1e6,
          large.nanos() / 1e6,
          large.nanos() / usual.nanos(),
          large.bytes() / usual.bytes());
    }
  }

  private static Cost medianAt(int size, List<List<Cost>> rounds) {
    return rounds.stream()
        .map(round -> round.get(size))
        .sorted(Comparator.comparingDouble(Cost::nanos))
        .toList()
        .get(rounds.size() / 2);
  }

  /** Each contender's best round. They take turns, so a busy minute does not fall on one alone. */
  private static Function<Entrant, Cost> race(Bench bench, String method, String effort, int rounds)
      throws IOException, InterruptedException {
    Map<Entrant, Cost> costs = new EnumMap<>(Entrant.class);
    for (int round = 0; round < rounds; round++) {
      for (Entrant entrant : Entrant.values()) {
        Cost cost = jmh(bench, entrant, "Race." + method, effort + " -p entrant=" + entrant).get(0);
        costs.merge(entrant, cost, BinaryOperator.minBy(Comparator.comparingDouble(Cost::nanos)));
      }
    }
    return entrant -> requireNonNull(costs.get(entrant));
  }

  private static List<Cost> jmh(Bench bench, Entrant entrant, String name, String options)
      throws IOException, InterruptedException {
    Path results = bench.file("jmh-" + name + "-" + entrant + ".json");
    try (ScriptedServer server = new ScriptedServer(new Adding())) {
      List<String> command = bench.java(entrant, "jmh-core|jopt-simple|commons-math3");
      // Without this, JMH waits half a minute for an HTTP client's idle threads.
      command.add("-Djmh.shutdownTimeout=0");
      command.addAll(List.of("org.openjdk.jmh.Main", name + "$", "-p", "url=" + server.url()));
      command.addAll(
          List.of((options + " -bm avgt -tu ns -prof gc -foe true -rf json").split(" ", -1)));
      command.addAll(List.of("-rff", results.toString()));
      bench.output(command);
    }
    return Json.parse(Files.readString(results)).valueStream().map(Warm::cost).toList();
  }

  private static Cost cost(JsonNode result) {
    List<Double> nanos = iterations(result.path("primaryMetric"));
    int half = nanos.size() / 2;
    return new Cost(
        Report.median(nanos),
        Report.median(iterations(result.path("secondaryMetrics").path("gc.alloc.rate.norm"))),
        Report.median(nanos.subList(0, half)) / Report.median(nanos.subList(half, nanos.size())));
  }

  private static List<Double> iterations(JsonNode metric) {
    return metric
        .path("rawData")
        .valueStream()
        .flatMap(JsonNode::valueStream)
        .map(JsonNode::asDouble)
        .toList();
  }
}
