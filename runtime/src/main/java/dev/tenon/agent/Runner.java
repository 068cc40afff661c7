package dev.tenon.agent;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Usage;
import java.util.List;

/**
 * Takes one task through one agent: opens the run, runs the loop, and closes it whatever happens.
 */
final class Runner {
  private Runner() {}

  static Outcome run(Agent agent, Task task, Placement given) {
    Settings settings = agent.settings();
    Placement place = given.with(settings.hooks(), task);
    Scope scope;
    try {
      scope = Scope.open(place, agent, task);
    } catch (Stop parentStopped) {
      return new Outcome(
          Status.CANCELLED, parentStopped.reason(), null, Usage.NONE, List.of(), List.of());
    }
    try {
      watchForStops(scope, task);
      return scope.spans().within(place.path(), () -> converse(agent, task, place, scope));
    } catch (RuntimeException e) {
      return scope.close(Stop.of(e, scope, place.hooks()));
    } catch (Error e) {
      scope.close(Stop.of(e, scope, place.hooks()));
      throw e;
    }
  }

  private static Outcome converse(Agent agent, Task task, Placement place, Scope scope) {
    if (task.input().isBlank() && agent.settings().model() != null) {
      throw new Stop(Status.BLANK_INPUT, "The input is blank.");
    }
    Mailbox mailbox = new Mailbox(scope, new StepKeeper(scope, place.recorder()));
    try (Conversation conversation = Conversation.join(agent.settings(), task, scope, mailbox)) {
      Run run =
          new Run(
              agent.settings(),
              task,
              place,
              scope,
              mailbox,
              conversation.history(place.recorder()));
      String answer;
      try {
        answer = run.deliver(requireNonNull(agent.loop().answer(run), "The loop returned null"));
      } catch (RuntimeException e) {
        Stop stop = Stop.of(e, scope, place.hooks());
        if (Outcome.isFinal(stop.status())) {
          mailbox.steps().requireRetraced();
        }
        Outcome failed = scope.close(stop);
        // A run with a journal may yet be resumed, and its turn is stored then.
        boolean over =
            failed.isFinal()
                || (scope.host().resumesOnlyAfterWaits() && failed.status() != Status.WAITING);
        if (place.recorder() == null || over) {
          conversation.recordFailure(failed, place.recorder(), run::mayHaveHadEffect);
        }
        return failed;
      }
      conversation.record(run.remembered(), answer, place.recorder());
      return scope.close(new Stop(Status.ANSWERED, answer));
    }
  }

  private static void watchForStops(Scope scope, Task task) {
    Cancellation signal = task.cancellation();
    if (signal != null) {
      Stop cancelled = new Stop(Status.CANCELLED, "The run was cancelled.");
      scope.cancellation().onCancel(signal.onCancel(() -> scope.stop(cancelled))::remove);
    }
    scope.timeLimit().start();
  }
}
