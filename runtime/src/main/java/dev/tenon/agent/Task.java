package dev.tenon.agent;

import static dev.tenon.internal.Checks.require;
import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Sources;
import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Message;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one run is asked to do, and for whom. It is immutable. */
public final class Task {
  private String input;
  private ToolContext context = ToolContext.empty();
  private List<Media> media = List.of();
  private List<Message> history = List.of();
  private List<String> untrustedSources = List.of();
  private List<Listener> listeners = List.of();
  private @Nullable Predicate<ToolSpec> toolFilter;
  private @Nullable String conversation;
  private @Nullable ConversationStore conversationStore;
  private @Nullable Cancellation cancellation;
  private @Nullable Consumer<String> onAnswer;
  private @Nullable Consumer<String> onRemark;
  private @Nullable AnswerType<?> answerType;
  private @Nullable Journal journal;
  private @Nullable Duration approvalTimeout;
  private Map<String, String> labels = Map.of();

  private Task(String input) {
    this.input = requireNonNull(input, "input");
  }

  /** A task with only its input. */
  public static Task of(String input) {
    return new Task(input);
  }

  /** This task with another input. */
  public Task withInput(String other) {
    return with(task -> task.input = requireNonNull(other));
  }

  /**
   * This task with the caller's values for tools. A tool that passes on the context it was given
   * nests the new run in its own, unless the new run has a journal. That one stands alone, and gets
   * no approval from such a context.
   */
  public Task withContext(ToolContext context) {
    return with(task -> task.context = requireNonNull(context));
  }

  /**
   * This task with more files. The model is shown them with the input, and can pass them to tools.
   *
   * @throws IllegalArgumentException if together they pass {@link Media#MAX_BYTES_OF_RUN}
   */
  public Task withMedia(List<Media> files) {
    List<Media> all = Stream.concat(media.stream(), files.stream()).distinct().toList();
    long bytes = all.stream().mapToLong(Media::size).sum();
    require(
        bytes <= Media.MAX_BYTES_OF_RUN,
        "The task's media has " + bytes + " bytes, and the limit is 40 MiB");
    return with(task -> task.media = all);
  }

  /** See {@link #withMedia(List)}. */
  public Task withMedia(Media... files) {
    return withMedia(List.of(files));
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

  /**
   * As {@link #withConversation(String)}, in this store and not the agent's. A journal cannot hold
   * it, so give it again to resume the run.
   */
  public Task withConversation(String id, ConversationStore store) {
    return withConversation(id).with(task -> task.conversationStore = requireNonNull(store));
  }

  /** This task after messages that the caller keeps. They come before any stored ones. */
  public Task withHistory(List<Message> earlier) {
    return with(task -> task.history = List.copyOf(earlier));
  }

  /**
   * This task with an input that holds outsiders' text, from sources with these names. Its calls
   * with effects need approval from the start.
   */
  public Task withUntrustedSources(Collection<String> sources) {
    return with(task -> task.untrustedSources = Sources.union(untrustedSources, sources));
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
   * What the model says before a call is passed on too, and an empty line follows it. If the
   * consumer throws, the run is cancelled.
   */
  public Task withAnswerStream(Consumer<String> pieces) {
    Task plain = with(task -> task.onRemark = null);
    return plain.with(task -> task.onAnswer = requireNonNull(pieces));
  }

  /**
   * As {@link #withAnswerStream(Consumer)}, with no empty lines. When the pieces so far turn out
   * not to be the answer, {@code remarks} gets them joined, in order and on the same thread. The
   * pieces after the last remark make up the answer.
   */
  public Task withAnswerStream(Consumer<String> pieces, Consumer<String> remarks) {
    return withAnswerStream(pieces).with(task -> task.onRemark = requireNonNull(remarks));
  }

  /**
   * This task with its run written to an empty journal. The run can then be resumed after a crash,
   * and a call that needs approval pauses it.
   */
  public Task withJournal(Journal journal) {
    return with(task -> task.journal = requireNonNull(journal));
  }

  /**
   * This task with a time after which a request for approval counts as denied. The journal keeps
   * it, so resuming cannot change it.
   */
  public Task withApprovalTimeout(Duration timeout) {
    require(!timeout.isNegative(), "An approval timeout must not be negative");
    return with(task -> task.approvalTimeout = timeout);
  }

  /**
   * This task with a value in its journal, such as whose request it is. No model or tool sees it.
   * Names that start with {@code tenon.} are reserved.
   */
  public Task withLabel(String name, String value) {
    Map<String, String> more = new LinkedHashMap<>(labels);
    more.put(requireNonNull(name), requireNonNull(value));
    return with(task -> task.labels = more);
  }

  /** This task with an answer that must be JSON of this type. */
  public Task withAnswerType(AnswerType<?> type) {
    return with(task -> task.answerType = requireNonNull(type));
  }

  /** The input. */
  public String input() {
    return input;
  }

  /** The files that come with the input. */
  public List<Media> media() {
    return media;
  }

  /** The caller's values for tools. */
  public ToolContext context() {
    return context;
  }

  /** The earlier messages that the caller keeps. */
  public List<Message> history() {
    return history;
  }

  /** Where untrusted text in the input came from. Empty if it is trusted. */
  public List<String> untrustedSources() {
    return untrustedSources;
  }

  /** The listeners of this run alone. */
  public List<Listener> listeners() {
    return listeners;
  }

  /** The test that tools must pass. */
  public Optional<Predicate<ToolSpec>> toolFilter() {
    return Optional.ofNullable(toolFilter);
  }

  /** The id of the stored conversation. */
  public Optional<String> conversation() {
    return Optional.ofNullable(conversation);
  }

  /** Where that conversation is kept, if not in the agent's store. */
  public Optional<ConversationStore> conversationStore() {
    return Optional.ofNullable(conversationStore);
  }

  /** The signal that stops the run. */
  public Optional<Cancellation> cancellation() {
    return Optional.ofNullable(cancellation);
  }

  /** Who gets the answer piece by piece. */
  public Optional<Consumer<String>> answerStream() {
    return Optional.ofNullable(onAnswer);
  }

  /** Who is told that streamed text was not the answer. */
  public Optional<Consumer<String>> remarkStream() {
    return Optional.ofNullable(onRemark);
  }

  /** The form that the answer must have. */
  public Optional<AnswerType<?>> answerType() {
    return Optional.ofNullable(answerType);
  }

  /** Where the run is written. */
  public Optional<Journal> journal() {
    return Optional.ofNullable(journal);
  }

  /** The time after which a request for approval counts as denied. */
  public Optional<Duration> approvalTimeout() {
    return Optional.ofNullable(approvalTimeout);
  }

  /** The labels, by name. */
  public Map<String, String> labels() {
    return Collections.unmodifiableMap(labels);
  }

  private Task with(Consumer<Task> change) {
    Task copy = new Task(input);
    copy.context = context;
    copy.media = media;
    copy.history = history;
    copy.untrustedSources = untrustedSources;
    copy.listeners = listeners;
    copy.toolFilter = toolFilter;
    copy.conversation = conversation;
    copy.conversationStore = conversationStore;
    copy.cancellation = cancellation;
    copy.onAnswer = onAnswer;
    copy.onRemark = onRemark;
    copy.answerType = answerType;
    copy.journal = journal;
    copy.approvalTimeout = approvalTimeout;
    copy.labels = labels;

    change.accept(copy);
    return copy;
  }
}
