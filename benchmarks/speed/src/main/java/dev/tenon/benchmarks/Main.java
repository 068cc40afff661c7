package dev.tenon.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Names;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the parts that are named, or all of them. Start it with {@code benchmarks/run}. */
public final class Main {
  private Main() {}

  private interface Part {
    void measure(Bench bench, Report report) throws Exception;
  }

  public static void main(String[] args) throws Exception {
    Map<String, Part> parts = new LinkedHashMap<>();
    parts.put("dispatch", Warm::dispatch);
    parts.put("step", Warm::step);
    parts.put("cold", Cold::measure);
    parts.put("plans", (bench, report) -> PlanLatency.measure(report));
    parts.put("growth", Warm::growth);
    parts.put("costs", Costs::measure);
    parts.put("nat", Servers::measure);
    List<String> chosen = args.length == 0 ? List.copyOf(parts.keySet()) : List.of(args);
    for (String name : chosen) {
      if (!parts.containsKey(name)) {
        System.err.println("error: " + Names.unknown("part", name, parts.keySet()));
        System.exit(2);
      }
    }
    Bench bench = new Bench(Path.of("").toAbsolutePath());
    Report report = new Report(bench.file("results.json"));
    Agreement.check(bench);
    for (String name : chosen) {
      long start = System.nanoTime();
      requireNonNull(parts.get(name)).measure(bench, report);
      System.err.printf("%s took %.0f s.%n", name, Report.millisSince(start) / 1e3);
    }
  }
}
