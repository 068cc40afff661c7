package dev.tenon.provider.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.provider.spi.SchemaDialect.DerivedSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import okio.Buffer;
import okio.ByteString;

/** Puts a request's body together from its options, and from parts that are already encoded. */
public final class BodyWriter {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final ObjectNode userFields;

  BodyWriter(WireFormat format) {
    userFields = format.settings.bodyFields();
    ObjectNode reserved = format.conversation("any", List.of()).put("stream", true);
    for (Map.Entry<String, JsonNode> field : reserved.properties()) {
      if (userFields.has(field.getKey())) {
        throw new IllegalArgumentException(
            "The body field "
                + field.getKey()
                + " comes from each request, and cannot be set for a model.");
      }
    }
    if (userFields.hasNonNull("tools") && !userFields.path("tools").isArray()) {
      throw new IllegalArgumentException("The body field tools must be a list.");
    }
  }

  Buffer write(Negotiation way, Buffer conversation, ObjectNode more, boolean streaming) {
    ByteString tools = way.offer().tools().json();
    List<DerivedSchema> schemas = way.offer().replySchemas();
    DerivedSchema schema = schemas.isEmpty() ? null : schemas.get(0);
    ObjectNode options =
        merge(way.format().options(schema, tools != null, streaming).setAll(more), userFields);
    if (tools != null) {
      options.remove("tools"); // The user's own are already among those of the offer.
    }
    ByteString json = encode(options);
    Buffer body = new Buffer().write(json, 0, json.size() - "}".length());
    body.writeUtf8(options.isEmpty() ? "" : ",");
    if (tools != null) {
      body.writeUtf8("\"tools\":").write(tools).writeByte(',');
    }
    body.write(conversation, conversation.size());
    return body.writeByte('}');
  }

  static ByteString encode(JsonNode value) {
    Buffer json = new Buffer();
    try (JsonGenerator out = FACTORY.createGenerator(json.outputStream())) {
      Json.write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return json.readByteString();
  }

  /** Our fields with the user's laid over them. A null takes a field out. */
  public static ObjectNode merge(ObjectNode ours, JsonNode theirs) {
    ObjectNode merged = Nodes.copy(ours);
    for (Map.Entry<String, JsonNode> field : theirs.properties()) {
      JsonNode value = field.getValue();
      if (value.isNull()) {
        merged.remove(field.getKey());
      } else if (value.isObject() && ours.get(field.getKey()) instanceof ObjectNode inner) {
        merged.set(field.getKey(), merge(inner, value));
      } else {
        merged.set(field.getKey(), value);
      }
    }
    return merged;
  }
}
