package dev.tenon.agent;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.internal.Refusals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run's turn in a conversation: waits for the turns before it, and stores its own. */
final class Conversation implements AutoCloseable {
  private static final Map<Key, Conversation> LATEST = new ConcurrentHashMap<>();

  private final Settings settings;
  private final ConversationStore store;
  private final Task task;
  private final Scope scope;
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();
  private List<Message> loaded = List.of();
  private boolean resumed;
  private volatile @Nullable Conversation before;

  private Conversation(Settings settings, Task task, Scope scope) {
    this.settings = settings;
    this.store = scope.host().conversations(scope, settings.conversations());
    this.task = task;
    this.scope = scope;
  }

  static Conversation join(Settings settings, Task task, Scope scope, Mailbox mailbox) {
    Conversation turn = new Conversation(settings, task, scope);
    String id = task.conversation();
    if (id != null) {
      turn.awaitTurn(new Key(turn.store, id), mailbox);
    }
    return turn;
  }

  /** A resumed run sees the history that it began with, whatever has been said since. */
  List<Message> history(@Nullable Recorder recorder) {
    if (recorder == null || task.conversation() == null) {
      return history();
    }
    Optional<List<Message>> recorded = recorder.past().history(scope.path());
    resumed = recorded.isPresent();
    List<Message> history = recorded.orElseGet(this::history);
    if (!resumed) {
      scope.record(journal -> journal.history(scope.path(), history));
    }
    return history;
  }

  private List<Message> history() {
    String id = task.conversation();
    List<Message> all = new ArrayList<>(task.history());
    if (id != null) {
      loaded = store.load(id);
      all.addAll(loaded);
    }
    return all.isEmpty() ? List.of() : History.trim(all, settings.maxHistory());
  }

  void record(List<Message> between, String answer, @Nullable Recorder recorder) {
    String id = task.conversation();
    if (id == null) {
      return;
    }
    List<Message> turn = turnOf(between, answer);
    if (recorder != null) {
      // A crash may come between storing the turn and the end of the run. The same words may have
      // been said before, so only their count tells whether it did.
      int alike = count(turn, resumed ? store.load(id) : loaded);
      if (recorder.past().alikeWhenStoring(scope.path()).filter(then -> alike > then).isPresent()) {
        return;
      }
      scope.record(journal -> journal.storing(scope.path(), alike));
      scope.throwIfStopped();
    }
    store.append(id, turn);
  }

  /** A failed turn is forgotten, unless the next one needs to know what it did. */
  void recordFailure(
      Outcome outcome, @Nullable Recorder recorder, Predicate<ToolCall> mayHaveHadEffect) {
    // A run that is stopped as it resumes has not retraced the calls of its earlier attempts.
    List<Event> events = new ArrayList<>(recorder == null ? List.of() : recorder.past().events());
    events.addAll(outcome.events());
    Map<String, Event.ToolEnded> byPath = new LinkedHashMap<>();
    for (Event event : events) {
      if (event instanceof Event.ToolEnded ended && event.path().startsWith(scope.path() + "/")) {
        byPath.put(event.path(), ended);
      }
    }
    String calls =
        byPath.values().stream()
            .filter(ended -> Refusals.ran(ended.result()) && mayHaveHadEffect.test(ended.call()))
            .map(Conversation::describe)
            .collect(joining("\n"));
    String id = task.conversation();
    if (id != null && !calls.isEmpty()) {
      List<Message> turn =
          turnOf(List.of(), "I could not finish this. These calls had been made:\n" + calls);
      // A branch that failed may be replayed.
      if (!resumed || count(turn, store.load(id)) == 0) {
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
      Step<Boolean> turn = new Step<>(scope.path());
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

  private List<Message> turnOf(List<Message> between, String answer) {
    List<Message> turn = new ArrayList<>(List.of(Message.user(task.input())));
    between.forEach(message -> turn.add(message.withProviderData(null)));
    turn.add(Message.assistant(answer));
    return List.copyOf(turn);
  }

  /** How often the turn stands among these messages. */
  static int count(List<Message> turn, List<Message> all) {
    return (int)
        IntStream.rangeClosed(turn.size(), all.size())
            .filter(end -> all.subList(end - turn.size(), end).equals(turn))
            .count();
  }

  private static String describe(Event.ToolEnded ended) {
    return ended.call().name()
        + " "
        + Texts.shorten(ended.call().arguments(), 500)
        + " -> "
        + Texts.shorten(ended.result().text(), 500);
  }

  private record Key(ConversationStore store, String id) {}
}
