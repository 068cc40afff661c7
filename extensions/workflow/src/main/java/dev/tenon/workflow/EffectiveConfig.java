package dev.tenon.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.workflow.internal.config.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a configuration as YAML that can be shared. */
final class EffectiveConfig {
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
        boolean hides =
            Secrets.areUnder(entry.getKey(), entry.getValue().isValueNode(), node.has("command"));
        map.put(entry.getKey(), plain(entry.getValue(), secret || hides));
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
      return Secrets.MASK;
    }
    if (node.isTextual()) {
      return Secrets.maskUrls(node.textValue());
    }
    return node.isBoolean() ? node.booleanValue() : node.numberValue();
  }
}
