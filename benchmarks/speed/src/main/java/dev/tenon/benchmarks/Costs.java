package dev.tenon.benchmarks;

import dev.tenon.benchmarks.contenders.Entrant;
import dev.tenon.benchmarks.stub.ScriptedServer;
import dev.tenon.benchmarks.work.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** What Tenon costs before it runs: compiling, jars, and the launcher's start. */
final class Costs {
  private static final int ROUNDS = 5;

  private Costs() {}

  static void measure(Bench bench, Report report) throws Exception {
    report.table(
        "javac, in a new JVM",
        "The class alone, ms",
        "With its toolset's source, ms",
        "With the processor, ms");
    for (int tools : List.of(50, 1000)) {
      String name = "Tools" + tools;
      String source =
          bench.write("plain/" + name + ".java", Catalog.sourceForTenon(tools)).toString();
      double processed = compile(bench, source);
      String toolset = bench.file("compiled/catalog/" + name + "Toolset.java").toString();
      report.row(
          tools + " tools",
          compile(bench, "-proc:none", source),
          compile(bench, "-proc:none", source, toolset),
          processed);
    }
    report.table("Size", "Jars", "MB");
    for (Entrant entrant : List.of(Entrant.TENON, Entrant.LANGCHAIN4J, Entrant.SPRING_AI)) {
      List<Path> jars = bench.jars(entrant);
      report.row(
          entrant.title(),
          jars.size(),
          jars.stream().mapToLong(jar -> jar.toFile().length()).sum() / 1e6);
    }
    report.table("The warm launcher", "To its first model request, ms");
    report.row(
        "A sample's config",
        launch(bench, "--config_file", bench.project("samples/calculator/config.yml")));
    report.row(
        "A tool's source, compiled before", launch(bench, "--tools", Servers.toolSource(bench)));
  }

  private static double compile(Bench bench, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = bench.javac(bench.file("compiled"), List.of());
    command.addAll(List.of(arguments));
    List<Double> times = new ArrayList<>();
    for (int round = 0; round < 3; round++) {
      long start = System.nanoTime();
      bench.output(command);
      times.add(Report.millisSince(start));
    }
    return Report.median(times);
  }

  private static double launch(Bench bench, String flag, Path file) throws Exception {
    AtomicLong asked = new AtomicLong();
    List<Double> times = new ArrayList<>();
    try (ScriptedServer server =
        new ScriptedServer(
            (request, reply) -> {
              asked.compareAndSet(0, System.nanoTime());
              reply.say("Final Answer: done");
            })) {
      // The first round may build Tenon, and is left out.
      for (int round = 0; round <= ROUNDS; round++) {
        asked.set(0);
        long start = System.nanoTime();
        bench.output(
            List.of(
                "env",
                "OPENAI_BASE_URL=" + server.url(),
                "OPENAI_API_KEY=unused",
                bench.project("tenon").toString(),
                "run",
                flag,
                file.toString(),
                "--model",
                "compatible:scripted",
                "--input",
                "Hello"));
        times.add((asked.get() - start) / 1e6);
      }
    }
    return Report.median(times.subList(1, times.size()));
  }
}
