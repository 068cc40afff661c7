package dev.tenon.temporal.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.internal.HostedAgents;
import dev.tenon.agent.internal.HostedRun;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;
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
import org.jspecify.annotations.Nullable;

/** The workflow: advances a run, and in between waits for people. */
public final class RunningAgent implements AgentWorkflow {
  private final HostedAgents agents;
  private final WorkflowEngine engine;
  private final Journal journal = Journal.inMemory();
  private final Cancellation cancellation = new Cancellation();
  private final Queue<Arrival> decisions = new ArrayDeque<>();
  private final Map<String, Verdict> verdicts = new HashMap<>();
  private boolean resting;
  private boolean over;

  /** A decision counts from when it came, however long the run is busy after that. */
  private record Arrival(Decision decision, Instant time) {}

  public RunningAgent(HostedAgents agents, Patience patience) {
    this.agents = agents;
    this.engine = new WorkflowEngine(patience);
  }

  @Override
  public String run(@Nullable JsonNode order) {
    engine.begin();
    HostedRun run = open(order);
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
    Workflow.newDetachedCancellationScope(() -> ended.set(finish(run))).run();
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
      decisions.add(new Arrival(decision, engine.now()));
    } else {
      settle(decision, Verdict.noSuchHold(decision.hold()));
    }
  }

  @Override
  public boolean rest() {
    engine.await(() -> over || (resting && decisions.isEmpty() && !cancellation.isCancelled()));
    return !over;
  }

  @Override
  public JsonNode waiting() {
    ArrayNode waiting = Json.array();
    for (Hold hold : saved().filter(run -> !over).map(SavedRun::waiting).orElse(List.of())) {
      waiting
          .addObject()
          .put("hold", hold.id())
          .put("reason", hold.reason().name())
          .put("call", Texts.shorten(hold.display(), 10_000));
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

  private HostedRun open(@Nullable JsonNode order) {
    try {
      if (Workflow.getInfo().getAttempt() > 1) {
        throw new IllegalArgumentException("A run is not retried, since that repeats its effects.");
      }
      String json = Json.write(requireNonNullElse(order, Json.object()));
      return agents.open(json, engine, journal, cancellation);
    } catch (RuntimeException e) {
      over = true;
      throw ApplicationFailure.newNonRetryableFailure(Texts.messageOf(e), BAD_TASK);
    }
  }

  private Outcome finish(HostedRun run) {
    Outcome outcome = run.advance();
    while (outcome.status() == Status.WAITING && !cancellation.isCancelled()) {
      awaitPerson(run);
      outcome = run.advance();
    }
    over = true;
    decisions.forEach(late -> settle(late.decision(), Verdict.TOO_LATE));
    engine.await(Workflow::isEveryHandlerFinished);
    return outcome;
  }

  /** Returns once a decision has been written, a request has expired, or the run is cancelled. */
  private void awaitPerson(HostedRun run) {
    Optional<Instant> expiry =
        run.saved().waiting().stream()
            .flatMap(hold -> hold.expires().stream())
            .min(Instant::compareTo);
    BooleanSupplier called = () -> !decisions.isEmpty() || cancellation.isCancelled();
    resting = true;
    while (!cancellation.isCancelled() && !takeDecisions(run)) {
      if (expiry.isEmpty()) {
        engine.await(called);
      } else if (!engine.await(Duration.between(engine.now(), expiry.get()), called)) {
        break;
      }
    }
    resting = false;
  }

  /** Whether any of them counted. */
  private boolean takeDecisions(HostedRun run) {
    boolean any = false;
    while (!decisions.isEmpty()) {
      Arrival next = decisions.remove();
      Verdict verdict = engine.asOf(next.time(), () -> next.decision().applyTo(run.saved()));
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
