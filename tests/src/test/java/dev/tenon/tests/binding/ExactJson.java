package dev.tenon.tests.binding;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Strict JSON through databind, with every digit kept. */
final class ExactJson {
  static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNumberLength(10_000).build())
                  .build())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private ExactJson() {}

  static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The values of a list that is written with single quotes and without its brackets. */
  static List<JsonNode> values(String list) {
    return parse("[" + list.replace('\'', '"') + "]").valueStream().toList();
  }

  /** Maps, lists and scalars, which are equal where the JSON values are. */
  static @Nullable Object plain(JsonNode json) {
    if (json.isObject()) {
      Map<String, @Nullable Object> members = new LinkedHashMap<>();
      json.forEachEntry((name, value) -> members.put(name, plain(value)));
      return members;
    }
    return switch (json.getNodeType()) {
      case ARRAY -> json.valueStream().map(ExactJson::plain).toList();
      case NUMBER -> writtenOut(json.decimalValue());
      case BOOLEAN -> json.booleanValue();
      default -> json.textValue();
    };
  }

  /** 1e2 is 100, but 1.50 is not 1.5. */
  static BigDecimal writtenOut(BigDecimal number) {
    return number.scale() < 0 ? number.setScale(0) : number;
  }
}
