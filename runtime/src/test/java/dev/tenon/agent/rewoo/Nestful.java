package dev.tenon.agent.rewoo;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One of NESTFUL's plans and its set's tools, in Tenon's terms. It mends nothing. */
record Nestful(JsonNode calls, JsonNode catalog) {
  private static final Pattern REFERENCE = Pattern.compile("\\$var(\\d+)((?:\\.[^$]+)?)\\$");
  private static final Pattern PROPERTY = Pattern.compile("\\.([^.\\[]+)");
  private static final Pattern SUM = Pattern.compile(REFERENCE + "(?: [-+*/] " + REFERENCE + ")+");
  private static final Set<String> TYPES =
      Set.of("string", "number", "integer", "boolean", "array", "object");

  String plan() {
    ObjectNode plan = Json.object();
    ArrayNode steps = plan.putArray("steps");
    for (JsonNode call : calls) {
      JsonNode input = translated(call.get("arguments"));
      if (call.get("name").asText().equals("var_result")) {
        plan.put("answer", input.valueStream().map(Json::display).collect(joining(", ")));
      } else {
        String id = call.get("label").asText().replace("var", "E");
        steps.addObject().put("id", id).put("tool", nameOf(call)).set("input", input);
      }
    }
    return Json.write(plan);
  }

  /** The tools that it calls. Of two with one name, it gets the one that it fits better. */
  List<ToolSpec> tools() {
    Map<String, ToolSpec> tools = new HashMap<>();
    for (JsonNode call : calls) {
      catalog
          .valueStream()
          .filter(tool -> tool.get("name").equals(call.get("name")))
          .max(comparingLong(this::fit))
          .ifPresent(tool -> tools.put(nameOf(tool), specOf(tool)));
    }
    return List.copyOf(tools.values());
  }

  private long fit(JsonNode tool) {
    String text = calls.toString();
    return Stream.of(parametersOf(tool), tool.get("output_parameters"))
        .flatMap(JsonNode::propertyStream)
        .mapToLong(
            it ->
                text.contains(it.getKey() + "\":") || text.contains("." + it.getKey())
                    ? 2
                    : it.getValue().path("required").asBoolean() ? -1 : 0)
        .sum();
  }

  private static JsonNode translated(JsonNode value) {
    if (value.isObject()) {
      ObjectNode object = Json.object();
      value.forEachEntry((name, part) -> object.set(name, translated(part)));
      return object;
    } else if (value.isArray()) {
      return Json.array().addAll(value.valueStream().map(Nestful::translated).toList());
    } else if (!value.isTextual()) {
      return value;
    }
    Matcher references = REFERENCE.matcher(value.textValue());
    return TextNode.valueOf(
        SUM.matcher(value.textValue()).matches()
            ? "#{" + references.replaceAll(Nestful::pathOf) + "}"
            : references.replaceAll(reference -> "#{" + pathOf(reference) + "}"));
  }

  private static String pathOf(MatchResult reference) {
    return "E" + reference.group(1) + PROPERTY.matcher(reference.group(2)).replaceAll("['$1']");
  }

  private static String nameOf(JsonNode named) {
    return named.get("name").asText().replaceAll("[^\\w-]", "_");
  }

  private static ToolSpec specOf(JsonNode tool) {
    return ToolSpec.builder(nameOf(tool))
        .description(tool.get("description").asText())
        .inputSchema(Json.write(objectOf(parametersOf(tool))))
        .outputSchema(Json.write(objectOf(tool.get("output_parameters"))))
        .readOnly(true)
        .build();
  }

  private static JsonNode parametersOf(JsonNode tool) {
    ObjectNode all = Json.object();
    for (String key : List.of("query_parameters", "path_parameters", "parameters", "arguments")) {
      tool.path(key).forEachEntry(all::set);
    }
    return all;
  }

  private static ObjectNode objectOf(JsonNode fields) {
    ObjectNode schema = Json.object().put("type", "object").put("additionalProperties", false);
    ObjectNode properties = schema.putObject("properties");
    fields.forEachEntry(
        (name, field) -> {
          properties.set(name, schemaOf(field));
          if (field.path("required").asBoolean()) {
            schema.withArrayProperty("required").add(name);
          }
        });
    return schema;
  }

  /** A type that JSON does not have, such as "file", may be anything. */
  private static ObjectNode schemaOf(JsonNode field) {
    String type = field.path("type").asText().toLowerCase(Locale.ROOT).replace("float", "number");
    if (field.path("properties").isObject()) {
      return objectOf(field.get("properties"));
    }
    ObjectNode schema = TYPES.contains(type) ? Json.object().put("type", type) : Json.object();
    if (type.equals("array")) {
      schema.set("items", schemaOf(field.path("items")));
    }
    JsonNode choices = field.has("enum") ? field.get("enum") : field.path("allowed_values");
    return choices.isArray() && !choices.isEmpty() ? schema.set("enum", choices) : schema;
  }
}
