package dev.tenon.mcp.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON for the SDK, whose own mapper turns every decimal into a {@code double}. */
public final class ExactJson implements McpJsonMapper {
  /** Keeps each number as it was spelt. */
  public static final ExactJson VALUES = new ExactJson(false);

  /**
   * Also gives a request's {@code params.arguments} as the text that came, so that the toolset is
   * the only one to read it, and copies its id to {@link #REQUEST_ID} among the params.
   */
  public static final ExactJson REQUESTS = new ExactJson(true);

  /** The SDK does not tell a handler which request it serves, and a cancellation names one. */
  public static final String REQUEST_ID = "dev.tenon/requestId";

  // Escapes let half a surrogate pair survive UTF-8. Long numbers are only ever copied.
  private static final ObjectMapper MAPPER =
      new ObjectMapper(
              JsonFactory.builder()
                  .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNumberLength(Protocol.LARGEST_MESSAGE)
                          .maxNestingDepth(500)
                          .build())
                  .build())
          .registerModule(
              new SimpleModule()
                  .addSerializer(Numeral.class, new NumeralWriter())
                  .addSerializer(McpError.class, new ErrorWriter())
                  .addDeserializer(Object.class, new ValueReader()));

  private final boolean requests;

  private ExactJson(boolean requests) {
    this.requests = requests;
  }

  /** JSON that is known to be valid, as maps, lists and scalars. */
  public static @Nullable Object plain(String json) {
    try {
      return VALUES.parse(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** As {@link #plain}, for a JSON object. */
  public static Map<String, Object> plainObject(String json) {
    return VALUES.convertValue(plain(json), new TypeRef<Map<String, Object>>() {});
  }

  public static String text(@Nullable Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What lies at the end of these names in nested maps, if anything. */
  public static @Nullable Object at(@Nullable Object value, String... path) {
    for (String name : path) {
      value = value instanceof Map<?, ?> map ? map.get(name) : null;
    }
    return value;
  }

  @Override
  public <T> T readValue(String content, Class<T> type) throws IOException {
    return convertValue(message(content), type);
  }

  @Override
  public <T> T readValue(byte[] content, Class<T> type) throws IOException {
    return readValue(new String(content, UTF_8), type);
  }

  @Override
  public <T> T readValue(String content, TypeRef<T> type) throws IOException {
    return convertValue(message(content), type);
  }

  @Override
  public <T> T readValue(byte[] content, TypeRef<T> type) throws IOException {
    return readValue(new String(content, UTF_8), type);
  }

  @Override
  public <T> T convertValue(@Nullable Object value, Class<T> type) {
    return convert(value, type);
  }

  @Override
  public <T> T convertValue(@Nullable Object value, TypeRef<T> type) {
    return convert(value, type.getType());
  }

  @Override
  public String writeValueAsString(Object value) throws IOException {
    return MAPPER.writeValueAsString(value);
  }

  @Override
  public byte[] writeValueAsBytes(Object value) throws IOException {
    return MAPPER.writeValueAsBytes(value);
  }

  /** The SDK sends the other side the message of what this throws. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // Both callers are given the type.
  private static <T> T convert(@Nullable Object value, Type type) {
    try {
      return MAPPER.convertValue(value, MAPPER.constructType(type));
    } catch (IllegalArgumentException namesClasses) {
      throw new IllegalArgumentException("A part of the message is missing, or of the wrong type.");
    }
  }

  private Map<Object, Object> message(String text) throws IOException {
    if (!(parse(text) instanceof Map<?, ?> read)) {
      throw new IOException("A message must be one JSON object.");
    }
    Map<Object, Object> message = new LinkedHashMap<>(read);
    if (requests && read.get("id") != null && read.get("params") instanceof Map<?, ?> params) {
      Map<Object, Object> marked = new LinkedHashMap<>(params);
      marked.put(REQUEST_ID, read.get("id"));
      message.put("params", marked);
    }
    return message;
  }

  private @Nullable Object parse(String text) throws IOException {
    try (JsonParser parser = MAPPER.getFactory().createParser(text.toCharArray())) {
      if (parser.nextToken() == null) {
        throw new JsonParseException(parser, "The text holds no value.");
      }
      Object value = read(parser, requests ? text : null);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "More text follows the value.");
      }
      return value;
    }
  }

  /** The source is the text that the parser reads, if arguments are to be cut from it. */
  private static @Nullable Object read(JsonParser parser, @Nullable String source)
      throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> readObject(parser, source);
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser, null));
        }
        yield items;
      }
      case VALUE_NUMBER_INT -> whole(parser.getText());
      case VALUE_NUMBER_FLOAT -> new Numeral(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getText();
    };
  }

  private static Object readObject(JsonParser parser, @Nullable String source) throws IOException {
    JsonStreamContext outer = parser.getParsingContext().getParent();
    boolean isParams =
        source != null && outer.getNestingDepth() == 1 && "params".equals(outer.getCurrentName());
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (String name; (name = parser.nextFieldName()) != null; ) {
      parser.nextToken();
      boolean asText = isParams && name.equals("arguments");
      members.put(name, asText && source != null ? cut(parser, source) : read(parser, source));
    }
    return members;
  }

  private static String cut(JsonParser parser, String source) throws IOException {
    if (parser.currentToken().isScalarValue()) {
      return text(read(parser, null));
    }
    int start = (int) parser.currentTokenLocation().getCharOffset();
    return source.substring(start, (int) parser.skipChildren().currentLocation().getCharOffset());
  }

  private static Object whole(String digits) {
    try {
      return digits.equals("-0") ? new Numeral(digits) : Long.valueOf(digits);
    } catch (NumberFormatException tooLong) {
      return new Numeral(digits);
    }
  }

  private record Numeral(String spelling) {
    @Override
    public String toString() {
      return spelling;
    }
  }

  private static final class NumeralWriter extends JsonSerializer<Numeral> {
    @Override
    public void serialize(Numeral number, JsonGenerator out, SerializerProvider unused)
        throws IOException {
      out.writeNumber(number.spelling());
    }
  }

  /** The SDK's servlet sends its exception as a refusal's body, stack trace and all. */
  private static final class ErrorWriter extends JsonSerializer<McpError> {
    @Override
    public void serialize(McpError error, JsonGenerator out, SerializerProvider values)
        throws IOException {
      out.writeStartObject();
      out.writeStringField("jsonrpc", "2.0");
      out.writeNullField("id");
      values.defaultSerializeField("error", error.getJsonRpcError(), out);
      out.writeEndObject();
    }
  }

  private static final class ValueReader extends JsonDeserializer<Object> {
    @Override
    public @Nullable Object deserialize(JsonParser parser, DeserializationContext unused)
        throws IOException {
      return read(parser, null);
    }
  }
}
