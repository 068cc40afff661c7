package dev.tenon.temporal;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.common.WorkflowExecutionHistory;
import io.temporal.testing.TestEnvironmentOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.testing.WorkflowReplayer;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Temporal's in-process test server, with workers of their own for each run. */
final class Cluster implements BeforeAllCallback, AfterAllCallback {
  // On a busy machine, loading the loops' classes can take longer than the default second.
  static final WorkerOptions PATIENT =
      WorkerOptions.newBuilder().setDefaultDeadlockDetectionTimeout(60_000).build();

  private final List<WorkerFactory> factories = new ArrayList<>();
  private TestWorkflowEnvironment server;

  @Override
  public void beforeAll(ExtensionContext context) {
    server =
        TestWorkflowEnvironment.newInstance(
            TestEnvironmentOptions.newBuilder().setUseTimeskipping(false).build());
  }

  @Override
  public void afterAll(ExtensionContext context) {
    factories.forEach(WorkerFactory::shutdownNow);
    server.close();
  }

  WorkflowClient client() {
    return server.getWorkflowClient();
  }

  TemporalRun start(Agent agent) {
    return start(TemporalAgents.builder(agent), Task.of("Refund my order"));
  }

  TemporalRun start(TemporalAgents.Builder agents, Task task) {
    return TemporalRun.start(client(), serve(agents), "desk", task);
  }

  /** Starts a worker on a new queue. */
  WorkflowOptions serve(TemporalAgents.Builder agents) {
    String queue = UUID.randomUUID().toString();
    WorkerFactory factory = WorkerFactory.newInstance(client());
    factories.add(factory);
    agents.build().registerWith(factory.newWorker(queue, PATIENT));
    factory.start();
    return WorkflowOptions.newBuilder().setTaskQueue(queue).build();
  }

  /** Has a worker with this agent rebuild the run from its history. */
  void replay(TemporalRun run, Agent agent) throws Exception {
    replay(client().fetchHistory(run.id()), agent);
  }

  void replay(WorkflowExecutionHistory history, Agent agent) throws Exception {
    Worker worker = WorkerFactory.newInstance(client()).newWorker("unused", PATIENT);
    TemporalAgents.builder(agent).build().registerWith(worker);
    WorkflowReplayer.replayWorkflowExecution(history, worker);
  }

  long scheduled(TemporalRun run, String activity) {
    return client().fetchHistory(run.id()).getEvents().stream()
        .map(event -> event.getActivityTaskScheduledEventAttributes().getActivityType().getName())
        .filter(activity::equals)
        .count();
  }
}
