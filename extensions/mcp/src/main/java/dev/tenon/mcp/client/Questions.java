package dev.tenon.mcp.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Puts a server's questions about one call to the user. If the run pauses for one, the call is made
 * again with its answer, and the question's state says how far the server had come.
 */
final class Questions {
  private final ToolSpec tool;
  private final ToolContext context;

  /** Starts the state of this call's questions, since a context may serve several calls. */
  private final String mark;

  private final List<Question.Answered> earlier;
  private final List<Question.Answered> unused = new ArrayList<>();

  Questions(ToolSpec tool, String arguments, ToolContext context) {
    this.tool = tool;
    this.context = context;
    String call = "mcp " + UUID.nameUUIDFromBytes((tool.name() + arguments).getBytes(UTF_8));
    this.mark = call;
    // Asking uses an answer up in the context. If an equal call has done so, the user is asked.
    this.earlier =
        context.answers().stream()
            .map(Question.Answered::question)
            .filter(question -> question.state().startsWith(call))
            .map(question -> new Question.Answered(question, context.ask(question)))
            .toList();
  }

  /** The result that asked the last question, if it ended a request. Only its answers count. */
  @Nullable Object recallLastRound() {
    if (earlier.isEmpty()) {
      return null;
    }
    String state = last().question().state();
    earlier.stream().filter(it -> it.question().state().equals(state)).forEach(unused::add);
    return ExactJson.plain(state.substring(mark.length()));
  }

  /** Makes every earlier answer count, for a call that is made from its start. */
  void recallAll() {
    if (!earlier.isEmpty() && !last().answer().isAccepted() && !isRepeatable()) {
      throw new Fault(
          Fault.Kind.REFUSED,
          "The user did not answer its question, so it was not called again. What it did before"
              + " it asked stands. "
              + last().answer().text());
    }
    unused.clear();
    unused.addAll(earlier);
  }

  /**
   * The result of an elicitation.
   *
   * @param round the result that holds it, or null if the server sent it during the call
   */
  Map<String, Object> resultOf(@Nullable Object params, @Nullable Object round) {
    Answer answer = answerTo(params, round);
    if (answer.isAccepted()) {
      return Map.of("action", "accept", "content", ExactJson.plainObject(answer.text()));
    }
    return Map.of("action", answer.kind() == Answer.Kind.DECLINED ? "decline" : "cancel");
  }

  private Answer answerTo(@Nullable Object params, @Nullable Object round) {
    Question now = questionOf(params, "", round);
    String warning =
        "\nIf you answer, %s may be called again from its start, and do twice what it did before it asked."
            .formatted(tool.name());
    Question later = isRepeatable() ? now : questionOf(params, warning, round);
    for (int i = 0; i < unused.size(); i++) {
      Question asked = unused.get(i).question();
      if (isAlike(asked, later) || isAlike(asked, now)) {
        return unused.remove(i).answer();
      }
    }
    try {
      return context.ask(now);
    } catch (Question.Unanswered notNow) {
      // The user is told what may be repeated, and can decline.
      throw new Question.Unanswered(later.withRestart(Question.Restart.WARNED));
    }
  }

  private Question questionOf(@Nullable Object params, String warning, @Nullable Object round) {
    if (!(ExactJson.at(params, "message") instanceof String message)
        || !(ExactJson.at(params, "requestedSchema") instanceof Map<?, ?> form)) {
      throw new Fault(Fault.Kind.REFUSED, "Tenon passes on only a message with a form.");
    }
    try {
      String text = "The MCP tool " + tool.name() + " asks: " + message + warning;
      return Question.form(text, ExactJson.text(form)).withState(mark + ExactJson.text(round));
    } catch (IllegalArgumentException e) {
      throw new Fault(Fault.Kind.REFUSED, "Its question cannot be used. " + Texts.messageOf(e));
    }
  }

  private Question.Answered last() {
    return earlier.get(earlier.size() - 1);
  }

  private boolean isRepeatable() {
    return tool.readOnly() || tool.idempotent();
  }

  private static boolean isAlike(Question one, Question other) {
    return one.text().equals(other.text()) && one.schema().equals(other.schema());
  }
}
