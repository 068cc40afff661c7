package dev.tenon.provider.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A schema whose properties have names that a provider takes, and its values in both forms. */
final class PropertyNames {
  private static final int LONGEST_STEM = 56;

  private final JsonNode own;
  private final JsonNode sent;
  private final Map<String, String> sentNames = new HashMap<>();
  private final Map<String, String> ownNames = new HashMap<>();

  private PropertyNames(JsonNode schema, Set<String> names, Pattern legal) {
    for (String name : names) {
      if (!legal.matcher(name).matches()) {
        String stem = stemOf(name);
        String free = stem;
        for (int n = 2; names.contains(free) || ownNames.containsKey(free); n++) {
          free = stem + "_" + n;
        }
        sentNames.put(name, free);
        ownNames.put(free, name);
      }
    }
    own = schema;
    sent = schema.deepCopy();
    SchemaTree.visit(sent, this::rename);
  }

  /** Null if every name is legal as it is. */
  static @Nullable PropertyNames of(String json, Pattern legal) {
    JsonNode schema = Json.tryParse(json).orElse(Json.object());
    Set<String> names = new LinkedHashSet<>();
    SchemaTree.visit(
        schema, one -> one.path("properties").fieldNames().forEachRemaining(names::add));
    return names.stream().allMatch(legal.asMatchPredicate())
        ? null
        : new PropertyNames(schema, names, legal);
  }

  String sentSchema() {
    return Json.write(sent);
  }

  JsonNode toSent(JsonNode value) {
    return renamed(value, List.of(own), own, sentNames);
  }

  JsonNode toOwn(JsonNode value) {
    return renamed(value, List.of(sent), sent, ownNames);
  }

  private static String stemOf(String name) {
    String words = name.replaceAll("[^a-zA-Z0-9]+", " ").strip().replace(' ', '_');
    String stem = words.isEmpty() || Character.isDigit(words.charAt(0)) ? "p" + words : words;
    return stem.substring(0, Math.min(stem.length(), LONGEST_STEM));
  }

  private void rename(ObjectNode schema) {
    if (schema.get("properties") instanceof ObjectNode properties) {
      ObjectNode renamed = schema.putObject("properties");
      for (Map.Entry<String, JsonNode> property : properties.properties()) {
        String name = property.getKey();
        if (sentNames.containsKey(name) && property.getValue() instanceof ObjectNode inner) {
          // The tool's description and its errors use the real name.
          String description = inner.path("description").asText() + " (also called " + name + ")";
          inner.put("description", description.strip());
        }
        renamed.set(sentNames.getOrDefault(name, name), property.getValue());
      }
    }
    if (schema.get("required") instanceof ArrayNode required) {
      ArrayNode renamed = schema.putArray("required");
      required.forEach(name -> renamed.add(sentNames.getOrDefault(name.asText(), name.asText())));
    }
    // A reference may lead through a property.
    if (SchemaTree.pointer(schema).isPresent()) {
      String[] steps = schema.path("$ref").asText().split("/", -1);
      for (int i = 1; i < steps.length; i++) {
        if (steps[i - 1].equals("properties")) {
          steps[i] = sentNames.getOrDefault(steps[i].replace("~1", "/"), steps[i]);
        }
      }
      schema.put("$ref", String.join("/", steps));
    }
  }

  /** Follows the schema, since the keys of a map are data and stay as they are. */
  private static JsonNode renamed(
      JsonNode value, List<JsonNode> schemas, JsonNode root, Map<String, String> names) {
    if (!value.isContainerNode()) {
      return value;
    }
    Set<JsonNode> all = Collections.newSetFromMap(new IdentityHashMap<>());
    schemas.forEach(schema -> addWithBranches(schema, root, all));
    if (value.isArray()) {
      ArrayNode items = Json.array();
      for (JsonNode item : value) {
        List<JsonNode> inner = new ArrayList<>();
        for (JsonNode schema : all) {
          inner.add(schema.path("items"));
          inner.add(schema.path("prefixItems").path(items.size()));
        }
        items.add(renamed(item, inner, root, names));
      }
      return items;
    }
    ObjectNode members = Json.object();
    for (Map.Entry<String, JsonNode> member : value.properties()) {
      String key = member.getKey();
      List<JsonNode> inner = new ArrayList<>();
      all.forEach(schema -> inner.add(schema.path("properties").path(key)));
      inner.removeIf(JsonNode::isMissingNode);
      String name = inner.isEmpty() ? key : names.getOrDefault(key, key);
      if (inner.isEmpty()) {
        for (JsonNode schema : all) {
          inner.add(schema.path("additionalProperties"));
          schema.path("patternProperties").forEach(inner::add);
        }
      }
      members.set(value.has(name) ? key : name, renamed(member.getValue(), inner, root, names));
    }
    return members;
  }

  private static void addWithBranches(JsonNode schema, JsonNode root, Set<JsonNode> all) {
    if (schema.isObject() && all.add(schema)) {
      addWithBranches(SchemaTree.target(root, schema), root, all);
      for (String keyword : List.of("anyOf", "oneOf", "allOf")) {
        schema.path(keyword).forEach(branch -> addWithBranches(branch, root, all));
      }
      addWithBranches(schema.path("then"), root, all);
      addWithBranches(schema.path("else"), root, all);
    }
  }
}
