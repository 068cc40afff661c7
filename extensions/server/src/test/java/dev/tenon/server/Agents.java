package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Agents on scripted models, and their tools. */
final class Agents {
  /** A label that some models write, and that no client must see. */
  static final String ANSWER = "Final Answer: ";

  private Agents() {}

  static Toolset tool(
      String name, String description, String properties, Function<JsonNode, String> body) {
    ObjectNode schema = Json.object().put("type", "object");
    schema.set("properties", Json.parse(properties.replace('\'', '"')));
    schema.path("properties").fieldNames().forEachRemaining(schema.putArray("required")::add);
    ToolSpec spec =
        ToolSpec.builder(name)
            .description(description)
            .readOnly(true)
            .inputSchema(Json.write(schema.put("additionalProperties", false)))
            .build();
    return Toolset.of(
        spec, (arguments, context) -> ToolResult.ofText(body.apply(Json.parse(arguments))));
  }

  /** A lamp's price waits for the latch. */
  static Toolset price(CountDownLatch lamps) {
    return tool(
        "price",
        "Looks up an item's price in euros.",
        "{'item':{'type':'string','description':'its name in the catalogue'}}",
        in -> {
          if (in.path("item").asText().equals("lamp")) {
            await(lamps);
            return "39.50";
          }
          return "249.00";
        });
  }

  static Toolset multiply() {
    return tool(
        "multiply",
        "Multiplies two numbers.",
        "{'a':{'type':'number'},'b':{'type':'number'}}",
        in -> in.path("a").decimalValue().multiply(in.path("b").decimalValue()).toPlainString());
  }

  static Agent react(ChatModel model, Toolset... tools) {
    return ReActAgent.builder(model).name("desk").tools(multiply()).tools(tools).build();
  }

  /** Multiplies 6 by 7, then says so. */
  static Agent multiplying() {
    return react(
        ScriptedModel.calling("multiply", "{\"a\":6,\"b\":7}").thenSays(ANSWER + "It is 42."));
  }

  /** Repeats its input. Given "fail", it begins an answer and then fails. */
  static Agent echoing() {
    return react(
        (request, call) -> {
          if (lastText(request).equals("fail")) {
            call.emit(ANSWER + "I was about to say ");
            throw new ModelException(ModelException.Kind.UNAVAILABLE, "The line went dead.");
          }
          return say(call, "You said: ", lastText(request));
        });
  }

  static ChatReply say(ChatCall call, String... pieces) {
    call.emit(ANSWER);
    List.of(pieces).forEach(call::emit);
    return ChatReply.of(Message.assistant(ANSWER + String.join("", pieces)), Usage.of(10, 5));
  }

  static String lastText(ChatRequest request) {
    return request.messages().get(request.messages().size() - 1).text();
  }

  static void await(CountDownLatch latch) {
    try {
      latch.await();
    } catch (InterruptedException e) {
      throw new ModelException(ModelException.Kind.CANCELLED, "Interrupted");
    }
  }

  /** A scripted model that says "one ", waits to be released, and says "two". */
  static final class Held implements ChatModel {
    final Semaphore entered = new Semaphore(0);
    final CountDownLatch release = new CountDownLatch(1);
    final CountDownLatch cancelled = new CountDownLatch(1);

    @Override
    public ChatReply chat(ChatRequest request, ChatCall call) {
      call.emit(ANSWER + "one ");
      call.cancellation().onCancel(cancelled::countDown);
      entered.release();
      await(release);
      call.emit("two");
      return ChatReply.of(Message.assistant(ANSWER + "one two"), Usage.NONE);
    }
  }
}
