package dev.tenon.agent.internal.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the arguments that say where a request goes: URLs, and hosts with or without a path. */
final class Addresses {
  private static final Pattern HOST_FIRST =
      Pattern.compile("[^\\s/]*\\.(\\p{L}{2,}+\\.?$|\\w++[/?#:])|//");

  private Addresses() {}

  /** The first parameter that is not freed, and holds an address that passes the test. */
  static Optional<String> parameterWith(ToolSpec tool, ToolCall call, Predicate<String> test) {
    JsonNode arguments =
        Json.tryParse(call.arguments())
            .or(() -> LooseJson.whole(call.arguments()).flatMap(Json::tryParse))
            .orElse(null);
    if (arguments == null || !arguments.isObject()) {
      // The tool may read more loosely than this, and refuses before any approval what it cannot.
      return Optional.of("text").filter(unused -> !call.arguments().isBlank());
    }
    return arguments.properties().stream()
        .filter(one -> !tool.acceptsUntrusted().contains(one.getKey()))
        .filter(one -> holds(one.getValue(), test))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  private static boolean holds(JsonNode value, Predicate<String> test) {
    for (JsonNode part : value) {
      if (holds(part, test)) {
        return true;
      }
    }
    String text = value.isTextual() ? value.textValue().strip() : "";
    return (text.contains("://") || HOST_FIRST.matcher(text).lookingAt()) && test.test(text);
  }
}
