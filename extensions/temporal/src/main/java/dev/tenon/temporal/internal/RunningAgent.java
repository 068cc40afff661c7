package dev.tenon.temporal.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Engine;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.HostingEngine;
import dev.tenon.internal.Json;
import dev.tenon.internal.Pending;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolContext;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The workflow: advances a run, and in between waits for people. */
public final class RunningAgent implements AgentWorkflow {
  private final Roster agents;
  private final WorkflowHost host;
  private final Engine engine;
  private final Journal journal = Journal.inMemory();
  private final Cancellation cancellation = new Cancellation();
  private final Queue<Arrival> decisions = new ArrayDeque<>();
  private final Map<String, Verdict> verdicts = new HashMap<>();
  private boolean resting;
  private boolean over;

  /** A decision counts from when it came, however long the run is busy after that. */
  private record Arrival(Decision decision, Instant time) {}

  /**
   * What the workflow was started for. The function adds to the task what a journal cannot hold.
   */
  private record Request(Agent agent, Task task, UnaryOperator<Task> complete) {}

  public RunningAgent(Roster agents, ActivityPolicy policy) {
    this.agents = agents;
    this.host = new WorkflowHost(agents, policy);
    this.engine = HostingEngine.get().on(host);
  }

  @Override
  public String run(@Nullable JsonNode order) {
    host.begin();
    Request request = open(order);
    Promise<?> unused =
        CancellationScope.current()
            .getCancellationRequest()
            .thenApply(
                reason -> {
                  cancellation.cancel();
                  return reason;
                });
    // Detached, so that a cancelled run winds itself up and keeps its outcome.
    AtomicReference<Outcome> ended = new AtomicReference<>();
    Workflow.newDetachedCancellationScope(() -> ended.set(finish(request))).run();
    Outcome outcome = requireNonNull(ended.get());
    if (outcome.isAnswered()) {
      return outcome.text();
    }
    if (cancellation.isCancelled()) {
      throw new CanceledFailure(outcome.reason());
    }
    throw ApplicationFailure.newNonRetryableFailure(outcome.reason(), outcome.status().name());
  }

  @Override
  public void decide(@Nullable JsonNode json) {
    Decision decision = new Decision(requireNonNullElse(json, Json.object()));
    // Checked now, so that nobody approves a call that has not been shown yet.
    if (saved().stream()
        .flatMap(run -> run.holds().stream())
        .anyMatch(hold -> hold.id().equals(decision.hold()))) {
      decisions.add(new Arrival(decision, host.instant()));
    } else {
      settle(decision, Verdict.noSuchHold(decision.hold()));
    }
  }

  @Override
  public boolean rest() {
    host.await(() -> over || (resting && decisions.isEmpty() && !cancellation.isCancelled()));
    return !over;
  }

  @Override
  public JsonNode waiting() {
    ArrayNode waiting = Json.array();
    for (Hold hold : saved().filter(run -> !over).map(SavedRun::waiting).orElse(List.of())) {
      ObjectNode json =
          waiting
              .addObject()
              .put("hold", hold.id())
              .put("reason", hold.reason().name())
              .put("call", Texts.shorten(hold.display(), 10_000));
      hold.question().filter(Question::isForm).ifPresent(form -> json.put("schema", form.schema()));
      if (!hold.why().isEmpty()) {
        json.put("why", hold.why());
      }
    }
    return waiting;
  }

  @Override
  public @Nullable Verdict verdict(String decision) {
    return verdicts.get(decision);
  }

  @Override
  public String journal(int from) {
    String text = String.join("\n", journal.read());
    return text.substring(
        Math.min(from, text.length()), Math.min(from + PAGE_CHARS, text.length()));
  }

  private Request open(@Nullable JsonNode order) {
    try {
      if (Workflow.getInfo().getAttempt() > 1) {
        throw new IllegalArgumentException("A run is not retried, since that repeats its effects.");
      }
      JsonNode json = requireNonNullElse(order, Json.object());
      Task task = OrderJson.read(json);
      UnaryOperator<Task> requester = agents.requester(task.labels());
      host.workFor(task.labels());
      return new Request(
          agents.named(json.path("agent").asText()),
          task,
          stored -> requester.apply(stored).withCancellation(cancellation));
    } catch (RuntimeException e) {
      over = true;
      throw ApplicationFailure.newNonRetryableFailure(Texts.messageOf(e), BAD_TASK);
    }
  }

  private Outcome finish(Request request) {
    Task task = request.complete().apply(request.task()).withJournal(journal);
    Outcome outcome = engine.run(request.agent(), task);
    while (outcome.status() == Status.WAITING && !cancellation.isCancelled()) {
      awaitPerson(request.agent(), task.context());
      outcome = engine.resume(request.agent(), journal, request.complete());
    }
    over = true;
    decisions.forEach(late -> settle(late.decision(), Verdict.TOO_LATE));
    host.await(Workflow::isEveryHandlerFinished);
    return outcome;
  }

  /** Returns once a decision has been written, a request has expired, or the run is cancelled. */
  private void awaitPerson(Agent agent, ToolContext context) {
    Optional<Instant> expiry =
        engine.read(journal).waiting().stream()
            .flatMap(hold -> hold.expires().stream())
            .min(Instant::compareTo);
    BooleanSupplier called = () -> !decisions.isEmpty() || cancellation.isCancelled();
    resting = true;
    while (!cancellation.isCancelled() && !takeDecisions(agent, context)) {
      if (expiry.isEmpty()) {
        host.await(called);
      } else if (!host.await(Duration.between(host.instant(), expiry.get()), called)) {
        break;
      }
    }
    resting = false;
  }

  /** Whether any of them counted. */
  private boolean takeDecisions(Agent agent, ToolContext context) {
    // As in the check of a plan, a tool's reader then reads no clock, and so can be replayed.
    ToolContext timeless = context.with(Pending.class, Pending.ALLOWED);
    boolean any = false;
    while (!decisions.isEmpty()) {
      Arrival next = decisions.remove();
      Verdict verdict =
          host.asOf(
              next.time(),
              () -> next.decision().applyTo(engine.read(journal).checkedBy(agent, timeless)));
      settle(next.decision(), verdict);
      any |= verdict.refusal() == null;
    }
    return any;
  }

  private void settle(Decision decision, Verdict verdict) {
    verdicts.putIfAbsent(decision.id(), verdict);
    if (verdict.refusal() != null) {
      Workflow.getLogger(RunningAgent.class).warn("A decision was refused: {}", verdict.why());
    }
  }

  private Optional<SavedRun> saved() {
    return journal.read().isEmpty() ? Optional.empty() : Optional.of(SavedRun.read(journal));
  }
}
