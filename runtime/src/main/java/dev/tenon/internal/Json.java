package dev.tenon.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;

/**
 * Reads and writes JSON trees without an {@code ObjectMapper}, which takes a quarter of a second to
 * load. {@code JsonNode.toString()} loads one too, so use {@link #write}.
 */
public final class Json {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** Apart, so that it is not loaded before the version of Jackson has been checked. */
  private static final class Streams {
    // Schemas nest about twice as deeply as the 100 levels that arguments may have.
    static final JsonFactory FACTORY =
        JsonFactory.builder()
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxNestingDepth(256)
                    .maxStringLength(64 << 20)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
  }

  private Json() {}

  public static ObjectNode object() {
    JacksonVersion.require();
    return NODES.objectNode();
  }

  public static ArrayNode array() {
    JacksonVersion.require();
    return NODES.arrayNode();
  }

  /**
   * Reads exactly one value. Numbers keep their digits and their spelling.
   *
   * @throws IllegalArgumentException if the text is not JSON, or repeats a key
   */
  public static JsonNode parse(String text) {
    JacksonVersion.require();
    try (JsonParser parser = Streams.FACTORY.createParser(text)) {
      parser.nextToken();
      JsonNode value = read(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more text follows the value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("not valid JSON: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@link #parse}, but empty where that would throw. */
  public static Optional<JsonNode> tryParse(String text) {
    try {
      return Optional.of(parse(text));
    } catch (IllegalArgumentException notJson) {
      return Optional.empty();
    }
  }

  /** Reads the value that starts at the parser's current token. */
  public static JsonNode read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new JsonParseException(parser, "the text holds no value");
    }
    return switch (token) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> readArray(parser);
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_NUMBER_INT -> readInteger(parser);
      case VALUE_NUMBER_FLOAT -> new WrittenNumber(parser.getDecimalValue(), parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      default -> throw new JsonParseException(parser, "unexpected " + token);
    };
  }

  /** Compact JSON. */
  public static String write(JsonNode value) {
    JacksonVersion.require();
    StringWriter text = new StringWriter();
    try (JsonGenerator generator = Streams.FACTORY.createGenerator(text)) {
      write(value, generator);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** Writes a tree to a generator that needs no codec. */
  public static void write(JsonNode value, JsonGenerator out) throws IOException {
    switch (value.getNodeType()) {
      case OBJECT -> {
        out.writeStartObject();
        for (Map.Entry<String, JsonNode> property : value.properties()) {
          out.writeFieldName(property.getKey());
          write(property.getValue(), out);
        }
        out.writeEndObject();
      }
      case ARRAY -> {
        out.writeStartArray();
        for (JsonNode item : value) {
          write(item, out);
        }
        out.writeEndArray();
      }
      case NUMBER -> out.writeNumber(value.asText());
      case BOOLEAN -> out.writeBoolean(value.booleanValue());
      case NULL, MISSING -> out.writeNull();
      case STRING, BINARY, POJO -> out.writeString(value.asText());
    }
  }

  /** The text as a JSON string. */
  public static String quote(String text) {
    return Escapes.quote(text, new StringBuilder(text.length() + 2)).toString();
  }

  /** A string as it is, and any other value as JSON. */
  public static String display(JsonNode value) {
    return value.isTextual() ? value.textValue() : write(value);
  }

  private static JsonNode readObject(JsonParser parser) throws IOException {
    ObjectNode object = object();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      object.set(name, read(parser));
    }
    return object;
  }

  private static JsonNode readArray(JsonParser parser) throws IOException {
    ArrayNode array = array();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      array.add(read(parser));
    }
    return array;
  }

  private static JsonNode readInteger(JsonParser parser) throws IOException {
    return switch (parser.getNumberType()) {
      case INT -> NODES.numberNode(parser.getIntValue());
      case LONG -> NODES.numberNode(parser.getLongValue());
      default -> NODES.numberNode(parser.getBigIntegerValue());
    };
  }

  /** Keeps {@code 1e2} from becoming {@code 1E+2} on its way from a model to a tool. */
  private static final class WrittenNumber extends DecimalNode {
    private static final long serialVersionUID = 1;
    private final String spelling;

    WrittenNumber(BigDecimal value, String spelling) {
      super(value);
      this.spelling = spelling;
    }

    @Override
    public String asText() {
      return spelling;
    }
  }
}
