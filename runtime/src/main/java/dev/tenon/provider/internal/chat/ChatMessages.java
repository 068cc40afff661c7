package dev.tenon.provider.internal.chat;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.provider.internal.Nodes;
import dev.tenon.provider.internal.Transcript;
import dev.tenon.provider.internal.Transcript.Call;
import dev.tenon.provider.internal.Transcript.ModelTurn;
import dev.tenon.provider.internal.Transcript.Result;
import dev.tenon.provider.internal.Transcript.Turn;
import dev.tenon.provider.internal.Transcript.UserTurn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a conversation as Chat Completions messages. */
final class ChatMessages {
  private final Set<Quirk> quirks;
  private final boolean oneCallEach;

  ChatMessages(Set<Quirk> quirks, String model) {
    this.quirks = quirks;
    this.oneCallEach =
        quirks.contains(Quirk.ONE_CALL_EACH)
            || (quirks.contains(Quirk.META_TEMPLATES) && Names.fold(model).contains("llama3"));
  }

  boolean hasCallsWithoutText(Transcript conversation) {
    return conversation.turns().stream()
        .anyMatch(
            turn ->
                turn instanceof ModelTurn own
                    && (own.text().isBlank() || (oneCallEach && own.calls().size() > 1)));
  }

  void write(Transcript conversation, JsonGenerator out) throws IOException {
    out.writeArrayFieldStart("messages");
    List<Turn> turns = conversation.turns();
    String system = conversation.system();
    if (!system.isEmpty() && !quirks.contains(Quirk.NO_SYSTEM_ROLE)) {
      writeText("system", system, out);
    } else if (!system.isEmpty()) {
      if (!turns.isEmpty() && turns.get(0) instanceof UserTurn first) {
        system += "\n\n" + first.text();
        turns = turns.subList(1, turns.size());
      }
      writeText("user", system, out);
    }
    for (Turn turn : turns) {
      if (turn instanceof ModelTurn own) {
        boolean split = oneCallEach && own.calls().size() > 1;
        writeAssistant(
            own.text(), split ? own.calls().subList(0, 1) : own.calls(), own.data(), out);
      } else if (turn instanceof UserTurn user) {
        writeUser(user, out);
      }
    }
    out.writeEndArray();
  }

  private void writeUser(UserTurn turn, JsonGenerator out) throws IOException {
    for (int i = 0; i < turn.results().size(); i++) {
      Result result = turn.results().get(i);
      if (oneCallEach && i > 0) {
        writeAssistant("", List.of(result.call()), MissingNode.getInstance(), out);
      }
      out.writeStartObject();
      out.writeStringField("role", "tool");
      out.writeStringField("tool_call_id", result.call().id());
      if (quirks.contains(Quirk.NAMED_RESULTS)) {
        out.writeStringField("name", result.call().name());
      }
      out.writeStringField("content", Nodes.orPlaceholder(result.text()));
      out.writeEndObject();
    }
    if (!turn.texts().isEmpty()) {
      if (!turn.results().isEmpty() && quirks.contains(Quirk.NO_USER_AFTER_TOOL)) {
        writeText("assistant", "Noted.", out);
      }
      writeText("user", Nodes.orPlaceholder(turn.text()), out);
    }
  }

  private void writeAssistant(String text, List<Call> calls, JsonNode data, JsonGenerator out)
      throws IOException {
    out.writeStartObject();
    out.writeStringField("role", "assistant");
    out.writeFieldName("content");
    writeContent(text, Nodes.text(data, Reasoning.THINKING), out);
    JsonNode fields = data.path(Reasoning.FIELDS);
    if (!quirks.contains(Quirk.TAKES_NO_REASONING)) {
      writeFields(fields, out);
    }
    if (!calls.isEmpty()) {
      if (quirks.contains(Quirk.CALLS_NEED_REASONING) && !fields.has("reasoning_content")) {
        out.writeStringField("reasoning_content", "");
      }
      out.writeArrayFieldStart("tool_calls");
      for (int i = 0; i < calls.size(); i++) {
        writeCall(calls.get(i), data.path(Reasoning.CALL_FIELDS).path(i), out);
      }
      out.writeEndArray();
    }
    out.writeEndObject();
  }

  private void writeContent(String text, String thinking, JsonGenerator out) throws IOException {
    if (thinking.isEmpty()) {
      if (text.isBlank() && quirks.contains(Quirk.NULL_BESIDE_CALLS)) {
        out.writeNull();
      } else {
        out.writeString(text);
      }
      return;
    }
    ArrayNode parts = Json.array();
    parts
        .addObject()
        .put("type", "thinking")
        .putArray("thinking")
        .addObject()
        .put("type", "text")
        .put("text", thinking);
    if (!text.isEmpty()) {
      parts.addObject().put("type", "text").put("text", text);
    }
    Json.write(parts, out);
  }

  private static void writeCall(Call call, JsonNode fields, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeStringField("id", call.id());
    out.writeStringField("type", "function");
    out.writeObjectFieldStart("function");
    out.writeStringField("name", call.name());
    out.writeStringField("arguments", call.arguments());
    out.writeEndObject();
    writeFields(fields, out);
    out.writeEndObject();
  }

  private static void writeFields(JsonNode fields, JsonGenerator out) throws IOException {
    for (Map.Entry<String, JsonNode> field : fields.properties()) {
      out.writeFieldName(field.getKey());
      Json.write(field.getValue(), out);
    }
  }

  private static void writeText(String role, String text, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeStringField("role", role);
    out.writeStringField("content", text);
    out.writeEndObject();
  }
}
