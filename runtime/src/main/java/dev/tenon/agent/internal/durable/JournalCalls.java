package dev.tenon.agent.internal.durable;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.RunFailedException;
import dev.tenon.agent.internal.run.CallIds;
import dev.tenon.agent.internal.run.Replay;
import dev.tenon.agent.internal.run.Scope;
import dev.tenon.agent.spi.Held;
import dev.tenon.internal.Edit;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run's tool calls in its journal: what became of each before, and which must wait. */
record JournalCalls(JournalRecorder recorder, Scope scope) implements Replay.Calls {
  @Override
  public boolean hasBegun(String path) {
    return pastOf(path).isPresent();
  }

  @Override
  public boolean beganAs(String path, ToolCall call) {
    return pastOf(path).filter(past -> CallIds.areAlike(past.asked(), call)).isPresent();
  }

  @Override
  public boolean isHeld(String path, ToolCall call, @Nullable ToolSpec spec) {
    RecordedCall past = pastOf(path).orElse(null);
    if (past == null) {
      return false;
    }
    if (!CallIds.areAlike(past.asked(), call)) {
      throw scope.strayed(path);
    }
    if (past.given().isEmpty() && !past.signature().equals(JournalRecorder.signature(spec))) {
      throw scope.refuseToResume(
          "The parameters of " + call.name() + " have changed since it was called, or it is gone.");
    }
    return past.isHeld();
  }

  @Override
  public Optional<ToolResult> given(String path) {
    return pastOf(path).flatMap(RecordedCall::given);
  }

  @Override
  public Optional<ToolCall> approved(String path) {
    return pastOf(path).flatMap(RecordedCall::approved);
  }

  @Override
  public Optional<ToolCall> edited(String path, ToolCall asked) {
    return pastOf(path)
        .filter(past -> past.isEdited() && CallIds.areAlike(past.asked(), asked))
        .map(RecordedCall::call);
  }

  @Override
  public List<Replay.Change> changes() {
    return recorder.past().calls().entrySet().stream()
        .filter(step -> step.getValue().isEdited())
        .map(
            step ->
                new Replay.Change(step.getKey(), step.getValue().asked(), step.getValue().call()))
        .toList();
  }

  @Override
  public void edit(String path, Edit edit) {
    scope.record(() -> recorder.edit(path, edit));
  }

  @Override
  public List<Question.Answered> answers(String path) {
    return pastOf(path).map(RecordedCall::answers).orElse(List.of());
  }

  @Override
  public boolean waits(ToolResult result) {
    return Held.in(result).isPresent() || nestedRunWaits(result);
  }

  @Override
  public void hold(String path, Held held, List<Influence> influences) {
    scope.record(() -> recorder.hold(path, held, influences));
  }

  /** A run that a tool starts with a journal of its own is not part of this one. */
  private boolean nestedRunWaits(ToolResult result) {
    return result.cause().orElse(null) instanceof RunFailedException failed
        && failed.outcome().status() == Outcome.Status.WAITING
        && failed.outcome().events().stream()
            .anyMatch(event -> event.path().startsWith(scope.path() + "/"));
  }

  private Optional<RecordedCall> pastOf(String path) {
    return Optional.ofNullable(recorder.past().calls().get(path));
  }
}
