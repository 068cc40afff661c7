package dev.tenon.tests.durable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Agents of every loop over the same tools, on a scripted model that keeps no state of its own. */
public final class Desk {
  final AtomicInteger modelCalls = new AtomicInteger();
  final List<String> reads = new CopyOnWriteArrayList<>();
  volatile Runnable beforeReply = () -> {};
  private final Consumer<String> effects;

  public Desk(Consumer<String> effects) {
    this.effects = effects;
  }

  @Tool(value = "Finds a price.", readOnly = true)
  BigDecimal price(String order) {
    reads.add(order);
    return new BigDecimal("19.90");
  }

  @Tool(value = "Pays back.", requiresApproval = true)
  String refund(BigDecimal amount) {
    effects.accept("refund " + amount);
    return "ok";
  }

  @Tool("Sends a message.")
  String send(String body) {
    effects.accept("send " + body);
    return "ok";
  }

  Toolset tools() {
    return DeskToolset.of(this);
  }

  public Agent agent(String kind) {
    return switch (kind) {
      case "react" -> react().build();
      case "rewoo" -> rewoo().build();
      case "router" ->
          RouterAgent.builder(model(request -> Message.assistant("rewoo")))
              .branch(rewoo().build())
              .build();
      default ->
          ReActAgent.builder(calling("rewoo \"q\""))
              .name("nested")
              .tools(rewoo().build().asTool())
              .build();
    };
  }

  ReActAgent.Builder react() {
    return ReActAgent.builder(
            calling("price \"o1\"", "send \"a\"", "refund 19.90", "send \"b ok\""))
        .tools(tools());
  }

  ReWooAgent.Builder rewoo() {
    String plan =
        "#E1 = price[o1]\n#E2 = send[a]\n#E3 = refund[#E1]\n#E4 = send[b #E3]\n#E5 = price[after #E2]";
    return ReWooAgent.builder(
            model(request -> Message.assistant(request.replySchemas().isEmpty() ? "done" : plan)))
        .description("Bills")
        .tools(tools());
  }

  /** Makes these calls, one in each turn, and then answers. */
  ChatModel calling(String... calls) {
    return model(
        request -> {
          int turn =
              (int)
                  request.messages().stream()
                      .filter(message -> message.role() == Message.Role.TOOL)
                      .count();
          if (turn == calls.length) {
            return Message.assistant("done");
          }
          String[] call = calls[turn].split(" ", 2);
          return Message.assistant("", List.of(ToolCall.of(call[0], call[1])))
              .withProviderData(ProviderData.of("f", "{\"sig\":\"zz9\"}"));
        });
  }

  /** Resumes until the run is over, approving what needs it and looking up what is in doubt. */
  static Outcome finish(Agent agent, Journal journal, Supplier<List<String>> effects) {
    for (int round = 0; round < 10; round++) {
      Outcome outcome = agent.resume(journal);
      if (outcome.status() != Status.WAITING) {
        return outcome;
      }
      SavedRun saved = SavedRun.read(journal);
      for (Hold hold : saved.waiting()) {
        JsonNode arguments = Json.parse(hold.call().arguments());
        String effect =
            hold.call().name()
                + " "
                + (arguments.isObject() ? arguments.elements().next() : arguments).asText();
        if (hold.reason() == Hold.Reason.APPROVAL) {
          saved.approve(hold.id(), "boss");
        } else if (effects.get().contains(effect)) {
          saved.confirm(hold.id(), "checker", ToolResult.ofText("ok"));
        } else {
          saved.runAgain(hold.id(), "checker");
        }
      }
    }
    throw new AssertionError("The run keeps waiting");
  }

  private ChatModel model(Function<ChatRequest, Message> reply) {
    return ScriptedModel.answering(
        request -> {
          modelCalls.incrementAndGet();
          beforeReply.run();
          return reply.apply(request);
        });
  }
}
