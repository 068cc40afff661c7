package dev.tenon.agent;

import dev.tenon.internal.Json;
import dev.tenon.tool.Answer;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;

/** The tool {@code ask_user}, with which a model asks its user in the middle of a run. */
public enum AskUser {
  /** As a spec's tag, it tells the command line that the tool may ask, and so needs a journal. */
  MAY_ASK;

  /** The tool, to give to an agent. A question that gets no answer counts as a denied call. */
  public static Toolset tool() {
    return Toolset.of(
        ToolSpec.builder("ask_user")
            .description(
                "Asks the user a question, and gives their answer."
                    + " Use it only for what you need and cannot find out otherwise.")
            .inputSchema(
                """
                {"type":"object","properties":{"question":{"type":"string","minLength":1,\
                "description":"One question, complete in itself"}},"required":["question"],\
                "additionalProperties":false}""")
            .outputSchema("{\"type\":\"string\"}")
            .readOnly(true)
            .tag(AskUser.class, MAY_ASK)
            .build(),
        AskUser::ask);
  }

  private static ToolResult ask(String arguments, ToolContext context) {
    Answer answer = context.ask(Json.parse(arguments).path("question").asText());
    String what =
        answer.kind() == Answer.Kind.DECLINED
            ? "The user declined to answer. "
            : "The user gave no answer. ";
    return answer.isAccepted()
        ? ToolResult.ofText(answer.text())
        : ToolResult.error(ToolResult.Failure.DENIED, (what + answer.text()).strip());
  }
}
