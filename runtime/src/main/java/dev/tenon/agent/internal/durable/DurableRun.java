package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.internal.run.Runner;
import dev.tenon.agent.spi.Host;
import dev.tenon.internal.Json;
import dev.tenon.internal.Labels;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Starts and resumes runs that have a journal, which it holds for as long as the run works. */
public final class DurableRun {
  private DurableRun() {}

  public static Outcome start(Agent agent, Task task, Journal journal, Host host) {
    return holding(
        journal,
        writer -> {
          if (!writer.records().isEmpty()) {
            throw new JournalException(
                Kind.NOT_EMPTY, "The journal is not empty. Resume its run, or use a new one.");
          }
          RecordedRun past = new RecordedRun(header(agent, task, host), task);
          JournalRecorder recorder =
              new JournalRecorder(new Records(writer, host), past, /* resumed= */ false);
          if (agent.hooks().guardrails().input().isEmpty()) {
            recorder.begin(task);
          }
          return Runner.run(agent, task, host, recorder);
        });
  }

  public static Outcome resume(Agent agent, Journal journal, UnaryOperator<Task> again, Host host) {
    return holding(
        journal,
        writer -> {
          RecordedRun past = RecordedRun.of(writer.records());
          return Runner.passingMarks(
              taskOf(agent, past, again), task -> takeUp(agent, task, past, writer, host));
        });
  }

  private static Outcome takeUp(
      Agent agent, Task task, RecordedRun past, Journal.Writer writer, Host host) {
    Optional<Outcome> over = past.finalOutcome();
    if (over.isPresent()) {
      return over.get();
    }
    JournalRecorder recorder =
        new JournalRecorder(new Records(writer, host), past, /* resumed= */ true);
    recorder.reviewHolds();
    // A loop must not go on, perhaps to make the same call anew, while an effect is in doubt.
    List<ToolCall> doubts = past.heldInDoubt();
    // A cancelled run begins nothing, and only needs to end.
    boolean cancelled = task.cancellation().filter(Cancellation::isCancelled).isPresent();
    if (!doubts.isEmpty() && !cancelled) {
      String names = Names.list(doubts.stream().map(ToolCall::name).toList());
      String reason = "A person must decide on " + names + ", which began and has no result.";
      Usage used = past.paidUnder(past.agent()).stream().reduce(Usage.NONE, Usage::plus);
      return new Outcome(Status.WAITING, reason, null, used, past.events(), doubts);
    }
    return Runner.run(agent, task, host, recorder).after(past.events());
  }

  private static Outcome holding(Journal journal, Function<Journal.Writer, Outcome> work) {
    try (Journal.Writer writer = Records.openSoon(journal)) {
      return work.apply(writer);
    } catch (JournalException e) {
      return new Outcome(
          Status.JOURNAL_FAILED, Texts.messageOf(e), e, Usage.NONE, List.of(), List.of());
    }
  }

  private static ObjectNode header(Agent agent, Task task, Host host) {
    ObjectNode header = Records.of("journal", agent.name()).put("format", Records.FORMAT);
    header.put("id", host.newRunId());
    header
        .put("filtered", task.toolFilter().isPresent())
        .put("typed", task.answerType().isPresent());
    userOf(agent).ifPresent(user -> header.put("user", user));
    String holdPrefix = task.labels().getOrDefault(Labels.HOLD_PREFIX, host.holdPrefix());
    if (!holdPrefix.isEmpty()) {
      header.put("holdPrefix", holdPrefix);
    }
    return header;
  }

  private static Task taskOf(Agent agent, RecordedRun past, UnaryOperator<Task> again) {
    JsonNode header = past.header();
    if (!past.agent().equals(agent.name())) {
      throw new JournalException(
          Kind.MISMATCH,
          "The journal is of the agent " + past.agent() + ", not of " + agent.name() + ".");
    }
    requireSameUser(header.path("user").asText(), userOf(agent).orElse(""));
    Task stored = past.task();
    Task task = again.apply(stored);
    if (!task.input().equals(stored.input()) || !task.media().equals(stored.media())) {
      throw new IllegalArgumentException(
          "A run is resumed with the task that it is handed, and not another");
    }
    if (header.path("filtered").asBoolean() && task.toolFilter().isEmpty()) {
      throw new JournalException(
          Kind.MISMATCH, "The run had a filter on its tools. Give it again to resume the run.");
    }
    if (header.path("typed").asBoolean() != task.answerType().isPresent()) {
      throw new JournalException(
          Kind.MISMATCH,
          "A run is resumed with an answer type exactly if it was started with one.");
    }
    return task.withUntrustedSources(stored.untrustedSources());
  }

  /** Whom the current thread acts for, as far as the agent's carriers know. */
  private static Optional<String> userOf(Agent agent) {
    return agent.hooks().carriers().stream()
        .flatMap(carrier -> carrier.user().stream())
        .findFirst();
  }

  private static void requireSameUser(String then, String now) {
    if (!then.equals(now)) {
      throw new JournalException(
          Kind.MISMATCH,
          "The run was started as "
              + (then.isEmpty() ? "no user" : Json.quote(then))
              + ", and cannot be resumed as "
              + (now.isEmpty() ? "no user" : Json.quote(now))
              + ". Resume it in the requester's security context.");
    }
  }
}
