package dev.tenon.provider.internal.gemini;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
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
import java.util.List;

/** Writes a conversation as Gemini contents. */
final class GeminiContents {
  /** What Google says to sign a call with when another model made it. */
  private static final String FOREIGN_SIGNATURE = "skip_thought_signature_validator";

  private GeminiContents() {}

  static void write(Transcript conversation, JsonGenerator out) throws IOException {
    if (!conversation.system().isEmpty()) {
      out.writeObjectFieldStart("systemInstruction");
      out.writeFieldName("parts");
      Json.write(text(conversation.system()), out);
      out.writeEndObject();
    }
    out.writeArrayFieldStart("contents");
    for (Turn turn : conversation.turns()) {
      if (turn instanceof ModelTurn own) {
        boolean replayable = own.dataMatchesCalls(part -> part.has("functionCall"));
        writeContent("model", replayable ? replayed(own) : plain(own), out);
      } else if (turn instanceof UserTurn user) {
        // The content that answers calls must have as many parts as there were calls.
        if (!user.results().isEmpty()) {
          writeContent("user", responses(user.results()), out);
        }
        if (!user.texts().isEmpty()) {
          writeContent("user", text(user.text()), out);
        }
      }
    }
    out.writeEndArray();
  }

  private static ArrayNode replayed(ModelTurn turn) {
    ArrayNode parts = Json.array();
    Iterator<Call> calls = turn.calls().iterator();
    for (JsonNode part : turn.data()) {
      parts.add(part.has("functionCall") ? filled(Nodes.copy(part), calls.next()) : part);
    }
    return parts;
  }

  private static ArrayNode plain(ModelTurn turn) {
    ArrayNode parts = turn.text().isEmpty() ? Json.array() : text(turn.text());
    for (int i = 0; i < turn.calls().size(); i++) {
      ObjectNode part = filled(Json.object(), turn.calls().get(i));
      parts.add(i == 0 ? part.put("thoughtSignature", FOREIGN_SIGNATURE) : part);
    }
    return parts;
  }

  private static ObjectNode filled(ObjectNode part, Call call) {
    ObjectNode function = Nodes.copy(part.path("functionCall"));
    function.put("id", call.id()).put("name", call.name()).set("args", call.input());
    return part.set("functionCall", function);
  }

  private static ArrayNode responses(List<Result> results) {
    ArrayNode parts = Json.array();
    for (Result result : results) {
      parts
          .addObject()
          .putObject("functionResponse")
          .put("id", result.call().id())
          .put("name", result.call().name())
          .putObject("response")
          .put(result.isError() ? "error" : "output", result.text());
    }
    return parts;
  }

  private static ArrayNode text(String text) {
    return Json.array().add(Json.object().put("text", text));
  }

  private static void writeContent(String role, ArrayNode parts, JsonGenerator out)
      throws IOException {
    Json.write(Json.object().put("role", role).set("parts", parts), out);
  }
}
