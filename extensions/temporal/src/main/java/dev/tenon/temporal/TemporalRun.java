package dev.tenon.temporal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.temporal.internal.AgentWorkflow;
import dev.tenon.temporal.internal.Decision;
import dev.tenon.temporal.internal.OrderJson;
import dev.tenon.temporal.internal.Verdict;
import dev.tenon.tool.Answer;
import dev.tenon.tool.ToolResult;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.client.WorkflowTargetOptions;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An agent's run on Temporal, seen from any client. All but starting and cancelling needs a worker
 * to answer. Temporal's own exceptions pass through.
 *
 * @see TemporalAgents
 */
public final class TemporalRun {
  private final WorkflowStub workflow;

  private TemporalRun(WorkflowClient client, WorkflowExecution execution) {
    // Pinned, so that a later run with the same id is not taken for this one.
    this.workflow =
        client.newUntypedWorkflowStub(
            WorkflowTargetOptions.newBuilder().setWorkflowExecution(execution).build());
  }

  /**
   * Starts a run, and returns at once.
   *
   * @param options with the task queue, and perhaps the workflow's id
   * @param agent the name of one of the workers' agents
   * @param task with an input, and perhaps labels, history, a conversation and a time for approvals
   * @throws IllegalArgumentException if the task holds more, or the options ask for retries
   */
  public static TemporalRun start(
      WorkflowClient client, WorkflowOptions options, String agent, Task task) {
    if (options.getRetryOptions() != null && options.getRetryOptions().getMaximumAttempts() != 1) {
      throw new IllegalArgumentException(
          "A run cannot have retry options: a second attempt would repeat its effects.");
    }
    JsonNode order = OrderJson.write(agent, task);
    WorkflowExecution started =
        client.newUntypedWorkflowStub(AgentWorkflow.TYPE, options).start(order);
    return new TemporalRun(client, started);
  }

  /**
   * The run with this workflow id that is the latest now.
   *
   * @throws WorkflowNotFoundException if there is none
   */
  public static TemporalRun of(WorkflowClient client, String id) {
    return new TemporalRun(client, client.newUntypedWorkflowStub(id).describe().getExecution());
  }

  /** The workflow's id. */
  public String id() {
    return requireNonNull(workflow.getExecution()).getWorkflowId();
  }

  /**
   * Waits until the run has ended, or can do no more until a person decides.
   *
   * @throws WorkflowFailedException if it ended with no outcome: it never began, or was terminated
   */
  public Outcome await() {
    while (awaitRest()) {
      // Empty if somebody has decided meanwhile, and the run is at work again.
      Optional<Outcome> outcome = SavedRun.read(journal()).outcome();
      if (outcome.isPresent()) {
        return outcome.get();
      }
    }
    try {
      workflow.getResult(String.class);
      return SavedRun.read(journal()).outcome().orElseThrow();
    } catch (WorkflowFailedException failed) {
      return outcomeOf(failed).orElseThrow(() -> failed);
    }
  }

  /** The calls that wait for a decision now. */
  public List<Hold> waiting() {
    Set<String> ids = new HashSet<>();
    workflow
        .query(AgentWorkflow.WAITING, JsonNode.class)
        .forEach(hold -> ids.add(hold.path("hold").asText()));
    return ids.isEmpty()
        ? List.of()
        : SavedRun.read(journal()).waiting().stream()
            .filter(hold -> ids.contains(hold.id()))
            .toList();
  }

  /**
   * Lets a call that has not run yet run, once, and returns when the run has taken that in.
   *
   * @throws JournalException if there is no such hold, or it has expired, been decided or is of
   *     another kind
   */
  public void approve(String holdId, String by) {
    decide(Decision.approve(holdId, by));
  }

  /**
   * Lets such a call run with this JSON object in place of all its arguments. If its tool refuses
   * them, this throws as {@link #approve(String, String)} does, and the call goes on waiting.
   */
  public void approve(String holdId, String by, String arguments) {
    decide(Decision.approve(holdId, by, arguments));
  }

  /** Replies to a call's question. An answer that does not fit is refused as a bad edit is. */
  public void answer(String holdId, String by, Answer answer) {
    decide(Decision.answer(holdId, by, answer));
  }

  /**
   * Lets a call whose effect is unknown run once more. It throws as {@link #approve(String,
   * String)} does.
   */
  public void runAgain(String holdId, String by) {
    decide(Decision.runAgain(holdId, by));
  }

  /**
   * Keeps the call from running, and tells the model why. It throws as {@link #approve(String,
   * String)} does.
   */
  public void deny(String holdId, String by, String reason) {
    decide(Decision.deny(holdId, by, reason));
  }

  /**
   * Says that a call whose effect was unknown did have it, and what the tool would have returned.
   * It throws as {@link #approve(String, String)} does.
   */
  public void confirm(String holdId, String by, ToolResult result) {
    decide(Decision.confirm(holdId, by, result));
  }

  /** Asks the run to stop. Calls that are under way are interrupted. */
  public void cancel() {
    workflow.cancel();
  }

  /** The run's journal, for reading only: for {@link SavedRun}, a trace, or replay in a test. */
  public Journal journal() {
    return new QueriedJournal(workflow);
  }

  /** True if the run now waits for a person, and false if it is over. */
  private boolean awaitRest() {
    try {
      return workflow.update(AgentWorkflow.REST, Boolean.class);
    } catch (WorkflowException e) {
      if (workflow.describe().getCloseTime() == null) {
        throw e;
      }
      return false;
    }
  }

  private Optional<Outcome> outcomeOf(WorkflowFailedException failed) {
    boolean ours =
        failed.getCause() instanceof CanceledFailure
            || (failed.getCause() instanceof ApplicationFailure failure
                && !failure.getType().equals(AgentWorkflow.BAD_TASK));
    return ours
        ? SavedRun.read(journal()).outcome().filter(end -> end.status() != Outcome.Status.WAITING)
        : Optional.empty();
  }

  private void decide(Decision decision) {
    try {
      workflow.signal(AgentWorkflow.DECIDE, decision.json());
    } catch (WorkflowNotFoundException e) {
      throw new JournalException(
          JournalException.Kind.ALREADY_DECIDED, "The run is over, or there is none.", e);
    }
    Verdict verdict = verdictOn(decision);
    for (boolean open = true; verdict == null && open; verdict = verdictOn(decision)) {
      open = awaitRest();
    }
    requireNonNullElse(verdict, Verdict.TOO_LATE).throwIfRefused();
  }

  private @Nullable Verdict verdictOn(Decision decision) {
    return workflow.query(AgentWorkflow.VERDICT, Verdict.class, decision.id());
  }
}
