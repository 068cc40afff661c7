package dev.tenon.agent.internal.run;

import dev.tenon.tool.Answer;
import dev.tenon.tool.Question;
import dev.tenon.tool.Question.Answered;
import dev.tenon.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The questions of one call that have their answers. A call that runs again gets each answer once,
 * and only for the very words and form that the user saw.
 */
final class Dialogue {
  private static final int MOST_QUESTIONS = 100;
  private final List<Answered> all;
  private final List<Answered> unused;
  private @Nullable Question open;

  Dialogue(List<Answered> earlier) {
    this.all = new ArrayList<>(earlier);
    this.unused = new ArrayList<>(earlier);
  }

  /** An inner call knows nothing of the effects that the call around it has had. */
  static ToolResult asOfInnerCall(ToolResult result) {
    return result
        .awaitedAnswer()
        .map(inner -> inner.withRestart(Question.Restart.UNSAFE))
        .map(
            question ->
                ToolResult.error(
                    ToolResult.Failure.FAILED, result.text(), new Question.Unanswered(question)))
        .map(failed -> failed.withUntrustedSources(result.untrustedSources()))
        .orElse(result);
  }

  synchronized Answer answer(Question question, Supplier<Answer> user) {
    for (Answered earlier : unused) {
      if (earlier.question().text().equals(question.text())
          && earlier.question().schema().equals(question.schema())) {
        unused.remove(earlier);
        return earlier.answer();
      }
    }
    if (all.size() >= MOST_QUESTIONS) {
      throw new IllegalStateException("A call may ask " + MOST_QUESTIONS + " questions.");
    }
    open = question;
    Answer answer = user.get();
    open = null;
    all.add(new Answered(question, answer));
    return answer;
  }

  /** A question that was not asked here came from an inner call with a context of its own. */
  ToolResult asOfThisCall(ToolResult result) {
    return result.awaitedAnswer().map(this::isOpen).orElse(true) ? result : asOfInnerCall(result);
  }

  // A tool may reword the question that it leaves for later.
  private synchronized boolean isOpen(Question question) {
    return open != null
        && open.state().equals(question.state())
        && open.schema().equals(question.schema());
  }

  synchronized List<Answered> answers() {
    return List.copyOf(all);
  }

  /** The call is about to be tried again. */
  synchronized void rewind() {
    unused.clear();
    unused.addAll(all);
  }
}
