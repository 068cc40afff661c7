package dev.tenon.provider.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.provider.internal.schema.DerivedSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import okio.Buffer;

/** Writes a request's body into pooled buffers, with no tree for its large parts. */
final class BodyWriter {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final ObjectNode userFields;

  BodyWriter(WireFormat format, ObjectNode userFields) {
    for (Map.Entry<String, JsonNode> field : userFields.properties()) {
      String name = field.getKey();
      if (name.equals("stream") || format.conversationFields().contains(name)) {
        throw new IllegalArgumentException(
            "The body field " + name + " comes from each request, and cannot be set for a model.");
      }
    }
    if (userFields.hasNonNull("tools") && !userFields.path("tools").isArray()) {
      throw new IllegalArgumentException("The body field tools must be a list.");
    }
    this.userFields = userFields;
  }

  Buffer write(
      WireFormat format, Transcript conversation, Offer offer, ObjectNode more, boolean streaming) {
    SerializedString tools = offer.tools();
    DerivedSchema schema = offer.replySchemas().isEmpty() ? null : offer.replySchemas().get(0);
    JsonNode options =
        merge(format.options(schema, tools != null, streaming).setAll(more), userFields);
    Buffer body = new Buffer();
    try (JsonGenerator out = FACTORY.createGenerator(body.outputStream())) {
      out.writeStartObject();
      for (Map.Entry<String, JsonNode> option : options.properties()) {
        // The user's own tools are already among those of an offer that has any.
        if (tools == null || !option.getKey().equals("tools")) {
          out.writeFieldName(option.getKey());
          Json.write(option.getValue(), out);
        }
      }
      if (tools != null) {
        out.writeFieldName("tools");
        out.writeRawValue(tools);
      }
      format.writeConversation(conversation, out);
      out.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return body;
  }

  private static JsonNode merge(JsonNode ours, JsonNode theirs) {
    if (!(ours instanceof ObjectNode object) || !theirs.isObject()) {
      return theirs;
    }
    ObjectNode merged = Json.object().setAll(object);
    for (Map.Entry<String, JsonNode> field : theirs.properties()) {
      if (field.getValue().isNull()) {
        merged.remove(field.getKey());
      } else {
        merged.set(field.getKey(), merge(ours.path(field.getKey()), field.getValue()));
      }
    }
    return merged;
  }
}
