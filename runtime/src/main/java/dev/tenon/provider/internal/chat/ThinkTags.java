package dev.tenon.provider.internal.chat;

import java.util.function.Consumer;

/** Takes out the {@code <think>} block with which a reply begins on a server that leaves it in. */
final class ThinkTags {
  private static final String OPEN = "<think>";
  private static final String CLOSE = "</think>";

  private enum State {
    UNDECIDED,
    THINKING,
    AFTER_THINKING,
    ANSWERING
  }

  private final Consumer<String> onText;
  private State state = State.UNDECIDED;
  private String held = "";

  ThinkTags(Consumer<String> onText) {
    this.onText = onText;
  }

  void accept(String piece) {
    held = held.isEmpty() ? piece : held + piece;
    if (state == State.UNDECIDED) {
      String start = held.stripLeading();
      if (start.startsWith(OPEN)) {
        state = State.THINKING;
      } else if (!OPEN.startsWith(start)) {
        state = State.ANSWERING;
      }
    }
    if (state == State.THINKING) {
      int end = held.indexOf(CLOSE);
      state = end < 0 ? State.THINKING : State.AFTER_THINKING;
      held =
          held.substring(
              end < 0 ? Math.max(0, held.length() - CLOSE.length()) : end + CLOSE.length());
    }
    if (state == State.AFTER_THINKING) {
      held = held.stripLeading();
      state = held.isEmpty() ? State.AFTER_THINKING : State.ANSWERING;
    }
    if (state == State.ANSWERING) {
      flush();
    }
  }

  /** Passes on what only looked like the start of a tag. */
  void flush() {
    if (state != State.THINKING && !held.isEmpty()) {
      onText.accept(held);
    }
    held = "";
  }
}
