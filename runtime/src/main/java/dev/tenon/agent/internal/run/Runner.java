package dev.tenon.agent.internal.run;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Host;
import dev.tenon.agent.spi.Stop;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolContext;
import java.util.List;
import java.util.function.Function;

/**
 * Takes one task through one agent: opens the run, runs the loop, and closes it whatever happens.
 */
public final class Runner {
  private Runner() {}

  /** Does the run. If a tool's call starts it, marks on untrusted text pass in and out. */
  public static Outcome passingMarks(Task task, Function<Task, Outcome> run) {
    return task.context().supervisor() instanceof SupervisedCall call
        ? call.passMarks(task, run)
        : run.apply(task);
  }

  /** A run with no journal of its own. It is nested if the task's context came from a tool call. */
  public static Outcome run(Agent agent, Task task, Host host) {
    ToolContext context = task.context();
    if (context.supervisor() instanceof SupervisedCall call) {
      return run(agent, task, call.place(agent, context));
    }
    Outcome outcome = run(agent, task, Placement.top(agent, host, Recorder.NONE));
    context.find(Panel.class).ifPresent(guardrails -> guardrails.pay(outcome.usage()));
    return outcome;
  }

  /** A run with a journal is part of no other, so it cannot know which approvals that has spent. */
  public static Outcome run(Agent agent, Task task, Host host, Recorder recorder) {
    ToolContext context = task.context();
    Task apart =
        context.supervisor() instanceof SupervisedCall
            ? task.withContext(context.withoutApprovals())
            : task;
    return run(agent, apart, Placement.top(agent, host, recorder));
  }

  static Outcome run(Agent agent, Task task, Placement given) {
    Placement place = given.with(agent.hooks(), task);
    Scope scope;
    try {
      scope = Scope.open(place, agent, task);
    } catch (Stop parentStopped) {
      return new Outcome(
          Status.CANCELLED, parentStopped.reason(), null, Usage.NONE, List.of(), List.of());
    }
    try {
      watchForStops(scope, task);
      Task passed = InputGuard.screen(task, place, scope);
      return scope.spans().within(place.path(), () -> converse(agent, passed, place, scope));
    } catch (RuntimeException e) {
      return scope.close(Failures.ofRun(e, scope));
    } catch (Error e) {
      scope.close(Failures.ofRun(e, scope));
      throw e;
    }
  }

  private static Outcome converse(Agent agent, Task task, Placement place, Scope scope) {
    if (task.input().isBlank() && task.media().isEmpty() && agent.spec().model() != null) {
      throw new Stop(Status.BLANK_INPUT, "The input is blank.");
    }
    Budget.requirePrices(scope);
    Mailbox mailbox = new Mailbox(scope);
    try (Conversation conversation = Conversation.join(task, scope, mailbox)) {
      ActiveRun run = new ActiveRun(task, place, scope, mailbox, conversation.history());
      String answer;
      try {
        answer = LoopThread.run(task, scope, mailbox, run::answer);
      } catch (Exception e) {
        Stop stop = Failures.ofRun(e, scope);
        // A new guardrail may block a call before the loop has come to the others.
        if (stop.status().isFinal() && stop.status() != Status.BLOCKED) {
          mailbox.steps().requireRetraced();
        }
        Outcome failed = scope.close(scope.guardsAnswer() ? AnswerGuard.withoutQuotes(stop) : stop);
        // A run with a journal may yet be resumed, and its turn is stored then.
        boolean over =
            failed.status().isFinal()
                || (scope.host().resumesOnlyAfterWaits() && failed.status() != Status.WAITING);
        if (!scope.replay().steps().areKept() || over) {
          conversation.recordFailure(failed, run::anyAgentMayHaveHadEffect);
        }
        return failed;
      }
      conversation.record(run.answering().remembered(), answer);
      return scope.close(new Stop(Status.ANSWERED, answer));
    }
  }

  private static void watchForStops(Scope scope, Task task) {
    Cancellation signal = task.cancellation().orElse(null);
    if (signal != null) {
      Runnable cancel =
          () ->
              scope.stop(
                  new Stop(Status.CANCELLED, signal.reason().orElse("The run was cancelled.")));
      scope.cancellation().onCancel(signal.onCancel(cancel)::remove);
    }
    scope.timeLimit().start();
  }
}
