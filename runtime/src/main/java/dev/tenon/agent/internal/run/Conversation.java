package dev.tenon.agent.internal.run;

import dev.tenon.agent.AgentSpec;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Holder;
import dev.tenon.agent.spi.PendingTurn;
import dev.tenon.agent.spi.Workers;
import dev.tenon.internal.Threads;
import dev.tenon.model.Message;
import dev.tenon.model.spi.History;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's turn in a conversation: waits for the turns before it, and stores its own. */
final class Conversation implements AutoCloseable {
  private static final Map<Key, Conversation> LATEST = new ConcurrentHashMap<>();

  private final int maxHistory;
  private final @Nullable String id;
  private final Replay.Turn journal;
  private final ConversationStore store;
  private final Task task;
  private final Scope scope;
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();
  private List<Message> loaded = List.of();
  private boolean resumed;
  private String firstHolder = "";
  private volatile @Nullable Conversation before;

  private Conversation(Task task, Scope scope) {
    AgentSpec agent = scope.agent().spec();
    this.maxHistory = agent.maxHistory();
    this.id = task.conversation().orElse(null);
    this.journal = scope.replay().turn();
    this.store =
        scope
            .host()
            .workers(scope)
            .map(Workers::conversations)
            .or(task::conversationStore)
            .orElse(agent.conversations());
    this.task = task;
    this.scope = scope;
  }

  static Conversation join(Task task, Scope scope, Mailbox mailbox) {
    Conversation turn = new Conversation(task, scope);
    if (turn.id != null) {
      turn.awaitTurn(new Key(turn.store, turn.id), mailbox);
    }
    return turn;
  }

  /** A resumed run sees the history that it began with, whatever has been said since. */
  List<Message> history() {
    if (id == null) {
      return task.history().isEmpty() ? List.of() : recent(task.history());
    }
    Optional<List<Message>> recorded = journal.history();
    resumed = recorded.isPresent();
    if (resumed) {
      takeHolder(recorded.get());
      return recorded.get().stream().filter(message -> message.holder().isEmpty()).toList();
    }
    loaded = store.load(id);
    List<Message> history =
        recent(Stream.concat(task.history().stream(), loaded.stream()).toList());
    journal.begins(Holder.addTo(history, scope.holder()));
    return history;
  }

  void record(List<Message> between, String answer) {
    if (id != null) {
      List<Message> turn = turnOf(between, answer, scope.untrustedSources(), scope.holder());
      journal.remember(turn);
      if (journal.beginStoring(turn, resumed ? store.load(id) : loaded)) {
        store.append(id, turn);
      }
    }
  }

  /** A failed turn is forgotten, unless the next one needs to know what it did. */
  void recordFailure(Outcome outcome, Predicate<ToolCall> mayHaveHadEffect) {
    // A run that is stopped as it resumes has not retraced the calls of its earlier attempts.
    List<Event> events = new ArrayList<>(journal.earlierEvents());
    events.addAll(outcome.events());
    Optional<Message> account =
        FailedTurn.accountOf(
            scope.path(),
            events,
            outcome.untrustedSources(),
            ended -> ended.result().ran() && mayHaveHadEffect.test(ended.call()));
    if (id != null && account.isPresent()) {
      List<Message> turn =
          turnOf(List.of(), account.get().text(), account.get().untrustedSources(), firstHolder);
      // A branch that failed may be replayed.
      if (!resumed || !new PendingTurn(turn, 0).isIn(store.load(id))) {
        store.append(id, turn);
      }
    }
  }

  @Override
  public void close() {
    Conversation earlier = before;
    if (earlier == null) {
      over.complete(true);
    } else {
      // This turn gave up waiting, and the next must still wait for the one that is running.
      // On another thread, since a long line of such turns would overflow the stack.
      CompletableFuture<?> unused =
          earlier.over.thenRunAsync(() -> over.complete(true), Threads.workers());
    }
  }

  private void awaitTurn(Key key, Mailbox mailbox) {
    Conversation earlier = LATEST.put(key, this);
    before = earlier;
    CompletableFuture<?> unused = over.thenRun(() -> LATEST.remove(key, this));
    if (earlier == null) {
      return;
    }
    try {
      refuseToWaitForOwnRun();
      StartedStep<Boolean> turn = new StartedStep<>(scope.path());
      CompletableFuture<?> unusedToo = earlier.over.thenRun(() -> mailbox.end(turn, () -> true));
      mailbox.awaitBeforeLoop(turn);
      before = null;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void refuseToWaitForOwnRun() {
    for (Conversation turn = before; turn != null; turn = turn.before) {
      if (scope.chain().contains(turn.scope)) {
        throw new IllegalStateException(
            "A run cannot take a turn in a conversation of a run that it is nested in");
      }
    }
  }

  private List<Message> turnOf(
      List<Message> between, String answer, List<String> sources, String holder) {
    List<Message> turn = new ArrayList<>();
    turn.add(Message.user(Attachments.inputOf(task)).withUntrustedSources(task.untrustedSources()));
    between.forEach(
        message -> turn.add(message.withProviderData(null).withUntrustedSources(sources)));
    turn.add(Message.assistant(answer).withUntrustedSources(sources));
    // On each, since a store may drop a blank answer.
    return scope.files().withFiles(turn).stream()
        .map(message -> message.withHolder(holder))
        .toList();
  }

  private List<Message> recent(List<Message> messages) {
    return History.trim(Attachments.withinLimit(marked(takeHolder(messages))), maxHistory);
  }

  /** Moves the holder to this run, so that none that is forked with the history takes it up. */
  private List<Message> takeHolder(List<Message> messages) {
    firstHolder = Holder.after(messages);
    scope.setSpeaker(scope.speaker(), firstHolder);
    return messages.stream().map(message -> message.withHolder("")).toList();
  }

  /** A turn that was kept without marks still tells of an untrusted tool by its native call. */
  private List<Message> marked(List<Message> messages) {
    List<String> untrusted = scope.agent().spec().untrustedSources();
    if (untrusted.isEmpty()) {
      return messages;
    }
    List<Message> marked = new ArrayList<>();
    List<String> ofTurn = new ArrayList<>();
    for (Message message : messages) {
      if (message.role() == Message.Role.USER) {
        ofTurn.clear();
      }
      message.answeredCall().map(ToolCall::name).filter(untrusted::contains).ifPresent(ofTurn::add);
      marked.add(message.withUntrustedSources(ofTurn));
    }
    return marked;
  }

  private record Key(ConversationStore store, String id) {}
}
