package dev.tenon.otel;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Event;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import java.util.List;
import java.util.Locale;

/** What was said in a run or step, as the conventions' opt-in attributes. */
final class Content {
  private static final int LONGEST_TEXT = 32_000;

  private Content() {}

  static Attributes of(Event started, Event.Ended ended) {
    AttributesBuilder content = Attributes.builder();
    if (started instanceof Event.RunStarted run && ended instanceof Event.RunEnded end) {
      input(content, List.of(Message.user(run.input())));
      if (end.outcome().isAnswered()) {
        output(content, Message.assistant(end.outcome().text()));
      }
    } else if (started instanceof Event.ModelStarted model
        && ended instanceof Event.ModelEnded end) {
      input(content, model.request().messages());
      end.reply().ifPresent(reply -> output(content, reply.message()));
    } else if (ended instanceof Event.ToolEnded tool) {
      content.put("gen_ai.tool.call.arguments", capped(tool.call().arguments()));
      if (!tool.result().isError()) {
        content.put("gen_ai.tool.call.result", capped(tool.result().text()));
      }
    }
    return content.build();
  }

  /** Each text is cut by itself, so that the JSON around it stays whole. */
  static String capped(String text) {
    return Texts.shorten(text, LONGEST_TEXT);
  }

  private static void input(AttributesBuilder content, List<Message> messages) {
    ArrayNode all = Json.array();
    messages.forEach(message -> all.add(json(message)));
    content.put("gen_ai.input.messages", Json.write(all));
  }

  private static void output(AttributesBuilder content, Message message) {
    ObjectNode reply =
        json(message).put("finish_reason", message.toolCalls().isEmpty() ? "stop" : "tool_call");
    content.put("gen_ai.output.messages", Json.write(Json.array().add(reply)));
  }

  private static ObjectNode json(Message message) {
    ObjectNode json = Json.object().put("role", message.role().name().toLowerCase(Locale.ROOT));
    ArrayNode parts = json.putArray("parts");
    ToolCall answered = message.answeredCall().orElse(null);
    if (answered != null) {
      parts
          .addObject()
          .put("type", "tool_call_response")
          .put("id", answered.id())
          .put("response", capped(message.text()));
    } else if (!message.text().isEmpty()) {
      parts.addObject().put("type", "text").put("content", capped(message.text()));
    }
    for (ToolCall call : message.toolCalls()) {
      parts
          .addObject()
          .put("type", "tool_call")
          .put("id", call.id())
          .put("name", call.name())
          .set("arguments", argumentsOf(call));
    }
    return json;
  }

  private static JsonNode argumentsOf(ToolCall call) {
    String text = capped(call.arguments());
    return Json.tryParse(text).orElseGet(() -> TextNode.valueOf(text));
  }
}
