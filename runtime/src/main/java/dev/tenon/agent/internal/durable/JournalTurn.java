package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.internal.run.Replay;
import dev.tenon.agent.internal.run.Scope;
import dev.tenon.agent.spi.PendingTurn;
import dev.tenon.model.Message;
import dev.tenon.model.spi.ValueJson;
import java.util.List;
import java.util.Optional;

/**
 * One run's turn of a conversation in its journal, so that a resumed run sees and stores it once.
 */
record JournalTurn(JournalRecorder recorder, Scope scope) implements Replay.Turn {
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
