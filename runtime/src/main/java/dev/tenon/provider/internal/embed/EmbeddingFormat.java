package dev.tenon.provider.internal.embed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Checks;
import dev.tenon.internal.Json;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.internal.BodyWriter;
import dev.tenon.provider.spi.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One API for embeddings: how a request is written, and how a reply is read. It does no I/O. */
public abstract class EmbeddingFormat {
  /** All that is sent beside the texts, and so all that the vectors depend on. */
  final ObjectNode options;

  private final @Nullable Integer dimensions;

  EmbeddingFormat(
      ObjectNode own, ObjectNode bodyFields, String textField, @Nullable Integer dimensions) {
    Checks.require(
        !bodyFields.has(textField),
        "The body field " + textField + " holds the texts, and cannot be set for an embedder.");
    this.options = BodyWriter.merge(own, bodyFields.deepCopy());
    this.dimensions = dimensions;
  }

  abstract JsonNode request(List<String> texts);

  /** The vectors of a reply, in the order of their texts. */
  abstract List<float[]> vectors(JsonNode reply);

  static JsonNode listIn(JsonNode reply, String field) {
    if (!reply.path(field).isArray()) {
      throw new Fault(Kind.BAD_REPLY).quoting(Json.display(reply));
    }
    return reply.path(field);
  }

  final float[] vector(JsonNode numbers) {
    if (!numbers.isArray() || !numbers.valueStream().allMatch(JsonNode::isNumber)) {
      throw new Fault(Kind.BAD_REPLY, "a vector is not a list of numbers")
          .quoting(Json.display(numbers));
    }
    if (dimensions != null && numbers.size() != dimensions) {
      throw new Fault(
              Kind.BAD_REPLY, "a vector has " + numbers.size() + " numbers, not " + dimensions)
          .advising("This model or server cannot give that many, so do not set the dimensions.");
    }
    float[] vector = new float[numbers.size()];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = numbers.get(i).floatValue();
    }
    return vector;
  }
}
