package dev.tenon.agent.internal.run;

import dev.tenon.agent.AnswerFilter;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Disclosure;
import dev.tenon.model.ChatReply;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Passes a run's text to its caller in pieces, on the caller's thread. Sent text cannot be taken
 * back, so what turns out not to be the answer is marked as a remark.
 */
final class AnswerStream {
  private final Consumer<String> pieces;
  private final @Nullable Consumer<String> remarks;
  private final Scope scope;
  private final Executor callerThread;
  private final Queue<Runnable> due = new ConcurrentLinkedQueue<>();

  /** The text since the last remark. */
  private String sent = "";

  private String gap = "";

  private AnswerStream(Consumer<String> pieces, Task task, Scope scope, Executor callerThread) {
    this.pieces = pieces;
    this.remarks = task.remarkStream().orElse(null);
    this.scope = scope;
    this.callerThread = callerThread;
  }

  static @Nullable AnswerStream of(Task task, Scope scope, Executor callerThread) {
    return task.answerStream()
        .map(to -> new AnswerStream(to, task, scope, callerThread))
        .orElse(null);
  }

  /** Streams what the filter finds in the reply that the function asks for. */
  ChatReply through(AnswerFilter filter, Function<@Nullable TextWatcher, ChatReply> ask) {
    endRemark();
    Watcher watcher = new Watcher(filter);
    ChatReply reply = ask.apply(watcher);
    if (!reply.message().toolCalls().isEmpty()) {
      // The end of a line frees a last word that might have begun a label.
      offer(filter.answerSoFar(watcher.reply + "\n"));
      endRemark();
    }
    return reply;
  }

  /** Sends what is left of the answer. Only the caller's thread may. */
  void finish(String answer) {
    if (!answer.startsWith(sent)) {
      endRemark();
    }
    extendTo(answer);
    deliver();
    scope.throwIfStopped();
  }

  /** Hands the consumers all that is due. Only the caller's thread may. */
  void deliver() {
    try {
      for (Runnable next = due.poll(); next != null && !scope.isStopped(); next = due.poll()) {
        next.run();
      }
    } catch (RuntimeException e) {
      String reason =
          "The consumer of the answer failed: "
              + Disclosure.of(e, "An answer's consumer", pieces.getClass());
      scope.stop(new Stop(Outcome.Status.CANCELLED, reason, e));
    }
  }

  private synchronized void offer(String found) {
    boolean half = !found.isEmpty() && Character.isHighSurrogate(found.charAt(found.length() - 1));
    String answer = half ? found.substring(0, found.length() - 1) : found;
    if (!sent.startsWith(answer)) {
      if (!answer.startsWith(sent)) {
        endRemark();
      }
      extendTo(answer);
    }
  }

  private synchronized void extendTo(String answer) {
    if (answer.length() > sent.length()) {
      String piece = gap + answer.substring(sent.length());
      sent = answer;
      gap = "";
      post(() -> pieces.accept(piece));
    }
  }

  private synchronized void endRemark() {
    String remark = sent;
    Consumer<String> consumer = remarks;
    if (remark.isEmpty() || scope.isStopped()) {
      return;
    }
    sent = "";
    // Not at the run's own path, whose notes a resumed run must repeat whether it streams or not.
    scope.note(scope.path() + "/remark", Event.Note.Kind.REMARK, remark);
    if (consumer == null) {
      gap = "\n\n";
    } else {
      post(() -> consumer.accept(remark));
    }
  }

  private void post(Runnable delivery) {
    due.add(delivery);
    callerThread.execute(this::deliver);
  }

  private final class Watcher implements TextWatcher {
    private final AnswerFilter filter;
    private final StringBuilder reply = new StringBuilder();
    private int filtered;

    Watcher(AnswerFilter filter) {
      this.filter = filter;
    }

    @Override
    public void add(String piece) {
      reply.append(piece);
      // A filter reads the reply from its start. Waiting for it to grow keeps the cost linear.
      if (reply.length() - filtered > filtered / 256) {
        filtered = reply.length();
        offer(filter.answerSoFar(reply.toString()));
      }
    }

    @Override
    public void restart() {
      reply.setLength(0);
      filtered = 0;
      endRemark();
    }
  }
}
