// imports
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.worker.WorkerFactory;

class Examples {
  @CompiledOnly("It needs a Temporal server.")
  void aWorker(WorkflowClient client, Agent desk) {
    // example 1
  }

  @CompiledOnly("It needs a Temporal server.")
  void aClient(WorkflowClient client) {
    // example 2
  }
}
