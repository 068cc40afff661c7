package dev.tenon.agent;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run's turn in a conversation: waits for the turns before it, and stores its own. */
final class Conversation implements AutoCloseable {
  private static final Map<Key, Conversation> LATEST = new ConcurrentHashMap<>();

  private final Settings settings;
  private final ConversationStore store;
  private final Task task;
  private final Scope scope;
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();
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
      all.addAll(store.load(id));
    }
    return all.isEmpty() ? List.of() : History.trim(all, settings.maxHistory());
  }

  void record(List<Message> between, String answer) {
    String id = task.conversation();
    if (id != null) {
      List<Message> turn = new ArrayList<>(List.of(Message.user(task.input())));
      between.forEach(message -> turn.add(message.withProviderData(null)));
      turn.add(Message.assistant(answer));
      // A crash may have come between storing the turn and the end of the run.
      if (!resumed || Collections.lastIndexOfSubList(store.load(id), turn) < 0) {
        store.append(id, List.copyOf(turn));
      }
    }
  }

  /** A failed turn is forgotten, unless the next one needs to know what it did. */
  void recordFailure(Outcome outcome, Predicate<ToolCall> mayHaveHadEffect) {
    String calls =
        outcome.events(Event.ToolEnded.class).stream()
            .filter(ended -> ran(ended.result()) && mayHaveHadEffect.test(ended.call()))
            .map(Conversation::describe)
            .collect(joining("\n"));
    if (!calls.isEmpty()) {
      record(List.of(), "I could not finish this. These calls had been made:\n" + calls);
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
      mailbox.await(turn);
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

  private static boolean ran(ToolResult result) {
    Failure failure = result.failure().orElse(null);
    return failure != Failure.UNKNOWN_TOOL
        && failure != Failure.BAD_ARGUMENTS
        && failure != Failure.REFUSED;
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
