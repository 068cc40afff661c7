package dev.tenon.provider.internal.anthropic;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.provider.internal.Nodes;
import dev.tenon.provider.internal.Transcript;
import dev.tenon.provider.internal.Transcript.Call;
import dev.tenon.provider.internal.Transcript.ModelTurn;
import dev.tenon.provider.internal.Transcript.Result;
import dev.tenon.provider.internal.Transcript.Turn;
import dev.tenon.provider.internal.Transcript.UserTurn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Writes a conversation as Anthropic messages, with cache marks on the system text and the end. */
final class AnthropicMessages {
  private AnthropicMessages() {}

  static void write(Transcript conversation, boolean marksCache, JsonGenerator out)
      throws IOException {
    if (!conversation.system().isBlank()) {
      out.writeFieldName("system");
      writeBlocks(List.of(text(conversation.system())), marksCache, out);
    }
    out.writeArrayFieldStart("messages");
    for (Iterator<Turn> turns = conversation.turns().iterator(); turns.hasNext(); ) {
      Turn turn = turns.next();
      out.writeStartObject();
      out.writeStringField("role", turn instanceof UserTurn ? "user" : "assistant");
      out.writeFieldName("content");
      if (turn instanceof UserTurn user) {
        writeBlocks(blocks(user), marksCache && !turns.hasNext(), out);
      } else if (turn instanceof ModelTurn own) {
        writeBlocks(blocks(own), /* marked= */ false, out);
      }
      out.writeEndObject();
    }
    out.writeEndArray();
  }

  static void markForCache(ObjectNode block) {
    block.putObject("cache_control").put("type", "ephemeral");
  }

  private static void writeBlocks(List<ObjectNode> blocks, boolean marked, JsonGenerator out)
      throws IOException {
    if (marked) {
      markForCache(blocks.get(blocks.size() - 1));
    }
    Json.write(Json.array().addAll(blocks), out);
  }

  private static List<ObjectNode> blocks(UserTurn turn) {
    List<ObjectNode> blocks = new ArrayList<>();
    for (Result result : turn.results()) {
      ObjectNode block =
          Json.object().put("type", "tool_result").put("tool_use_id", result.call().id());
      block.put("content", Nodes.orPlaceholder(result.text()));
      blocks.add(result.isError() ? block.put("is_error", true) : block);
    }
    turn.texts().forEach(said -> blocks.add(text(Nodes.orPlaceholder(said))));
    return blocks;
  }

  private static List<ObjectNode> blocks(ModelTurn turn) {
    List<ObjectNode> blocks = new ArrayList<>();
    if (turn.dataMatchesCalls(block -> is(block, "tool_use"))) {
      Iterator<Call> calls = turn.calls().iterator();
      for (JsonNode block : turn.data()) {
        blocks.add(
            is(block, "tool_use") ? filled(Nodes.copy(block), calls.next()) : Nodes.copy(block));
      }
    } else {
      blocks.add(text(turn.text()));
      turn.calls().forEach(call -> blocks.add(filled(Json.object().put("type", "tool_use"), call)));
    }
    blocks.removeIf(block -> is(block, "text") && Nodes.text(block, "text").isBlank());
    return blocks;
  }

  private static ObjectNode filled(ObjectNode block, Call call) {
    return block.put("id", call.id()).put("name", call.name()).set("input", call.input());
  }

  private static ObjectNode text(String text) {
    return Json.object().put("type", "text").put("text", text);
  }

  private static boolean is(JsonNode block, String type) {
    return Nodes.text(block, "type").equals(type);
  }
}
