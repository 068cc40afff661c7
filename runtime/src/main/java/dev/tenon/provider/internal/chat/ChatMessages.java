package dev.tenon.provider.internal.chat;

import static dev.tenon.provider.spi.MediaSupport.dataUrl;
import static dev.tenon.provider.spi.MediaSupport.pdfName;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.provider.internal.WireFormat;
import dev.tenon.provider.spi.Transcript.Call;
import dev.tenon.provider.spi.Transcript.ModelTurn;
import dev.tenon.provider.spi.Transcript.Result;
import dev.tenon.provider.spi.Transcript.Turn;
import dev.tenon.provider.spi.Transcript.UserTurn;
import dev.tenon.tool.Media;
import java.util.List;
import java.util.Set;

/** Writes turns as Chat Completions messages. */
final class ChatMessages {
  private final Set<Quirk> quirks;
  private final ArrayNode messages = Json.array();

  private ChatMessages(Set<Quirk> quirks) {
    this.quirks = quirks;
  }

  static ArrayNode of(String system, List<Turn> turns, Set<Quirk> quirks) {
    ChatMessages writer = new ChatMessages(quirks);
    for (Turn turn : system.isEmpty() ? turns : writer.addSystem(system, turns)) {
      if (turn instanceof ModelTurn own) {
        int calls = quirks.contains(Quirk.ONE_CALL_EACH) ? 1 : own.calls().size();
        writer.addAssistant(own.text(), own.calls().stream().limit(calls).toList(), own.data());
      } else if (turn instanceof UserTurn user) {
        writer.addUser(user);
      }
    }
    return writer.messages;
  }

  /** Gives the turns that are left, since the first may have to share the system's message. */
  private List<Turn> addSystem(String system, List<Turn> turns) {
    boolean asUser = quirks.contains(Quirk.NO_SYSTEM_ROLE);
    if (asUser && !turns.isEmpty() && turns.get(0) instanceof UserTurn first) {
      addUser(system + "\n\n" + first.text(), first.media());
      return turns.subList(1, turns.size());
    }
    add(asUser ? "user" : "system").put("content", system);
    return turns;
  }

  private void addUser(UserTurn turn) {
    for (int i = 0; i < turn.results().size(); i++) {
      Result result = turn.results().get(i);
      if (i > 0 && quirks.contains(Quirk.ONE_CALL_EACH)) {
        addAssistant("", List.of(result.call()), MissingNode.getInstance());
      }
      ObjectNode message = add("tool").put("tool_call_id", result.call().id());
      if (quirks.contains(Quirk.NAMED_RESULTS)) {
        message.put("name", result.call().name());
      }
      message.put("content", WireFormat.orPlaceholder(result.text()));
    }
    if (!turn.texts().isEmpty()) {
      if (!turn.results().isEmpty() && quirks.contains(Quirk.NO_USER_AFTER_TOOL)) {
        add("assistant").put("content", "Noted.");
      }
      addUser(WireFormat.orPlaceholder(turn.text()), turn.media());
    }
  }

  private void addUser(String text, List<Media> media) {
    if (media.isEmpty()) {
      add("user").put("content", text);
    } else {
      ArrayNode parts = add("user").putArray("content").add(textPart(text));
      media.forEach(file -> parts.add(mediaPart(file)));
    }
  }

  private ObjectNode mediaPart(Media file) {
    boolean mistral = quirks.contains(Quirk.MISTRAL_RULES);
    ObjectNode fields = Json.object();
    String audioFormat = file.mediaType().equals("audio/wav") ? "wav" : "mp3";
    return switch (file.kind()) {
      case IMAGE -> part("image_url", fields.put("url", dataUrl(file)));
      case PDF ->
          mistral
              ? part("document_url", fields.textNode(dataUrl(file)))
              : part("file", fields.put("filename", pdfName(file)).put("file_data", dataUrl(file)));
      case AUDIO ->
          mistral
              ? part("input_audio", fields.textNode(file.base64()))
              : part("input_audio", fields.put("data", file.base64()).put("format", audioFormat));
    };
  }

  private static ObjectNode part(String type, JsonNode value) {
    return Json.object().put("type", type).set(type, value);
  }

  private void addAssistant(String text, List<Call> calls, JsonNode data) {
    ObjectNode message = add("assistant");
    String thinking = Nodes.text(data, ReasoningFields.THINKING);
    if (thinking.isEmpty()) {
      message.put(
          "content", text.isBlank() && quirks.contains(Quirk.NULL_BESIDE_CALLS) ? null : text);
    } else {
      ArrayNode parts = message.putArray("content");
      parts.addObject().put("type", "thinking").putArray("thinking").add(textPart(thinking));
      if (!text.isEmpty()) {
        parts.add(textPart(text));
      }
    }
    ObjectNode fields = Nodes.copy(data.path(ReasoningFields.FIELDS));
    if (!quirks.contains(Quirk.TAKES_NO_REASONING)) {
      message.setAll(fields);
    }
    if (!calls.isEmpty()
        && quirks.contains(Quirk.CALLS_NEED_REASONING)
        && !fields.has("reasoning_content")) {
      message.put("reasoning_content", "");
    }
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      ObjectNode entry = message.withArrayProperty("tool_calls").addObject();
      entry.put("id", call.id()).put("type", "function");
      entry.putObject("function").put("name", call.name()).put("arguments", call.arguments());
      entry.setAll(Nodes.copy(data.path(ReasoningFields.CALL_FIELDS).path(i)));
    }
  }

  private ObjectNode add(String role) {
    return messages.addObject().put("role", role);
  }

  private static ObjectNode textPart(String text) {
    return Json.object().put("type", "text").put("text", text);
  }
}
