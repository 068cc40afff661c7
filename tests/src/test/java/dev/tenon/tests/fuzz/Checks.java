package dev.tenon.tests.fuzz;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** What the targets judge by. None of it is Tenon's own code, and it is quicker than AssertJ. */
final class Checks {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Checks() {}

  static void check(boolean holds, String property, Object... evidence) {
    if (!holds) {
      throw new AssertionError(
          "It does not hold that "
              + property
              + ": "
              + Stream.of(evidence).map(each -> quote(String.valueOf(each))).toList());
    }
  }

  static void checkEqual(Object actual, Object expected, String property) {
    check(Objects.equals(actual, expected), property, actual, expected);
  }

  /** Strict JSON with every digit, or a missing node. */
  static JsonNode json(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException | NumberFormatException notJson) {
      return MissingNode.getInstance();
    }
  }

  static String quote(String text) {
    return TextNode.valueOf(text).toString();
  }

  /** A name without what its spellings may differ in. */
  static String folded(String name) {
    return name.replaceAll("[ _-]", "").replace('\u0130', 'i').toLowerCase(Locale.ROOT);
  }
}
