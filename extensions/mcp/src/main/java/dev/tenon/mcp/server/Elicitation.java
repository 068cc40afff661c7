package dev.tenon.mcp.server;

import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Question;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A question in MCP's terms, which know only forms. */
record Elicitation(Question question) {
  static final String CANNOT_ASK = "this MCP client cannot ask its user (no elicitation).";

  private static final Map<String, Object> FREE_TEXT =
      ExactJson.plainObject(
          """
          {"type":"object","required":["answer"],"properties":\
          {"answer":{"type":"string","title":"Your answer"}}}""");

  Map<String, Object> form() {
    return question.isForm() ? ExactJson.plainObject(question.schema()) : FREE_TEXT;
  }

  /** Reads what the client gave back, if anything. */
  Answer answerIn(@Nullable Object elicited) {
    Object action = ExactJson.at(elicited, "action");
    if ("decline".equals(action)) {
      return Answer.declined("");
    }
    if (!"accept".equals(action)) {
      return Answer.cancelled("cancel".equals(action) ? "" : "No answer came.");
    }
    Object content = ExactJson.at(elicited, "content");
    String given =
        question.isForm()
            ? ExactJson.text(content == null ? Map.of() : content)
            : ExactJson.at(content, "answer") instanceof String text ? text : "";
    try {
      return question.check(Answer.of(given));
    } catch (IllegalArgumentException misfit) {
      return Answer.cancelled("The client's answer cannot be used. " + misfit.getMessage());
    }
  }
}
