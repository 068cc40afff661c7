package dev.tenon.temporal;

import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.Toolset;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;

/** Agents of every loop over the same tools, on scripted models that keep no state. */
final class Desk {
  record Customer(String name) {}

  private final Consumer<String> log;

  /** Each tool tells the log of its call, and fails or blocks as the log does. */
  Desk(Consumer<String> log) {
    this.log = log;
  }

  @Tool(value = "Finds a price.", readOnly = true)
  BigDecimal price(String order) {
    log.accept("price " + order);
    return new BigDecimal("19.90");
  }

  @Tool(value = "Pays back.", requiresApproval = true)
  String refund(BigDecimal amount) {
    log.accept("refund " + amount);
    return "ok";
  }

  @Tool("Sends a message.")
  String send(String body) {
    log.accept("send " + body);
    return "ok";
  }

  @Tool(value = "Closes a ticket.", idempotent = true)
  void close(String ticket, ToolContext context) {
    log.accept("close " + context.idempotencyKey());
  }

  @Tool(value = "Says who asks.", readOnly = true)
  String who(String unused, @Param(fromContext = true) Customer customer) {
    return customer.name();
  }

  @Tool(value = "Repeats a letter.", readOnly = true)
  String letters(int count) {
    return "x".repeat(count);
  }

  Toolset tools() {
    return DeskToolset.of(this);
  }

  /** Prices, tells, refunds and tells again, by the loop that is named. */
  Agent agent(String kind) {
    return switch (kind) {
      case "react" -> react("price \"o1\"", "send \"a\"", "refund 19.90", "send \"b ok\"").build();
      case "rewoo" -> billing().name("desk").build();
      case "router" ->
          RouterAgent.builder(ScriptedModel.answering(request -> Message.assistant("billing")))
              .name("desk")
              .branch(billing().build())
              .build();
      default -> react("billing \"q\"").tools(billing().build().asTool()).build();
    };
  }

  /** Makes these calls, one in each turn, and answers with the last result. */
  ReActAgent.Builder react(String... calls) {
    ChatModel model =
        ScriptedModel.answering(
            request -> {
              List<Message> results =
                  request.messages().stream().filter(m -> m.role() == Message.Role.TOOL).toList();
              if (results.size() == calls.length) {
                return Message.assistant("done: " + results.get(results.size() - 1).text());
              }
              String[] call = calls[results.size()].split(" ", 2);
              return Message.assistant("", List.of(ToolCall.of(call[0], call[1])));
            });
    return ReActAgent.builder(model).name("desk").tools(tools());
  }

  ReWooAgent.Builder rewoo(String... steps) {
    ChatModel model =
        ScriptedModel.answering(
            request -> {
              boolean plans = !request.replySchemas().isEmpty();
              log.accept(plans ? "model plans" : "model solves");
              return Message.assistant(plans ? String.join("\n", steps) : "done");
            });
    return ReWooAgent.builder(model).name("desk").tools(tools());
  }

  ReWooAgent.Builder billing() {
    return rewoo("#E1 = price[o1]", "#E2 = send[a]", "#E3 = refund[#E1]", "#E4 = send[b #E3]")
        .name("billing")
        .description("Bills");
  }
}
