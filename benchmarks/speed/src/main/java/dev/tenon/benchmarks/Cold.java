package dev.tenon.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.tenon.benchmarks.contenders.ColdStart;
import dev.tenon.benchmarks.contenders.Entrant;
import dev.tenon.benchmarks.stub.Adding;
import dev.tenon.benchmarks.stub.ScriptedServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Times whole JVMs, in turns, so that a busy moment falls on every contender alike. */
final class Cold {
  private Cold() {}

  static void measure(Bench bench, Report report) throws IOException, InterruptedException {
    report.race("A new JVM");
    race(bench, report, "cold_tools", List.of(), "6912", 11);
    try (ScriptedServer server = new ScriptedServer(new Adding())) {
      race(bench, report, "cold_run", List.of(server.url()), Adding.DONE, 5);
    }
  }

  private static void race(
      Bench bench, Report report, String key, List<String> more, String result, int rounds)
      throws IOException, InterruptedException {
    List<Double> idle = new ArrayList<>();
    Map<Entrant, List<Double>> times = new EnumMap<>(Entrant.class);
    for (int round = 0; round < rounds; round++) {
      idle.add(millis(bench, Entrant.TENON, List.of(), ""));
      for (Entrant entrant : Entrant.values()) {
        List<String> arguments = Stream.concat(Stream.of(entrant.name()), more.stream()).toList();
        times
            .computeIfAbsent(entrant, unused -> new ArrayList<>())
            .add(millis(bench, entrant, arguments, "50\n" + result));
      }
    }
    Function<Entrant, Double> whole = entrant -> Report.median(requireNonNull(times.get(entrant)));
    report.keep(
        key,
        report.costs(
            key + ", ms over an empty main", whole.andThen(time -> time - Report.median(idle))));
    report.costs("with the JVM's own start", whole);
  }

  private static double millis(
      Bench bench, Entrant entrant, List<String> arguments, String expected)
      throws IOException, InterruptedException {
    List<String> command = bench.java(entrant, "");
    command.add(ColdStart.class.getName());
    command.addAll(arguments);
    long start = System.nanoTime();
    String output = bench.output(command);
    double millis = Report.millisSince(start);
    if (!output.equals(expected)) {
      throw new IllegalStateException(entrant.title() + " printed " + output);
    }
    return millis;
  }
}
