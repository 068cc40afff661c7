package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A node of a BFCL function's parameters, which resembles JSON Schema, and what contradicts it. */
record BfclDefinition(JsonNode json) {
  /** The JSON type that BFCL's name for a type stands for. */
  String jsonType() {
    String type = json.get("type").textValue();
    return switch (type) {
      case "string", "String", "char" -> "string";
      case "integer", "long" -> "integer";
      case "float", "double" -> "number";
      case "array", "tuple", "Array", "ArrayList" -> "array";
      case "dict", "HashMap" -> "object";
      case "boolean", "any" -> type;
      default -> throw new IllegalArgumentException("BFCL has a new type: " + type);
    };
  }

  Map<String, BfclDefinition> properties() {
    Map<String, BfclDefinition> properties = new LinkedHashMap<>();
    json.path("properties")
        .forEachEntry((name, one) -> properties.put(name, new BfclDefinition(one)));
    return properties;
  }

  List<String> required() {
    return json.path("required").valueStream().map(JsonNode::textValue).toList();
  }

  BfclDefinition items() {
    return new BfclDefinition(json.get("items"));
  }

  /** The default, if there is one that is a value of this type. */
  Optional<JsonNode> soundDefault() {
    return Optional.ofNullable(json.get("default"))
        .filter(value -> contradictions(value, "").isEmpty());
  }

  /** Where this definition contradicts itself, each as a path and a kind. */
  List<String> contradictions(String path) {
    List<String> found = new ArrayList<>();
    if (json.has("default") && soundDefault().isEmpty()) {
      found.add(path + " default-does-not-fit");
    }
    if ((json.has("minItems") || json.has("maxItems")) && !jsonType().equals("array")) {
      found.add(path + " size-of-no-array");
    }
    if (!properties().keySet().containsAll(required())) {
      found.add(path + " requires-undeclared");
    }
    properties().forEach((name, one) -> found.addAll(one.contradictions(path + "." + name)));
    if (json.has("items")) {
      found.addAll(items().contradictions(path + "[]"));
    }
    return found;
  }

  /** Where a value contradicts this definition. */
  List<String> contradictions(JsonNode value, String path) {
    if (!hasType(value)) {
      return List.of(path + " wrong-type");
    } else if (json.has("enum") && json.get("enum").valueStream().noneMatch(value::equals)) {
      return List.of(path + " not-in-enum");
    } else if (json.has("maximum") && value.longValue() > json.get("maximum").longValue()) {
      return List.of(path + " above-maximum");
    } else if (json.has("format") && !value.asText().matches("\\d{4}-\\d\\d-\\d\\d")) {
      return List.of(path + " not-a-date");
    } else if (json.has("items")) {
      return value
          .valueStream()
          .flatMap(item -> items().contradictions(item, path + "[]").stream())
          .toList();
    }
    return json.has("properties") ? memberContradictions(value, path) : List.of();
  }

  /** Where the value of one property contradicts this definition. Null is one left out. */
  List<String> contradictions(String name, JsonNode value, String path) {
    BfclDefinition property = properties().get(name);
    if (value.isNull() || value.isMissingNode()) {
      return required().contains(name)
          ? List.of(path + "." + name + " required-but-left-out")
          : List.of();
    }
    return property == null
        ? List.of(path + "." + name + " undeclared")
        : property.contradictions(value, path + "." + name);
  }

  private List<String> memberContradictions(JsonNode object, String path) {
    return Stream.concat(
            properties().keySet().stream(), object.propertyStream().map(Map.Entry::getKey))
        .distinct()
        .flatMap(name -> contradictions(name, object.path(name), path).stream())
        .toList();
  }

  private boolean hasType(JsonNode value) {
    return switch (jsonType()) {
      case "string" -> value.isTextual();
      case "integer" -> value.isNumber() && value.canConvertToExactIntegral();
      case "number" -> value.isNumber();
      case "boolean" -> value.isBoolean();
      case "array" -> value.isArray();
      case "object" -> value.isObject();
      default -> true;
    };
  }
}
