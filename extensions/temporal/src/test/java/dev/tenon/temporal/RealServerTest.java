package dev.tenon.temporal;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.tool.ToolResult;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowServiceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Temporal server, and workers in processes of their own, on a scripted model. */
@Tag("wide")
class RealServerTest {
  @TempDir Path folder;

  private final Map<String, Process> processes = new LinkedHashMap<>();

  @AfterEach
  void endProcesses() throws InterruptedException {
    for (Process process : processes.values()) {
      process.destroyForcibly().waitFor();
    }
  }

  @Test
  void killingAWorkerInMidPlanLosesNothing() throws Exception {
    Files.createFile(folder.resolve("calls"));
    String address = startServer();
    startWorker(address, "A");
    startWorker(address, "B");
    WorkflowOptions options = WorkflowOptions.newBuilder().setTaskQueue("desk").build();
    TemporalRun run =
        TemporalRun.start(WorkerProcess.clientOf(address), options, "desk", Task.of("Refund"));

    until(() -> calls("slow").size() == 4);
    assertThat(calls("slow"))
        .extracting(line -> line.charAt(0))
        .containsExactlyInAnyOrder('A', 'A', 'B', 'B');
    // The victim is in the middle of a read, which is made again, and of an effect, which is not.
    String victim = calls("send slow").get(0).substring(0, 1);
    processes.remove(victim).destroyForcibly().waitFor();
    Files.createFile(folder.resolve("go"));

    assertThatRun(run.await()).ended(Status.WAITING);
    List<Hold> holds = run.waiting();
    assertThat(holds).extracting(Hold::reason).contains(Hold.Reason.EFFECT_UNKNOWN);
    assertThat(calls("price slow")).hasSize(4);

    // A worker that has never seen the run finishes it.
    processes.remove(victim.equals("A") ? "B" : "A").destroyForcibly().waitFor();
    startWorker(address, "C");
    // The server refuses a query while no worker polls.
    until(() -> !(catchThrowable(run::waiting) instanceof WorkflowServiceException));
    assertThat(run.waiting())
        .extracting(Hold::id, Hold::since)
        .isEqualTo(holds.stream().map(hold -> tuple(hold.id(), hold.since())).toList());
    while (run.await().status() == Status.WAITING) {
      Hold hold = run.waiting().get(0);
      if (hold.reason() == Hold.Reason.APPROVAL) {
        run.approve(hold.id(), "ada");
      } else {
        run.confirm(hold.id(), "ada", ToolResult.ofText("seen"));
      }
    }

    assertThatRun(run.await()).answered("done");
    assertThat(calls(""))
        .map(line -> line.substring(2))
        .filteredOn(line -> !line.startsWith("price"))
        .containsExactly(
            "model plans",
            "send first",
            "send slow d ok",
            "refund 19.90",
            "send last 19.90 19.90 seen ok",
            "model solves");
    assertThat(calls("price slow")).hasSize(4);
  }

  private String startServer() throws Exception {
    String temporal = System.getenv("TENON_TEMPORAL");
    assertThat(temporal).as("TENON_TEMPORAL, which .ci/run sets").isNotNull();
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    ProcessBuilder server =
        new ProcessBuilder(
            temporal,
            "server",
            "start-dev",
            "--headless",
            "--ip",
            "127.0.0.1",
            "--port",
            "" + port,
            "--dynamic-config-value",
            "frontend.enableServerVersionCheck=false");
    server.environment().put("TEMPORAL_VERSION_CHECK_DISABLED", "1");
    start("server", server);
    until(() -> read("server.log").contains("Temporal Server:"));
    String address = "127.0.0.1:" + port;
    WorkflowClient client = WorkerProcess.clientOf(address);
    until(() -> servesWorkflows(client));
    client.getWorkflowServiceStubs().shutdownNow();
    return address;
  }

  /** A server listens before it is ready, and "no such workflow" is its first sound answer. */
  private static boolean servesWorkflows(WorkflowClient client) {
    Throwable thrown = catchThrowable(() -> TemporalRun.of(client, "none"));
    return thrown instanceof WorkflowNotFoundException;
  }

  private void startWorker(String address, String name) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    start(
        name,
        new ProcessBuilder(
            java,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            WorkerProcess.class.getName(),
            address,
            name,
            folder.toString()));
  }

  private void start(String name, ProcessBuilder builder) throws IOException {
    builder.redirectErrorStream(true).redirectOutput(folder.resolve(name + ".log").toFile());
    processes.put(name, builder.start());
  }

  private void until(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      processes.forEach(
          (name, process) -> assertThat(process.isAlive()).as(() -> read(name + ".log")).isTrue());
      Thread.sleep(50);
    }
  }

  private List<String> calls(String part) {
    return read("calls").lines().filter(line -> line.contains(part)).toList();
  }

  private String read(String file) {
    try {
      return Files.readString(folder.resolve(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
