package dev.tenon.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a configuration as YAML that can be shared. */
final class EffectiveConfig {
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i).*(api[_-]?key|secret|password|authorization|token|headers|credentials)");
  private static final Pattern URL_PASSWORD = Pattern.compile("(?<=://)[^/@\\s]+@");
  private static final String MASK = "***";

  private EffectiveConfig() {}

  static String of(JsonNode config) {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    return new Yaml(options).dump(plain(config, false));
  }

  private static @Nullable Object plain(JsonNode node, boolean secret) {
    if (node.isObject()) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> entry : node.properties()) {
        // A function or model may have any name, so only headers and a command's variables hide all
        // that is under them.
        boolean hides =
            SECRET.matcher(entry.getKey()).matches()
                && (entry.getValue().isValueNode() || entry.getKey().endsWith("headers"));
        boolean variables = entry.getKey().equals("env") && node.has("command");
        map.put(entry.getKey(), plain(entry.getValue(), secret || hides || variables));
      }
      return map;
    }
    if (node.isArray()) {
      List<@Nullable Object> items = new ArrayList<>();
      node.forEach(item -> items.add(plain(item, secret)));
      return items;
    }
    if (node.isNull()) {
      return null;
    }
    if (secret) {
      return MASK;
    }
    if (node.isTextual()) {
      return URL_PASSWORD.matcher(node.textValue()).replaceAll(MASK + "@");
    }
    return node.isBoolean() ? node.booleanValue() : node.numberValue();
  }
}
