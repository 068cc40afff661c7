package dev.tenon.langchain4j;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonAnyOfSchema;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonBooleanSchema;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonNullSchema;
import dev.langchain4j.model.chat.request.json.JsonNumberSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonReferenceSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.internal.SchemaTree;
import dev.tenon.peers.Inliner;
import dev.tenon.peers.Vendor;
import dev.tenon.tool.ToolSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts JSON Schema into LangChain4j's classes, which have no place for constraints. Its clients for
 * OpenAI and Anthropic pass raw JSON on. Some others throw on it, so there a constraint is written
 * into the description.
 */
final class Schemas {

  private boolean lossy;

  private Schemas() {}

  static List<ToolSpecification> tools(List<ToolSpec> tools, Vendor vendor) {
    return tools.stream().map(tool -> tool(tool, vendor)).toList();
  }

  static JsonSchemaElement reply(JsonNode schema, Vendor vendor) {
    return takesRaw(vendor) ? raw(schema) : new Schemas().element(Inliner.inline(schema));
  }

  private static ToolSpecification tool(ToolSpec tool, Vendor vendor) {
    JsonNode schema = Inliner.inline(Json.parse(tool.inputSchema()));
    ToolSpecification.Builder described = ToolSpecification.builder().name(tool.name());
    if (!tool.description().isEmpty()) {
      described.description(tool.description());
    }
    Schemas typed = new Schemas();
    JsonObjectSchema.Builder parameters = typed.object(schema.deepCopy(), typed::element);
    if (typed.lossy && takesRaw(vendor)) {
      // LangChain4j cannot make raw parts strict, and the server would refuse the tool.
      parameters = typed.object(schema.deepCopy(), Schemas::raw);
      described.strict(false);
    }
    return schema.path("properties").isEmpty()
        ? described.build()
        : described.parameters(parameters.build()).build();
  }

  private static boolean takesRaw(Vendor vendor) {
    return vendor == Vendor.OPENAI || vendor == Vendor.ANTHROPIC;
  }

  private static JsonSchemaElement raw(JsonNode schema) {
    return JsonRawSchema.from(schema.isObject() ? Json.write(schema) : "{}");
  }

  /** Each step takes the keywords that it can say out of {@code rest}. */
  private JsonSchemaElement element(JsonNode schema) {
    ObjectNode rest = Nodes.copy(schema);
    if (rest.has("const")) {
      rest.set("enum", Json.array().add(rest.remove("const")));
    }
    Optional<String> definition = SchemaTree.definitionName(rest);
    if (definition.isPresent()) {
      rest.remove("$ref");
      JsonSchemaElement reference =
          JsonReferenceSchema.builder().reference(definition.get()).build();
      return rest.isEmpty() ? reference : union(List.of(reference), rest);
    } else if (rest.has("anyOf") || rest.has("oneOf")) {
      JsonNode options = rest.remove(rest.has("anyOf") ? "anyOf" : "oneOf");
      return union(options.valueStream().map(this::element).toList(), rest);
    } else if (rest.path("type").isArray()) {
      JsonNode types = rest.remove("type");
      return union(
          types.valueStream().map(type -> element(rest.deepCopy().set("type", type))).toList(),
          Json.object());
    } else if (rest.has("enum") && rest.path("enum").valueStream().allMatch(JsonNode::isTextual)) {
      List<String> values = texts(rest.remove("enum"));
      rest.remove("type");
      return JsonEnumSchema.builder().enumValues(values).description(words(rest)).build();
    }
    return typed(rest);
  }

  private JsonSchemaElement typed(ObjectNode rest) {
    String type = rest.path("type").asText();
    rest.remove("type");
    return switch (type) {
      case "string" -> JsonStringSchema.builder().description(words(rest)).build();
      case "integer" -> JsonIntegerSchema.builder().description(words(rest)).build();
      case "number" -> JsonNumberSchema.builder().description(words(rest)).build();
      case "boolean" -> JsonBooleanSchema.builder().description(words(rest)).build();
      case "null" -> new JsonNullSchema();
      case "array" -> {
        JsonSchemaElement items = element(take(rest, "items"));
        yield JsonArraySchema.builder().items(items).description(words(rest)).build();
      }
      case "object" -> object(rest, this::element).description(words(rest)).build();
      // LangChain4j describes its own Object parameters as objects too.
      default -> JsonObjectSchema.builder().description(words(rest.put("type", "any"))).build();
    };
  }

  private JsonObjectSchema.Builder object(
      ObjectNode rest, Function<JsonNode, JsonSchemaElement> convert) {
    JsonObjectSchema.Builder object =
        JsonObjectSchema.builder()
            .addProperties(members(take(rest, "properties"), convert))
            .required(texts(take(rest, "required")))
            .definitions(members(take(rest, "$defs"), convert));
    return rest.path("additionalProperties").isBoolean()
            && !rest.path("additionalProperties").booleanValue()
        ? object.additionalProperties(take(rest, "additionalProperties").booleanValue())
        : object;
  }

  private JsonSchemaElement union(List<JsonSchemaElement> options, ObjectNode rest) {
    return JsonAnyOfSchema.builder().anyOf(options).description(words(rest)).build();
  }

  /** The description, followed by the keywords that are left. */
  private @Nullable String words(ObjectNode rest) {
    String description = take(rest, "description").asText();
    StringJoiner notes = new StringJoiner(", ", " (", ")").setEmptyValue("");
    rest.properties()
        .forEach(left -> notes.add(left.getKey() + ": " + Json.display(left.getValue())));
    lossy |= !rest.isEmpty();
    String words = (description + notes).strip();
    return words.isEmpty() ? null : words;
  }

  private static JsonNode take(ObjectNode rest, String keyword) {
    JsonNode value = rest.path(keyword);
    rest.remove(keyword);
    return value;
  }

  private static Map<String, JsonSchemaElement> members(
      JsonNode byName, Function<JsonNode, JsonSchemaElement> convert) {
    Map<String, JsonSchemaElement> members = new LinkedHashMap<>();
    byName.properties().forEach(one -> members.put(one.getKey(), convert.apply(one.getValue())));
    return members;
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }
}
