package dev.tenon.provider.internal.embed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.spi.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** OpenAI's {@code /embeddings}, which most servers have taken up. */
public final class OpenAiEmbeddings extends EmbeddingFormat {
  public OpenAiEmbeddings(
      String provider, String model, @Nullable Integer dimensions, ObjectNode bodyFields) {
    super(own(provider, model, dimensions), bodyFields, "input", dimensions);
  }

  private static ObjectNode own(String provider, String model, @Nullable Integer dimensions) {
    ObjectNode own = Json.object().put("model", model);
    if (dimensions != null) {
      own.put(provider.equals("mistral") ? "output_dimension" : "dimensions", dimensions);
    }
    if (provider.equals("nim")) {
      // Many of its models take only 512 tokens.
      own.put("truncate", "END");
      // Its retrieval models need a side, unless their name gives one. Requests and their examples
      // are both queries.
      if (!model.matches(".*-(query|passage)")) {
        own.put("input_type", "query");
      }
    }
    return own;
  }

  @Override
  JsonNode request(List<String> texts) {
    ObjectNode body = options.deepCopy();
    ArrayNode input = body.putArray("input");
    texts.forEach(input::add);
    return body;
  }

  @Override
  List<float[]> vectors(JsonNode reply) {
    JsonNode data = listIn(reply, "data");
    float[][] vectors = new float[data.size()][];
    for (int i = 0; i < vectors.length; i++) {
      JsonNode item = data.get(i);
      // Some servers give no index, and Google's gives none for 0.
      int index = item.hasNonNull("index") ? item.path("index").asInt(-1) : i;
      if (index < 0 || index >= vectors.length || vectors[index] != null) {
        throw new Fault(Kind.BAD_REPLY, "the vectors' indexes repeat or skip a text");
      }
      vectors[index] = vector(item.path("embedding"));
    }
    return List.of(vectors);
  }
}
