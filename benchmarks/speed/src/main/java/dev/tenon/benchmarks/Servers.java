package dev.tenon.benchmarks;

import dev.tenon.benchmarks.stub.Planning;
import dev.tenon.benchmarks.stub.ScriptedServer;
import dev.tenon.internal.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * ReWOO behind {@code tenon serve} and {@code nat serve}, with one config and one scripted model.
 */
final class Servers {
  private static final int PLANS = 5;
  private static final Duration SLOW_WRITING = Duration.ofSeconds(2);
  private static final int CLIENTS = 16;
  private static final Duration LOAD = Duration.ofSeconds(10);

  private Servers() {}

  static Path toolSource(Bench bench) {
    return bench.project("benchmarks/speed/src/main/java/dev/tenon/benchmarks/work/Pauses.java");
  }

  static void measure(Bench bench, Report report) throws Exception {
    List<String> nat = List.of(installNat(bench).toString(), "serve");
    List<String> tenon =
        List.of(
            bench.project("tenon").toString(), "serve", "--tools", toolSource(bench).toString());
    List<String> early =
        Stream.concat(tenon.stream(), Stream.of("--override", "workflow.start_early", "true"))
            .toList();
    double critical =
        IntStream.rangeClosed(1, PLANS)
            .map(seed -> Planning.plan(seed).criticalMillis())
            .average()
            .orElseThrow();
    report.table(
        "ReWOO through serve", "A plan, ms", "A plan written in 2 s, ms", "Requests a second");
    report.row("The critical path", critical, "", "");
    try (ScriptedServer model = new ScriptedServer(new Planning())) {
      measure("NeMo Agent Toolkit", WorkflowServer.start(bench, nat, model.url()), report);
      measure("Tenon", WorkflowServer.start(bench, tenon, model.url()), report);
      measure("Tenon, start_early", WorkflowServer.start(bench, early, model.url()), report);
    }
  }

  private static void measure(String title, WorkflowServer server, Report report) {
    try (server) {
      requestsPerSecond(server); // To warm up.
      report.row(
          title,
          meanMillis(server, Duration.ZERO),
          meanMillis(server, SLOW_WRITING),
          requestsPerSecond(server));
    }
  }

  private static double meanMillis(WorkflowServer server, Duration writing) {
    long start = System.nanoTime();
    IntStream.rangeClosed(1, PLANS).forEach(seed -> server.follow(seed, writing));
    return Report.millisSince(start) / PLANS;
  }

  private static double requestsPerSecond(WorkflowServer server) {
    long start = System.nanoTime();
    Supplier<Integer> client =
        () -> {
          int answered = 0;
          for (; Report.millisSince(start) < LOAD.toMillis(); answered++) {
            server.follow(Planning.TRIVIAL, Duration.ZERO);
          }
          return answered;
        };
    List<CompletableFuture<Integer>> clients =
        Stream.generate(() -> CompletableFuture.supplyAsync(client, Threads.workers()))
            .limit(CLIENTS)
            .toList();
    return clients.stream().mapToInt(CompletableFuture::join).sum()
        * 1e3
        / Report.millisSince(start);
  }

  private static Path installNat(Bench bench) throws IOException, InterruptedException {
    Path home = bench.file("nat");
    if (!Files.exists(home.resolve(".complete"))) {
      System.err.println("Installing the NeMo Agent Toolkit in " + home);
      bench.output(List.of("python3", "-m", "venv", "--clear", home.toString()));
      // From a copy, since pip builds in the folder that it is given.
      bench.output(
          List.of(
              "cp",
              "-R",
              bench.project("benchmarks/speed/nat").toString(),
              home.resolve("plugin").toString()));
      bench.output(
          List.of(
              home.resolve("bin/pip").toString(), "install", home.resolve("plugin").toString()));
      Files.createFile(home.resolve(".complete"));
    }
    return home.resolve("bin/nat");
  }
}
