package dev.tenon.jdbc;

import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;

/** An agent on a scripted model, which pays one refund and answers with what became of it. */
final class Shop {
  private Shop() {}

  static Agent agent(Runnable pay) {
    return agent(/* needsApproval= */ true, () -> {}, pay);
  }

  static Agent agent(boolean needsApproval, Runnable beforeCalling, Runnable pay) {
    Toolset refund =
        Toolset.of(
            ToolSpec.builder("refund").requiresApproval(needsApproval).build(),
            (arguments, context) -> {
              pay.run();
              return ToolResult.ofText("ok");
            });
    ScriptedModel model =
        ScriptedModel.answering(
            request -> {
              Message last = request.messages().get(request.messages().size() - 1);
              if (last.role() == Message.Role.TOOL) {
                return Message.assistant(last.isError() ? "denied" : "paid");
              }
              beforeCalling.run();
              return Message.assistant("", List.of(ToolCall.of("refund", "{}")));
            });
    return ReActAgent.builder(model).tools(refund).build();
  }
}
