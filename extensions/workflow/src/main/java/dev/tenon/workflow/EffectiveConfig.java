package dev.tenon.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.workflow.internal.config.Secrets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a configuration as YAML that can be shared. */
final class EffectiveConfig {
  private final Set<String> secretValues = new HashSet<>();

  /** The same variables, noting the values that must not be shown. */
  Function<String, @Nullable String> watching(Function<String, @Nullable String> variables) {
    return name -> {
      String value = variables.apply(name);
      if (value != null && Secrets.isSecretVariable(name, value)) {
        secretValues.add(value);
      }
      return value;
    };
  }

  String of(JsonNode config) {
    DumperOptions options = new DumperOptions();
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    return new Yaml(options).dump(plain(config, false));
  }

  private @Nullable Object plain(JsonNode node, boolean secret) {
    if (node.isObject()) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> entry : node.properties()) {
        boolean command = node.has("command");
        // Any variable may have been put into a command's arguments.
        boolean hides =
            Secrets.areUnder(entry.getKey(), entry.getValue().isValueNode(), command)
                || (command && entry.getKey().equals("args"));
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
      return Secrets.maskValues(Secrets.maskUrls(node.textValue()), secretValues);
    }
    return node.isBoolean() ? node.booleanValue() : node.numberValue();
  }
}
