package dev.tenon.provider.internal.embed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gemini's {@code batchEmbedContents}, in which each text is a request with its own options. */
public final class GeminiEmbeddings extends EmbeddingFormat {
  public GeminiEmbeddings(String model, @Nullable Integer dimensions, ObjectNode bodyFields) {
    super(own(model, dimensions), bodyFields, "content", dimensions);
  }

  private static ObjectNode own(String model, @Nullable Integer dimensions) {
    ObjectNode own =
        Json.object().put("model", model.startsWith("models/") ? model : "models/" + model);
    return dimensions == null ? own : own.put("outputDimensionality", dimensions);
  }

  @Override
  JsonNode request(List<String> texts) {
    ArrayNode requests = Json.array();
    for (String text : texts) {
      ObjectNode request = options.deepCopy();
      request.putObject("content").putArray("parts").addObject().put("text", text);
      requests.add(request);
    }
    return Json.object().set("requests", requests);
  }

  @Override
  List<float[]> vectors(JsonNode reply) {
    return listIn(reply, "embeddings")
        .valueStream()
        .map(one -> vector(one.path("values")))
        .toList();
  }
}
