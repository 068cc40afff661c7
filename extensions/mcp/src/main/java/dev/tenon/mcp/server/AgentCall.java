package dev.tenon.mcp.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.mcp.server.Approval.Answer;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;

/** One run of a served agent. It has a journal, so that it can pause for an approval. */
record AgentCall(Agent agent, ToolContext context, Journal journal) {
  private static final String DECIDER = "MCP client";
  private static final String ATTACHMENTS =
      """
      {"type":"array","items":{"type":"string","format":"media",\
      "description":"An image, PDF or audio file that goes with the request."}}""";

  static ServedTool serve(Agent agent, ToolContext context) {
    ToolSpec plain = agent.toolSpec();
    JsonNode input = Json.parse(plain.inputSchema());
    input.withObjectProperty("properties").set("attachments", Json.parse(ATTACHMENTS));
    ToolSpec spec =
        plain.toBuilder()
            .inputSchema(Json.write(input))
            .untrusted(!agent.spec().untrustedSources().isEmpty())
            .build();
    Toolset reader = Toolset.of(spec, (arguments, unused) -> ToolResult.ofJson(arguments));
    return new ServedTool(
        spec,
        (arguments, client) -> {
          ToolResult read = reader.call(spec.name(), arguments);
          return read.isError()
              ? new Stage.Ended(read)
              : new AgentCall(agent, client.apply(context), Journal.inMemory())
                  .start(Json.parse(read.json()));
        });
  }

  private Stage start(JsonNode arguments) {
    Task task = Task.of(arguments.path("input").asText());
    try {
      for (JsonNode file : arguments.path("attachments")) {
        task = task.withMedia(Media.ofDataUrl(file.asText()));
      }
    } catch (IllegalArgumentException e) {
      String why = "attachments: " + Texts.messageOf(e);
      return new Stage.Ended(ToolResult.error(ToolResult.Failure.BAD_ARGUMENTS, why));
    }
    return after(agent.run(task.withContext(context).withJournal(journal)));
  }

  private Stage after(Outcome outcome) {
    if (outcome.isAnswered()) {
      return new Stage.Ended(ToolResult.ofText(outcome.text()).withMedia(outcome.media()));
    }
    if (outcome.status() != Outcome.Status.WAITING) {
      return failed(outcome, outcome.reasonForClient(), !outcome.unknownEffects().isEmpty());
    }
    List<Hold> holds = SavedRun.read(journal).waiting();
    for (Hold hold : holds) {
      if (hold.reason() == Hold.Reason.QUESTION) {
        String asked = hold.question().orElseThrow().text();
        String why = "It must ask the user, and " + Elicitation.CANNOT_ASK + " It asks: " + asked;
        return failed(outcome, why, false);
      }
      if (hold.reason() != Hold.Reason.APPROVAL) {
        return failed(
            outcome, "Whether " + hold.call().name() + " had its effect is unknown.", true);
      }
    }
    Hold first = holds.get(0);
    return new Stage.Waiting(
        new Approval(first.call(), first.why()), answer -> resume(first, answer));
  }

  private Stage resume(Hold hold, Answer answer) {
    SavedRun saved = SavedRun.read(journal);
    if (answer == Answer.APPROVED) {
      saved.approve(hold.id(), DECIDER);
    } else if (answer == Answer.CANNOT_ASK && !hold.influences().isEmpty()) {
      saved.deny(
          hold.id(),
          DECIDER,
          String.join(" ", answer.reason, hold.why(), Influence.waysOut(false)));
    } else {
      saved.deny(hold.id(), DECIDER, answer.reason);
    }
    return after(agent.resume(journal, task -> task.withContext(context)));
  }

  private Stage failed(Outcome outcome, String reason, boolean effectUnknown) {
    List<String> tools = outcome.effects().stream().map(ToolCall::name).distinct().toList();
    String effects = tools.isEmpty() ? "" : "It had already called " + Names.list(tools) + ". ";
    ToolResult.Failure failure =
        effectUnknown ? ToolResult.Failure.TIMED_OUT : ToolResult.Failure.FAILED;
    boolean blocked = outcome.status() == Outcome.Status.BLOCKED;
    String what = blocked ? " was blocked by a guardrail. " : " has no answer. ";
    return new Stage.Ended(ToolResult.error(failure, agent.name() + what + effects + reason));
  }
}
