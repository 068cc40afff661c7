package dev.tenon.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps a server under load and faults, and says whether what it holds stays flat. */
public final class Soak {
  private static final String INPUTS = "tests/src/test/resources/dev/tenon/tests/soak/";
  private static final int MILLIS_BETWEEN_REQUESTS = 200;
  private static final List<Trouble> STALLS =
      List.of(Trouble.STALLED_SENDER, Trouble.STALLED_READER, Trouble.STALLED_READER);
  private static final List<Trouble> OTHERS =
      List.of(Trouble.values()).stream().filter(trouble -> !STALLS.contains(trouble)).toList();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Random random = new Random(1);
  private final AtomicInteger requests = new AtomicInteger();
  private final AtomicInteger wrongReplies = new AtomicInteger();
  private final Map<Trouble, Integer> handled = new ConcurrentSkipListMap<>();
  private final Path folder;

  private Soak(Path folder) {
    this.folder = folder;
  }

  /** Takes the number of minutes and an empty folder. Run it in the project's root. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (!arguments[0].matches("[4-9]|[1-9]\\d{1,3}")) {
      System.err.println("A soak takes from 4 to 9999 minutes, not " + arguments[0] + ".");
      System.exit(2);
    }
    boolean passed = new Soak(Path.of(arguments[1])).run(Integer.parseInt(arguments[0]));
    System.out.println(passed ? "PASSED" : "FAILED. The log and heaps are in " + arguments[1]);
    System.exit(passed ? 0 : 1);
  }

  static void sleep(Duration time) {
    try {
      Thread.sleep(Math.max(0, time.toMillis()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean run(int minutes) throws InterruptedException {
    try (ScriptedFaults model = new ScriptedFaults(Executors.newCachedThreadPool())) {
      Process server = serve(model);
      Runtime.getRuntime().addShutdownHook(new Thread(server::destroyForcibly));
      String line = server.inputReader(UTF_8).readLine();
      if (line == null) {
        throw new IOException("The server did not start.");
      }
      List<Sample> samples =
          load(server, new Clients(URI.create(line.replace("Listening on ", ""))), minutes);
      threads.shutdown();
      boolean allReplied = threads.awaitTermination(2, MINUTES);
      Duration cpu = server.info().totalCpuDuration().orElse(Duration.ZERO);
      server.toHandle().destroy();
      boolean stopped = server.waitFor(1, MINUTES) && server.exitValue() == 0;
      System.out.printf(
          "%nAs documented: %s%nWrong replies: %s of %s. All replied: %s. Stopped cleanly: %s. The server's CPU: %d s.%n",
          handled, wrongReplies, requests, allReplied, stopped, cpu.toSeconds());
      return isFlat(samples)
          && allReplied
          && stopped
          && wrongReplies.get() == 0
          && handled.size() == Trouble.values().length;
    } catch (IOException e) {
      System.out.println(e);
      return false;
    }
  }

  private Process serve(ScriptedFaults model) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
                "./tenon",
                "serve",
                "--config_file=" + INPUTS + "config.yml",
                "--tools=" + INPUTS + "SoakTools.java",
                "--port=0",
                "--journals=" + folder.resolve("runs"),
                "--approval_timeout=20s",
                "--keep_finished=10s")
            .redirectError(folder.resolve("server.log").toFile());
    Map<String, String> environment = command.environment();
    environment.put("SOAK_MODEL_URL", model.url());
    environment.put("TENON_TOKEN", Clients.TOKEN);
    environment.put("TENON_APPROVER_TOKEN", Clients.APPROVER_TOKEN);
    environment.put("OTEL_SDK_DISABLED", "true");
    environment.putIfAbsent("JAVA_OPTS", "-Xmx512m -XX:+ExitOnOutOfMemoryError");
    return command.start();
  }

  /** Stalls begin with each minute, so the megabytes that they hold are gone when it is sampled. */
  private List<Sample> load(Process server, Clients clients, int minutes)
      throws IOException, InterruptedException {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    Future<?> unused =
        timer.scheduleWithFixedDelay(
            () -> start(clients, OTHERS.get(random.nextInt(OTHERS.size()))),
            0,
            MILLIS_BETWEEN_REQUESTS,
            MILLISECONDS);
    List<Sample> samples = new ArrayList<>();
    long began = System.nanoTime();
    for (int minute = 1; minute <= minutes; minute++) {
      STALLS.forEach(stall -> start(clients, stall));
      sleep(Duration.ofMinutes(minute).minusNanos(System.nanoTime() - began));
      Sample sample = Sample.of(server, folder, minute);
      samples.add(sample);
      System.out.printf("Minute %d, after %s requests: %s%n", minute, requests, sample);
    }
    timer.shutdown();
    timer.awaitTermination(1, MINUTES);
    return samples;
  }

  private void start(Clients clients, Trouble trouble) {
    int number = requests.incrementAndGet();
    threads.execute(
        () -> {
          try {
            clients.visit(trouble, number);
            handled.merge(trouble, 1, Integer::sum);
          } catch (IOException | InterruptedException | RuntimeException e) {
            if (wrongReplies.incrementAndGet() <= 20) {
              System.out.println(trouble.input(number) + ": " + e);
            }
          }
        });
  }

  private static boolean isFlat(List<Sample> samples) {
    List<Trend> trends = Trend.allIn(samples);
    for (Trend trend : trends) {
      System.out.printf(
          "%s: %s from %d to %d, where %d more are allowed%n",
          trend.isFlat() ? "Flat" : "GROWS",
          trend.measure(),
          trend.early(),
          trend.late(),
          trend.allowedGrowth());
    }
    return trends.stream().allMatch(Trend::isFlat);
  }
}
