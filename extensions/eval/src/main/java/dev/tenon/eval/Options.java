package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One map of a workflow file. It remembers which keys were asked for, to warn of the others. */
final class Options {
  private final String path;
  private final JsonNode map;
  private final List<String> warnings;
  private final Set<String> asked = new LinkedHashSet<>();

  Options(String path, JsonNode map, List<String> warnings) {
    this.path = path;
    this.map = map;
    this.warnings = warnings;
  }

  List<String> keys() {
    return map.properties().stream().map(Map.Entry::getKey).toList();
  }

  Options section(String key) {
    JsonNode value = get(key).orElseGet(Json::object);
    if (!value.isObject()) {
      throw wrong(key, "must be a map");
    }
    return new Options(path + "." + key, value, warnings);
  }

  Optional<String> type() {
    Optional<String> plain = text("type");
    return text("_type").or(() -> plain).map(type -> type.substring(type.lastIndexOf('/') + 1));
  }

  Optional<String> text(String key) {
    return get(key).map(value -> scalar(key, value));
  }

  List<String> texts(String key) {
    return get(key).stream()
        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
        .map(value -> scalar(key, value))
        .toList();
  }

  Optional<BigDecimal> number(String key) {
    return parsed(key, BigDecimal::new, "must be a number");
  }

  Optional<Integer> whole(String key) {
    return parsed(key, text -> new BigDecimal(text).intValueExact(), "must be a whole number");
  }

  Optional<Charset> encoding(String key) {
    return parsed(key, Charset::forName, "must name an encoding, such as windows-1252");
  }

  Optional<Boolean> flag(String key) {
    return text(key)
        .map(
            text ->
                switch (text.strip().toLowerCase(Locale.ROOT)) {
                  case "true", "yes", "on" -> true;
                  case "false", "no", "off" -> false;
                  default -> throw wrong(key, "must be true or false");
                });
  }

  void warnOfUnread() {
    for (String key : keys()) {
      if (!asked.contains(key)) {
        String hint = Names.nearest(key, asked).map(it -> " Did you mean " + it + "?").orElse("");
        warnings.add(path + "." + key + " is not supported, and has no effect." + hint);
      }
    }
  }

  IllegalArgumentException wrong(String key, String rule) {
    String given = map.has(key) ? ", but is " + Texts.shorten(Json.write(map.path(key)), 60) : "";
    return new IllegalArgumentException(path + "." + key + " " + rule + given + ".");
  }

  private <T> Optional<T> parsed(String key, Function<String, T> parse, String rule) {
    Optional<String> text = text(key);
    try {
      return text.map(String::strip).map(parse);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw wrong(key, rule);
    }
  }

  private String scalar(String key, JsonNode value) {
    if (value.isContainerNode()) {
      throw wrong(key, "must be a single value");
    }
    return value.asText();
  }

  private Optional<JsonNode> get(String key) {
    asked.add(key);
    return map.hasNonNull(key) ? Optional.of(map.path(key)) : Optional.empty();
  }
}
