package dev.tenon.temporal;

import dev.tenon.agent.Agent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A worker in a JVM of its own. It notes each call in a file, and holds some until told. */
final class WorkerProcess {
  private WorkerProcess() {}

  /** Takes the server's address, a name for this worker, and the folder shared with the test. */
  public static void main(String[] args) {
    Path folder = Path.of(args[2]);
    Desk desk =
        new Desk(
            line -> {
              note(folder, args[1] + " " + line);
              while (line.contains("slow") && !Files.exists(folder.resolve("go"))) {
                LockSupport.parkNanos(20_000_000);
              }
            });
    Agent billing =
        desk.rewoo(
                "#E1 = send[first]",
                "#E2 = price[slow a #E1]",
                "#E3 = price[slow b #E1]",
                "#E4 = price[slow c #E1]",
                "#E5 = send[slow d #E1]",
                "#E6 = refund[#E2]",
                "#E7 = send[last #E3 #E4 #E5 #E6]")
            .name("billing")
            .description("Bills")
            .build();
    Agent router =
        RouterAgent.builder(ScriptedModel.answering(request -> Message.assistant("billing")))
            .name("desk")
            .branch(billing)
            .build();
    WorkerFactory factory = WorkerFactory.newInstance(clientOf(args[0]));
    // With room for two calls each, both workers must take a part of the four slow steps.
    WorkerOptions options =
        WorkerOptions.newBuilder(Cluster.PATIENT).setMaxConcurrentActivityExecutionSize(2).build();
    TemporalAgents.builder(router)
        .heartbeatTimeout(Duration.ofSeconds(10))
        .build()
        .registerWith(factory.newWorker("desk", options));
    factory.start();
  }

  static WorkflowClient clientOf(String address) {
    return WorkflowClient.newInstance(
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder().setTarget(address).build()));
  }

  private static void note(Path folder, String line) {
    try {
      Files.writeString(folder.resolve("calls"), line + "\n", StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
