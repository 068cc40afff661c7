package dev.tenon.agent;

import static java.util.Objects.requireNonNull;

import dev.tenon.model.Cancellation;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one run is asked to do, and for whom. It is immutable. */
public final class Task {
  private final String input;
  private ToolContext context = ToolContext.empty();
  private List<Message> history = List.of();
  private List<Listener> listeners = List.of();
  private @Nullable Predicate<ToolSpec> toolFilter;
  private @Nullable String conversation;
  private @Nullable Cancellation cancellation;
  private @Nullable Consumer<String> onAnswer;
  private @Nullable AnswerType<?> answerType;

  private Task(String input) {
    this.input = requireNonNull(input, "input");
  }

  /** A task with only its input. */
  public static Task of(String input) {
    return new Task(input);
  }

  /**
   * This task with the caller's values for tools. A tool that passes on the context it was given
   * nests the new run in its own.
   */
  public Task withContext(ToolContext context) {
    return with(task -> task.context = requireNonNull(context));
  }

  /** This task with only the tools that pass the test, in nested agents and among branches too. */
  public Task withToolFilter(Predicate<ToolSpec> keep) {
    return with(task -> task.toolFilter = toolFilter == null ? keep : toolFilter.and(keep));
  }

  /** This task as the next turn of a stored conversation. Its turns run one at a time. */
  public Task withConversation(String id) {
    if (id.isBlank()) {
      throw new IllegalArgumentException("A conversation's id must not be blank");
    }
    return with(task -> task.conversation = id);
  }

  /** This task after messages that the caller keeps. They come before any stored ones. */
  public Task withHistory(List<Message> earlier) {
    return with(task -> task.history = List.copyOf(earlier));
  }

  /** This task with a signal that stops it. Interrupting the caller's thread does the same. */
  public Task withCancellation(Cancellation signal) {
    return with(task -> task.cancellation = requireNonNull(signal));
  }

  /** This task with one more listener. */
  public Task withListener(Listener listener) {
    return with(
        task -> task.listeners = Stream.concat(listeners.stream(), Stream.of(listener)).toList());
  }

  /**
   * This task with its answer passed on piece by piece, on the caller's thread, without reasoning.
   * If the consumer throws, the run is cancelled.
   */
  public Task streamingTo(Consumer<String> pieces) {
    return with(task -> task.onAnswer = requireNonNull(pieces));
  }

  /** The input. */
  public String input() {
    return input;
  }

  Task withAnswerType(@Nullable AnswerType<?> type) {
    return with(task -> task.answerType = type);
  }

  ToolContext context() {
    return context;
  }

  List<Message> history() {
    return history;
  }

  List<Listener> listeners() {
    return listeners;
  }

  @Nullable Predicate<ToolSpec> toolFilter() {
    return toolFilter;
  }

  @Nullable String conversation() {
    return conversation;
  }

  @Nullable Cancellation cancellation() {
    return cancellation;
  }

  @Nullable Consumer<String> onAnswer() {
    return onAnswer;
  }

  @Nullable AnswerType<?> answerType() {
    return answerType;
  }

  private Task with(Consumer<Task> change) {
    Task copy = new Task(input);
    copy.context = context;
    copy.history = history;
    copy.listeners = listeners;
    copy.toolFilter = toolFilter;
    copy.conversation = conversation;
    copy.cancellation = cancellation;
    copy.onAnswer = onAnswer;
    copy.answerType = answerType;
    change.accept(copy);
    return copy;
  }
}
