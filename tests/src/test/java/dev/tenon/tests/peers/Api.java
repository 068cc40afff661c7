package dev.tenon.tests.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.tests.peers.ScriptedApi.Turn;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a scripted turn with every field that the vendors' own clients insist on. Each is signed,
 * and costs 10 tokens in, of which a cache gave 4 and took 1, and 2 out.
 */
enum Api {
  OPENAI("/response_format/json_schema/schema", "/tools/%d/function/parameters") {
    private static final String USAGE =
        """
        {"prompt_tokens":10,"completion_tokens":2,"total_tokens":12,
         "prompt_tokens_details":{"cached_tokens":4,"cache_write_tokens":1},
         "completion_tokens_details":{"reasoning_tokens":1}}""";

    @Override
    JsonNode whole(Turn turn, String signature) {
      ObjectNode message = message(turn, signature).put("content", turn.text());
      return completion("message", message, reason(turn)).set("usage", Json.parse(USAGE));
    }

    @Override
    List<String> events(Turn turn, String signature) {
      ObjectNode first = message(turn, signature);
      JsonNode calls = first.remove("tool_calls");
      List<JsonNode> chunks = new ArrayList<>(List.of(completion("delta", first, null)));
      for (String word : words(turn.text())) {
        chunks.add(completion("delta", Json.object().put("content", word), null));
      }
      for (JsonNode call : calls == null ? Json.array() : calls) {
        chunks.add(
            completion("delta", Json.object().set("tool_calls", Json.array().add(call)), null));
      }
      chunks.add(completion("delta", Json.object(), reason(turn)));
      ObjectNode last = completion("delta", Json.object(), null).set("usage", Json.parse(USAGE));
      chunks.add(last.set("choices", Json.array()));
      return Stream.concat(chunks.stream().map(Json::write), Stream.of("[DONE]"))
          .map(data -> "data: " + data + "\n\n")
          .toList();
    }

    private ObjectNode message(Turn turn, String signature) {
      ObjectNode message =
          Json.object().put("role", "assistant").put("reasoning_content", signature);
      for (ToolCall call : turn.calls()) {
        ArrayNode calls = message.withArrayProperty("tool_calls");
        ObjectNode one = Json.object().put("index", calls.size()).put("id", call.id());
        ObjectNode function = one.put("type", "function").putObject("function");
        function.put("name", call.name()).put("arguments", call.arguments());
        calls.add(one);
      }
      return message;
    }

    private ObjectNode completion(String field, JsonNode content, String reason) {
      ObjectNode reply = Json.object().put("id", "r").put("created", 1).put("model", "scripted");
      reply.put("object", field.equals("delta") ? "chat.completion.chunk" : "chat.completion");
      ObjectNode choice = reply.putArray("choices").addObject().put("index", 0);
      choice.put("finish_reason", reason).set(field, content);
      return reply;
    }

    private String reason(Turn turn) {
      return switch (turn.ending()) {
        case WHOLE -> turn.calls().isEmpty() ? "stop" : "tool_calls";
        case CUT_OFF -> "length";
        case FILTERED -> "content_filter";
        case MALFORMED -> "malformed_function_call";
      };
    }
  },

  ANTHROPIC("/output_config/format/schema", "/tools/%d/input_schema") {
    @Override
    JsonNode whole(Turn turn, String signature) {
      ObjectNode message = Json.object().put("id", "r").put("type", "message");
      message.put("role", "assistant").put("model", "scripted").put("stop_reason", reason(turn));
      ObjectNode usage = message.putObject("usage").put("input_tokens", 5).put("output_tokens", 2);
      usage.put("cache_read_input_tokens", 4).put("cache_creation_input_tokens", 1);
      ArrayNode content = message.putArray("content");
      content.addObject().put("type", "thinking").put("thinking", "Hm").put("signature", signature);
      if (!turn.text().isEmpty()) {
        content.addObject().put("type", "text").put("text", turn.text());
      }
      for (ToolCall call : turn.calls()) {
        ObjectNode block = content.addObject().put("type", "tool_use").put("id", call.id());
        block.put("name", call.name()).set("input", Json.parse(call.arguments()));
      }
      return message;
    }

    @Override
    List<String> events(Turn turn, String signature) {
      ObjectNode message = (ObjectNode) whole(turn, signature);
      JsonNode content = message.replace("content", Json.array());
      List<ObjectNode> events = new ArrayList<>();
      events.add(typed("message_start").set("message", message.putNull("stop_reason")));
      for (int i = 0; i < content.size(); i++) {
        ObjectNode block = (ObjectNode) content.get(i);
        List<ObjectNode> deltas = takeDeltas(block);
        events.add(typed("content_block_start").put("index", i).set("content_block", block));
        for (ObjectNode delta : deltas) {
          events.add(typed("content_block_delta").put("index", i).set("delta", delta));
        }
        events.add(typed("content_block_stop").put("index", i));
      }
      ObjectNode ending = typed("message_delta").set("usage", message.get("usage"));
      events.add(ending.set("delta", Json.object().put("stop_reason", reason(turn))));
      events.add(typed("message_stop"));
      return events.stream()
          .map(e -> "event: " + e.get("type").asText() + "\ndata: " + Json.write(e) + "\n\n")
          .toList();
    }

    private List<ObjectNode> takeDeltas(ObjectNode block) {
      if (block.has("input")) {
        String arguments = Json.write(block.replace("input", Json.object()));
        return List.of(typed("input_json_delta").put("partial_json", arguments));
      }
      List<ObjectNode> deltas = new ArrayList<>();
      for (String field : List.of("thinking", "signature", "text")) {
        if (block.has(field)) {
          words(block.get(field).asText())
              .forEach(word -> deltas.add(typed(field + "_delta").put(field, word)));
          block.put(field, "");
        }
      }
      return deltas;
    }

    private ObjectNode typed(String type) {
      return Json.object().put("type", type);
    }

    private String reason(Turn turn) {
      return switch (turn.ending()) {
        case WHOLE -> turn.calls().isEmpty() ? "end_turn" : "tool_use";
        case CUT_OFF -> "max_tokens";
        case FILTERED -> "refusal";
        case MALFORMED -> "schema_enforcement_failed";
      };
    }
  };

  private final String replySchema;
  private final String toolSchema;

  Api(String replySchema, String toolSchema) {
    this.replySchema = replySchema;
    this.toolSchema = toolSchema;
  }

  abstract JsonNode whole(Turn turn, String signature);

  abstract List<String> events(Turn turn, String signature);

  JsonNode replySchema(JsonNode request) {
    return request.at(replySchema);
  }

  JsonNode toolSchema(JsonNode request, int tool) {
    return request.at(toolSchema.replace("%d", Integer.toString(tool)));
  }

  private static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split("(?<= )"));
  }
}
