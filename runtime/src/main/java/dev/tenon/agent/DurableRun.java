package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Starts and resumes runs that have a journal, which it holds for as long as the run works. */
final class DurableRun {
  private DurableRun() {}

  static Outcome start(Agent agent, Task task, Journal journal) {
    return holding(
        journal,
        writer -> {
          if (!writer.records().isEmpty()) {
            throw new JournalException(
                Kind.NOT_EMPTY, "The journal is not empty. Resume its run, or use a new one.");
          }
          Records records = new Records(writer, task.host());
          ObjectNode header = header(agent, task);
          records.append(header, false);
          return Runner.run(
              agent,
              apart(task),
              Placement.top(agent, new Recorder(records, Past.NOTHING, header)));
        });
  }

  static Outcome resume(Agent agent, Journal journal, UnaryOperator<Task> again) {
    return holding(
        journal,
        writer -> {
          Past past = Past.of(writer.records());
          Task task = taskOf(agent, past, again);
          Optional<Outcome> over = past.outcome().filter(Outcome::isFinal);
          if (over.isPresent()) {
            return over.get();
          }
          Recorder recorder = new Recorder(new Records(writer, task.host()), past, past.header());
          recorder.reviewHolds();
          // A loop must not go on, perhaps to make the same call anew, while an effect is in doubt.
          List<Hold> doubts =
              SavedRun.waitingIn(past).stream()
                  .filter(hold -> hold.reason() == Hold.Reason.EFFECT_UNKNOWN)
                  .toList();
          // A cancelled run begins nothing, and only needs to end.
          boolean cancelled = task.cancellation() != null && task.cancellation().isCancelled();
          if (!doubts.isEmpty() && !cancelled) {
            String names = Names.list(doubts.stream().map(hold -> hold.call().name()).toList());
            String reason = "A person must decide on " + names + ", which began and has no result.";
            return new Outcome(
                Status.WAITING,
                reason,
                null,
                Usage.NONE,
                past.events(),
                doubts.stream().map(Hold::call).toList());
          }
          return Runner.run(agent, apart(task), Placement.top(agent, recorder))
              .after(past.events());
        });
  }

  /** A run with a journal is part of no other, so it cannot know which approvals that has spent. */
  private static Task apart(Task task) {
    ToolContext context = task.context();
    return context.supervisor() instanceof SupervisedCall
        ? task.withContext(context.withoutApprovals())
        : task;
  }

  private static Outcome holding(Journal journal, Function<Journal.Writer, Outcome> work) {
    try (Journal.Writer writer = Journals.openSoon(journal)) {
      return work.apply(writer);
    } catch (JournalException e) {
      return new Outcome(
          Status.JOURNAL_FAILED, Texts.messageOf(e), e, Usage.NONE, List.of(), List.of());
    }
  }

  private static ObjectNode header(Agent agent, Task task) {
    ObjectNode header = Records.of("journal", agent.name()).put("format", Records.FORMAT);
    header.put("id", task.host().newRunId());
    header.put("filtered", task.toolFilter() != null).put("typed", task.answerType() != null);
    Carriers.user(agent).ifPresent(user -> header.put("user", user));
    if (!task.host().holdPrefix().isEmpty()) {
      header.put("holdPrefix", task.host().holdPrefix());
    }
    return header.setAll(ValueJson.task(task));
  }

  private static Task taskOf(Agent agent, Past past, UnaryOperator<Task> again) {
    JsonNode header = past.header();
    if (!header.path("path").asText().equals(agent.name())) {
      throw new JournalException(
          Kind.MISMATCH,
          "The journal is of the agent "
              + header.path("path").asText()
              + ", not of "
              + agent.name()
              + ".");
    }
    requireSameUser(header.path("user").asText(), Carriers.user(agent).orElse(""));
    Task stored = past.task();
    Task task = again.apply(stored);
    if (!task.input().equals(stored.input())) {
      throw new IllegalArgumentException(
          "A run is resumed with the task that it is handed, and not another");
    }
    if (header.path("filtered").asBoolean() && task.toolFilter() == null) {
      throw new JournalException(
          Kind.MISMATCH, "The run had a filter on its tools. Give it again to resume the run.");
    }
    if (header.path("typed").asBoolean() != (task.answerType() != null)) {
      throw new JournalException(
          Kind.MISMATCH,
          "A run is resumed with an answer type exactly if it was started with one.");
    }
    return task;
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
