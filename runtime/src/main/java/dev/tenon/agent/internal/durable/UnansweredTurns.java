package dev.tenon.agent.internal.durable;

import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.spi.Holder;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The questions that got no answer and had no effect. They stay in a conversation, so that "try
 * again" means something, but one that makes the model fail must not do so for ever.
 */
final class UnansweredTurns {
  private static final int MOST_IN_A_ROW = 3;
  private static final String NO_ANSWER =
      "I did not finish this. I will take it up again only if you ask me to.";
  private static final Set<Kind> OF_THE_REQUEST =
      Set.of(Kind.CONTEXT_LENGTH, Kind.REFUSAL, Kind.BAD_REQUEST);

  private UnansweredTurns() {}

  /** The history with one more such question. */
  static List<Message> add(List<Message> history, Message question) {
    List<Message> all = keepLast(MOST_IN_A_ROW - 1, history);
    all.add(question);
    all.add(Message.assistant(NO_ANSWER).withHolder(Holder.after(history)));
    return List.copyOf(all);
  }

  /** The history without those that it ends with, since any of them may be what was refused. */
  static List<Message> drop(List<Message> history) {
    return List.copyOf(keepLast(0, history));
  }

  /** Whether a run that is sent the same messages is likely to end in the same way. */
  static boolean wasRefused(Outcome outcome) {
    return switch (outcome.status()) {
      case BLANK_INPUT, BLOCKED, TOKEN_LIMIT, COST_LIMIT -> true;
      case MODEL_FAILED ->
          outcome.events(Event.ModelEnded.class).stream()
              .flatMap(end -> end.failure().stream())
              .anyMatch(failure -> OF_THE_REQUEST.contains(failure.kind()));
      default -> false;
    };
  }

  private static List<Message> keepLast(int turns, List<Message> history) {
    // A blank message at the end names the holder.
    int end = history.size() - (Holder.after(history).isEmpty() ? 0 : 1);
    int start = end;
    while (start >= 2 && history.get(start - 1).text().equals(NO_ANSWER)) {
      start -= 2;
    }
    List<Message> kept = new ArrayList<>(history);
    kept.subList(start, Math.max(start, end - 2 * turns)).clear();
    return kept;
  }
}
