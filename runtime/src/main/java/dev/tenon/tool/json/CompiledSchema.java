package dev.tenon.tool.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaTree;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The keywords of a JSON Schema that Tenon enforces. It does not change once it is made. */
public final class CompiledSchema {
  static final CompiledSchema ANYTHING = new CompiledSchema();

  private static final Set<String> TYPES =
      Set.of("object", "array", "string", "integer", "number", "boolean", "null");
  private static final Map<String, Rule> BOUNDS =
      Map.of(
          "minimum", Rule.MINIMUM,
          "exclusiveMinimum", Rule.EXCLUSIVE_MINIMUM,
          "maximum", Rule.MAXIMUM,
          "exclusiveMaximum", Rule.EXCLUSIVE_MAXIMUM,
          "minLength", Rule.MIN_LENGTH,
          "maxLength", Rule.MAX_LENGTH,
          "minItems", Rule.MIN_ITEMS,
          "maxItems", Rule.MAX_ITEMS,
          "minProperties", Rule.MIN_PROPERTIES,
          "maxProperties", Rule.MAX_PROPERTIES);

  final Set<String> types = new LinkedHashSet<>();
  final Map<String, CompiledSchema> properties = new LinkedHashMap<>();
  final Set<String> required = new LinkedHashSet<>();
  final Map<Rule, String> bounds = new EnumMap<>(Rule.class);
  final List<CompiledSchema> alternatives = new ArrayList<>();
  final List<JsonNode> constants = new ArrayList<>();
  final Choices<JsonNode> choices = new Choices<>();
  @Nullable CompiledSchema items;
  @Nullable CompiledSchema otherProperties;
  @Nullable CompiledSchema target;
  @Nullable String pattern;
  boolean closed;
  boolean impossible;

  private CompiledSchema() {}

  /**
   * Reads the schema of a tool's arguments.
   *
   * @throws IllegalArgumentException if it does not describe an object, or is malformed
   */
  public static CompiledSchema ofArguments(String json) {
    CompiledSchema schema = of(Json.parse(json));
    while (schema.types.isEmpty() && schema.target != null) {
      schema = schema.target;
    }
    if (!schema.types.equals(Set.of("object"))) {
      throw new IllegalArgumentException("it must be a JSON object with \"type\":\"object\"");
    }
    return schema;
  }

  /**
   * A result in its canonical form. Under a schema that cannot be enforced, any JSON passes.
   *
   * @throws IllegalArgumentException if it does not fit
   */
  public static String readResult(String json, String outputSchema) {
    CompiledSchema schema = ofOrAnything(outputSchema);
    return Json.write(Value.read("result", json, value -> new SchemaReader().read(value, schema)));
  }

  /** A call's arguments as a canonical object, which is of use only if they had no fault. */
  public String read(Exchange call) {
    String only = required.size() == 1 ? required.iterator().next() : null;
    Value arguments =
        only == null ? call.arguments() : call.argumentsOr(only, property(only).takesText());
    return Json.write(new SchemaReader().readObject(arguments, this));
  }

  private static CompiledSchema ofOrAnything(String json) {
    try {
      return of(Json.parse(json));
    } catch (IllegalArgumentException malformed) {
      return ANYTHING;
    }
  }

  private static CompiledSchema of(JsonNode root) {
    IdentityHashMap<JsonNode, CompiledSchema> made = new IdentityHashMap<>();
    CompiledSchema schema = of(root, root, made);
    Set<CompiledSchema> safe = Collections.newSetFromMap(new IdentityHashMap<>());
    for (CompiledSchema part : made.values()) {
      part.refuseLoops(new ArrayList<>(), safe);
    }
    return schema;
  }

  CompiledSchema property(String name) {
    return properties.getOrDefault(name, otherProperties == null ? ANYTHING : otherProperties);
  }

  /** Whether the alternatives describe the value. Others only add to keywords that are here. */
  boolean isChoiceOfTypes() {
    return !alternatives.isEmpty()
        && properties.isEmpty()
        && (types.isEmpty()
            || alternatives.stream().noneMatch(one -> one.resolved().types.isEmpty()));
  }

  /** The schema that this one only refers to, or this one. */
  CompiledSchema resolved() {
    return target == null ? this : target.resolved();
  }

  /** The one string that a required property may hold, if there is just one. */
  @Nullable String tag(String property) {
    List<JsonNode> allowed = property(property).constants;
    return required.contains(property) && allowed.size() == 1 ? allowed.get(0).textValue() : null;
  }

  /** Whether a string here is a value in itself, and never stands for something else. */
  boolean takesText() {
    return admits("string")
        && (constants.isEmpty() || constants.stream().anyMatch(c -> "".equals(c.textValue())));
  }

  boolean admits(String type) {
    return !impossible
        && (types.isEmpty() || types.contains(type))
        && (target == null || target.admits(type))
        && (alternatives.isEmpty() || alternatives.stream().anyMatch(one -> one.admits(type)))
        && (!type.equals("null")
            || constants.isEmpty()
            || constants.stream().anyMatch(JsonNode::isNull));
  }

  private static CompiledSchema of(
      JsonNode node, JsonNode root, IdentityHashMap<JsonNode, CompiledSchema> made) {
    CompiledSchema schema = made.get(node);
    if (schema == null) {
      if (!node.isObject() && !node.isBoolean()) {
        throw new IllegalArgumentException("a schema is an object, but got " + Json.write(node));
      }
      schema = new CompiledSchema();
      made.put(node, schema);
      schema.readScalars(node);
      schema.readParts(node, root, made);
    }
    return schema;
  }

  private void readScalars(JsonNode node) {
    impossible = node.isBoolean() && !node.booleanValue();
    JsonNode type = node.path("type");
    for (JsonNode name : type.isArray() || type.isMissingNode() ? type : List.of(type)) {
      if (!TYPES.contains(name.asText())) {
        throw new IllegalArgumentException(Json.write(name) + " is not a JSON Schema type");
      }
      types.add(name.asText());
    }
    if (!types.isEmpty() && node.path("nullable").booleanValue()) {
      types.add("null"); // OpenAPI's spelling, which many servers use.
    }
    BOUNDS.forEach((keyword, rule) -> readBound(node.path(keyword), keyword, rule));
    Set<String> spellings = new LinkedHashSet<>();
    for (JsonNode constant : node.has("const") ? List.of(node.get("const")) : node.path("enum")) {
      constants.add(constant);
      Object value = constant.isNumber() ? constant.numberValue() : constant.asText();
      if (constant.isValueNode() && !constant.isNull() && spellings.add(value.toString())) {
        choices.add(constant, value);
      }
    }
    pattern = usable(node.path("pattern").textValue());
  }

  private void readBound(JsonNode bound, String keyword, Rule rule) {
    if (!bound.isNumber()) {
      return;
    }
    if (keyword.endsWith("imum")) {
      bounds.put(rule, bound.asText());
    } else if (bound.decimalValue().compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) <= 0) {
      bounds.put(rule, Integer.toString(bound.intValue()));
    }
  }

  private void readParts(
      JsonNode node, JsonNode root, IdentityHashMap<JsonNode, CompiledSchema> made) {
    for (Map.Entry<String, JsonNode> property : node.path("properties").properties()) {
      properties.put(property.getKey(), of(property.getValue(), root, made));
    }
    required.addAll(SchemaTree.required(node));
    // These keywords change which members the next two apply to, so all are left to the function.
    JsonNode others = node.path("additionalProperties");
    if (!node.has("patternProperties")) {
      closed = others.isBoolean() && !others.booleanValue();
      otherProperties = others.isObject() ? of(others, root, made) : null;
    }
    if (node.path("items").isObject() && !node.has("prefixItems")) {
      items = of(node.get("items"), root, made);
    }
    for (JsonNode alternative : SchemaTree.union(node)) {
      alternatives.add(of(alternative, root, made));
    }
    if (SchemaTree.pointer(node).isPresent()) {
      JsonNode found = SchemaTree.target(root, node);
      if (found.isMissingNode()) {
        throw new IllegalArgumentException("$ref " + node.get("$ref").asText() + " leads nowhere");
      }
      target = of(found, root, made);
    }
  }

  /** A schema that leads back to itself with no object or array between could never be read. */
  private void refuseLoops(List<CompiledSchema> way, Set<CompiledSchema> safe) {
    if (way.contains(this)) {
      throw new IllegalArgumentException("a $ref leads back to itself");
    }
    if (!safe.contains(this)) {
      way.add(this);
      alternatives.forEach(alternative -> alternative.refuseLoops(way, safe));
      if (target != null) {
        target.refuseLoops(way, safe);
      }
      way.remove(this);
      safe.add(this);
    }
  }

  private static @Nullable String usable(@Nullable String regex) {
    try {
      return regex == null ? null : Patterns.compile(regex).pattern();
    } catch (PatternSyntaxException anotherDialect) {
      return null;
    }
  }
}
