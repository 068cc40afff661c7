package dev.tenon.agent.internal.run;

import dev.tenon.agent.AnswerFilter;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Disclosure;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes a run's answer to its caller in pieces, on the caller's thread. */
final class AnswerStream {
  private final Consumer<String> consumer;
  private final Scope scope;
  private final Executor callerThread;
  private String sent = "";

  private AnswerStream(Consumer<String> consumer, Scope scope, Executor callerThread) {
    this.consumer = consumer;
    this.scope = scope;
    this.callerThread = callerThread;
  }

  static @Nullable AnswerStream of(Task task, Scope scope, Executor callerThread) {
    return task.answerStream().map(to -> new AnswerStream(to, scope, callerThread)).orElse(null);
  }

  /** Streams what the filter finds in one reply. */
  TextWatcher through(AnswerFilter filter) {
    return new TextWatcher() {
      private final StringBuilder reply = new StringBuilder();
      private int filtered;
      private int found;

      @Override
      public void add(String piece) {
        reply.append(piece);
        // A filter reads the reply from its start. Waiting for it to grow keeps the cost linear.
        if (reply.length() - filtered > filtered / 256) {
          filtered = reply.length();
          String answer = wholeCharacters(filter.answerSoFar(reply.toString()));
          if (answer.length() > found) {
            found = answer.length();
            callerThread.execute(() -> extendTo(answer));
          }
        }
      }

      @Override
      public boolean restart() {
        reply.setLength(0);
        filtered = 0;
        return found == 0;
      }
    };
  }

  /** Sends what is left of the answer. */
  void finish(String answer) {
    if (answer.startsWith(sent)) {
      extendTo(answer);
    } else {
      // The model began an answer and then went on working. Sent text cannot be taken back.
      send("\n\n" + answer);
    }
    scope.throwIfStopped();
  }

  private void extendTo(String answer) {
    if (answer.length() > sent.length() && answer.startsWith(sent)) {
      String piece = answer.substring(sent.length());
      sent = answer;
      send(piece);
    }
  }

  private void send(String piece) {
    try {
      consumer.accept(piece);
    } catch (RuntimeException e) {
      String reason =
          "The consumer of the answer failed: "
              + Disclosure.of(e, "An answer's consumer", consumer.getClass());
      scope.stop(new Stop(Outcome.Status.CANCELLED, reason, e));
    }
  }

  private static String wholeCharacters(String text) {
    boolean half = !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
    return half ? text.substring(0, text.length() - 1) : text;
  }
}
