// imports
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;

/** The worker in Main is only compiled too. */
class Examples {
  @CompiledOnly("It needs a Temporal server.")
  void aClient(WorkflowClient client) {
    // example 2
  }

  @CompiledOnly("It needs a Temporal server.")
  void aContext(Agent desk) {
    // example 3
  }
}
