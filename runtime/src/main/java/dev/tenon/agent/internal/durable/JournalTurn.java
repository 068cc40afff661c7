package dev.tenon.agent.internal.durable;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.internal.run.FailedTurn;
import dev.tenon.agent.internal.run.Replay;
import dev.tenon.agent.internal.run.Scope;
import dev.tenon.agent.spi.Holder;
import dev.tenon.agent.spi.PendingTurn;
import dev.tenon.internal.References;
import dev.tenon.model.Message;
import dev.tenon.model.spi.ValueJson;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One run's turn of a conversation in its journal, so that a resumed run sees and stores it once.
 */
record JournalTurn(JournalRecorder recorder, Scope scope) implements Replay.Turn {
  /** See {@link dev.tenon.agent.SavedRun#conversation}. */
  static Optional<List<Message>> conversationAfter(RecordedRun past) {
    return Optional.ofNullable(past.loop(past.agent()).history)
        .map(history -> after(past, history));
  }

  private static List<Message> after(RecordedRun past, List<Message> history) {
    Optional<Outcome> outcome = past.outcome();
    Optional<Message> last;
    if (outcome.filter(Outcome::isAnswered).isPresent()) {
      List<Message> whole = past.loop(past.agent()).remembered;
      if (whole != null) {
        return Stream.concat(history.stream(), whole.stream()).toList();
      }
      // Format 1 has only the words of a turn.
      last = outcome.map(end -> Message.assistant(end.text()));
    } else {
      List<String> sources = outcome.map(Outcome::untrustedSources).orElse(List.of());
      last = FailedTurn.accountOf(past.agent(), past.events(), sources, hadEffectIn(past));
    }
    Task task = past.task();
    Message input =
        Message.user(References.listedAfter(task.input(), task.media()))
            .withMedia(task.media())
            .withUntrustedSources(task.untrustedSources());
    if (last.isPresent()) {
      Message end = last.get().withHolder(Holder.after(history));
      return Stream.concat(history.stream(), Stream.of(input, end)).toList();
    }
    return outcome.filter(UnansweredTurns::wasRefused).isPresent()
        ? UnansweredTurns.drop(history)
        : UnansweredTurns.add(history, input);
  }

  /** A call that was cut short and then denied ends as one that never ran, but it did begin. */
  private static Predicate<Event.ToolEnded> hadEffectIn(RecordedRun past) {
    Set<String> effects =
        past.events().stream()
            .filter(event -> event instanceof Event.ToolStarted start && start.hasEffect())
            .map(Event::path)
            .collect(toSet());
    Set<String> doubted =
        past.holds().stream()
            .filter(hold -> hold.reason() == Hold.Reason.EFFECT_UNKNOWN)
            .map(Hold::path)
            .collect(toSet());
    return end ->
        doubted.contains(end.path()) || (end.result().ran() && effects.contains(end.path()));
  }

  @Override
  public Optional<List<Message>> history() {
    return Optional.ofNullable(recorder.past().loop(scope.path()).history);
  }

  @Override
  public void begins(List<Message> history) {
    write("history", history);
  }

  @Override
  public List<Event> earlierEvents() {
    return recorder.past().events();
  }

  @Override
  public void remember(List<Message> messages) {
    write("remembered", messages);
  }

  @Override
  public Optional<List<Message>> remembered(String path) {
    return Optional.ofNullable(recorder.past().loop(path).remembered);
  }

  @Override
  public boolean beginStoring(List<Message> turn, List<Message> conversation) {
    // A crash may come between storing the turn and the end of the run.
    Integer before = recorder.past().loop(scope.path()).alikeWhenStoring;
    if (before != null && new PendingTurn(turn, before).isIn(conversation)) {
      return false;
    }
    int alike = PendingTurn.of(turn, conversation).alike();
    scope.record(
        () -> recorder.append(Records.of("storing", scope.path()).put("alike", alike), true));
    scope.throwIfStopped();
    return true;
  }

  private void write(String type, List<Message> messages) {
    ObjectNode record = Records.of(type, scope.path());
    record.set("messages", ValueJson.list(messages, ValueJson::message));
    scope.record(() -> recorder.append(record, false));
  }
}
