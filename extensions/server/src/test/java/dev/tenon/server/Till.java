package dev.tenon.server;

import dev.tenon.agent.Agent;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A tool that needs approval, and a record of what it has paid and for whom. */
final class Till {
  static final String ARGUMENTS = "{\"order\":\"o1\",\"amount\":19.90}";
  static final ToolCall CALL = ToolCall.of("refund", ARGUMENTS);

  final List<String> paid = new CopyOnWriteArrayList<>();
  volatile Runnable whilePaying = () -> {};

  Toolset tools() {
    ToolSpec spec =
        ToolSpec.builder("refund")
            .description("Pays an order back.")
            .requiresApproval(true)
            .outputSchema("{\"type\":[\"string\",\"integer\"]}")
            .inputSchema(
                """
                {"type":"object","properties":{"order":{"type":"string"},"amount":{"type":"number"}},
                 "required":["order","amount"],"additionalProperties":false}""")
            .build();
    return Toolset.of(
        spec,
        (arguments, context) -> {
          paid.add(context.find(String.class).orElse("") + arguments);
          whilePaying.run();
          return ToolResult.ofText("paid");
        });
  }

  Toolset toolsWithoutApproval() {
    return tools().mapSpecs(spec -> spec.toBuilder().requiresApproval(false).build());
  }

  Agent agent() {
    return agentWith(tools());
  }

  Agent agentWithoutApproval() {
    return agentWith(toolsWithoutApproval());
  }

  /** On a scripted model, which asks for the refund and then repeats what came of it. */
  private static Agent agentWith(Toolset tools) {
    return Agents.react(
        ScriptedModel.answering(
            request -> {
              String last = Agents.lastText(request);
              return last.equals("hello")
                  ? Message.assistant("", List.of(CALL))
                  : Message.assistant(Agents.ANSWER + "Heard: " + last);
            }),
        tools);
  }
}
