package dev.tenon.provider.internal.responses;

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
import java.util.Iterator;

/** Writes a conversation as Responses input items. */
final class ResponsesInput {
  private ResponsesInput() {}

  static void write(Transcript conversation, JsonGenerator out) throws IOException {
    if (!conversation.system().isEmpty()) {
      out.writeStringField("instructions", conversation.system());
    }
    out.writeArrayFieldStart("input");
    for (Turn turn : conversation.turns()) {
      if (turn instanceof UserTurn user) {
        writeUser(user, out);
      } else if (turn instanceof ModelTurn own) {
        if (own.dataMatchesCalls(item -> is(item, "function_call"))) {
          replay(own, out);
        } else {
          writePlain(own, out);
        }
      }
    }
    out.writeEndArray();
  }

  private static void writeUser(UserTurn turn, JsonGenerator out) throws IOException {
    for (Result result : turn.results()) {
      out.writeStartObject();
      out.writeStringField("type", "function_call_output");
      out.writeStringField("call_id", result.call().id());
      out.writeStringField("output", result.text());
      out.writeEndObject();
    }
    if (!turn.texts().isEmpty()) {
      writeText("user", turn.text(), out);
    }
  }

  private static void writePlain(ModelTurn turn, JsonGenerator out) throws IOException {
    if (!turn.text().isEmpty()) {
      writeText("assistant", turn.text(), out);
    }
    for (Call call : turn.calls()) {
      Json.write(filled(Json.object().put("type", "function_call"), call), out);
    }
  }

  private static void replay(ModelTurn turn, JsonGenerator out) throws IOException {
    JsonNode items = turn.data();
    int end = items.size();
    while (is(items.path(end - 1), "reasoning")) {
      end--; // Reasoning is refused without the item that it led to.
    }
    // Reasoning that is only an id points at nothing, and the ids of other items point at it.
    boolean linked = items.valueStream().noneMatch(ResponsesInput::isHollowReasoning);
    Iterator<Call> calls = turn.calls().iterator();
    for (int i = 0; i < end; i++) {
      ObjectNode item = Nodes.copy(items.path(i));
      if (!linked) {
        item.remove("id");
      }
      if (linked || !is(item, "reasoning")) {
        Json.write(is(item, "function_call") ? filled(item, calls.next()) : item, out);
      }
    }
  }

  private static boolean isHollowReasoning(JsonNode item) {
    return is(item, "reasoning")
        && !item.hasNonNull("encrypted_content")
        && item.path("content").isEmpty();
  }

  private static ObjectNode filled(ObjectNode item, Call call) {
    return item.put("call_id", call.id())
        .put("name", call.name())
        .put("arguments", call.arguments());
  }

  private static boolean is(JsonNode item, String type) {
    return Nodes.text(item, "type").equals(type);
  }

  private static void writeText(String role, String text, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeStringField("role", role);
    out.writeStringField("content", text);
    out.writeEndObject();
  }
}
