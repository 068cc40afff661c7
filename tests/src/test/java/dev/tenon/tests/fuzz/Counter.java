package dev.tenon.tests.fuzz;

import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** What the fuzzed servers offer. */
final class Counter {
  final AtomicInteger refunds = new AtomicInteger();

  @Tool(value = "Reports.", readOnly = true)
  String echo(String text, double done, ToolContext context) {
    context.progress(done, 2, text);
    return text;
  }

  @Tool(value = "Gives a file back.", readOnly = true)
  Media copy(Media file) {
    return file;
  }

  @Tool(value = "Asks.", readOnly = true)
  String book(ToolContext context) {
    String form =
        "{\"type\":\"object\",\"properties\":{\"n\":{\"type\":\"integer\",\"maximum\":9}}}";
    return context.ask(Question.form("How many?", form)).text();
  }

  @Tool(value = "Pays back.", requiresApproval = true)
  void refund(int amount) {
    refunds.incrementAndGet();
  }

  Toolset tools() {
    return CounterToolset.of(this);
  }

  /** A scripted agent that calls "refund" or "book" when that is all it is told. */
  Agent agent() {
    // A new script for each request, since one keeps all that it was asked.
    ChatModel model =
        (request, call) ->
            ScriptedModel.answering(it -> replyTo(it.messages())).chat(request, call);
    return ReActAgent.builder(model).name("clerk").description("Helps.").tools(tools()).build();
  }

  private static Message replyTo(List<Message> messages) {
    String last = messages.get(messages.size() - 1).text();
    return switch (last) {
      case "refund" -> Message.assistant("", List.of(ToolCall.of("c", last, "{\"amount\":1}")));
      case "book" -> Message.assistant("", List.of(ToolCall.of("c", last, "{}")));
      default -> Message.assistant("Done.");
    };
  }
}
