package dev.tenon.internal;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A place in a JSON Schema, for asking what it allows. References and unions are seen through. */
public record Schema(JsonNode root, JsonNode node) {
  private static final int MAX_HOPS = 32;

  public static Schema parse(String json) {
    JsonNode root = Json.parse(json);
    return new Schema(root, root);
  }

  /** The plain schemas, without {@code $ref} or {@code anyOf}, one of which a value must fit. */
  public List<Schema> alternatives() {
    List<Schema> plain = new ArrayList<>();
    addAlternatives(plain, new HashSet<>());
    return plain;
  }

  /** The JSON types that it allows. Empty if it allows anything. */
  public Set<String> types() {
    Set<String> types = new LinkedHashSet<>();
    for (Schema plain : alternatives()) {
      if (plain.node.has("type")) {
        types.addAll(SchemaTree.types(plain.node));
      } else if (!plain.constants().isEmpty()) {
        plain
            .constants()
            .forEach(value -> types.add(value.getNodeType().name().toLowerCase(Locale.ROOT)));
      } else {
        return Set.of();
      }
    }
    return types;
  }

  /** Whether it allows a value of this JSON type. */
  public boolean allows(String type) {
    Set<String> types = types();
    return types.isEmpty() || types.contains(type);
  }

  /** Whether it is a string that is neither one of a list nor of a fixed format. */
  public boolean isFreeText() {
    return alternatives().stream()
        .anyMatch(
            plain ->
                plain.types().contains("string")
                    && plain.constants().isEmpty()
                    && !plain.node.has("format"));
  }

  /** The values that this plain schema lists. */
  public List<JsonNode> constants() {
    List<JsonNode> values = new ArrayList<>();
    node.path("enum").forEach(values::add);
    if (node.has("const")) {
      values.add(node.get("const"));
    }
    return values;
  }

  /** The names of the properties of any alternative, in order. */
  public List<String> propertyNames() {
    Set<String> names = new LinkedHashSet<>();
    alternatives()
        .forEach(plain -> plain.node.path("properties").fieldNames().forEachRemaining(names::add));
    return List.copyOf(names);
  }

  /** The properties that this plain schema requires. */
  public List<String> required() {
    return List.copyOf(SchemaTree.required(node));
  }

  /** What the property of this name can be, if a value can have it. */
  public Optional<Schema> property(String name) {
    return within(
        "object",
        plain ->
            plain.path("properties").has(name)
                ? plain.path("properties").get(name)
                : unlessOfSubclass(plain.path("additionalProperties")));
  }

  /** Nobody can know a subclass's properties beforehand, so a name that is not listed is a slip. */
  private static JsonNode unlessOfSubclass(JsonNode others) {
    return others.path("$comment").asText().equals("of a subclass") ? BooleanNode.FALSE : others;
  }

  /** What the items can be, if a value can be an array. */
  public Optional<Schema> items() {
    return within("array", plain -> plain.path("items"));
  }

  /** These properties with their types, as in {@code a: number, b: number}. */
  public String signature(List<String> names) {
    return names.stream()
        .map(name -> name + ": " + property(name).map(Schema::describe).orElse("any"))
        .collect(joining(", "));
  }

  /** Its types in a few words. */
  public String describe() {
    List<String> names = new ArrayList<>(types());
    if (names.size() > 1) {
      names.remove("null");
    }
    return names.isEmpty() ? "any" : String.join(" or ", names);
  }

  private Optional<Schema> within(String type, UnaryOperator<JsonNode> inner) {
    ArrayNode found = Json.array();
    for (Schema plain : alternatives()) {
      JsonNode schema = inner.apply(plain.node);
      if (plain.allows(type) && !BooleanNode.FALSE.equals(schema)) {
        found.add(schema.isObject() ? schema : Json.object());
      }
    }
    return switch (found.size()) {
      case 0 -> Optional.empty();
      case 1 -> Optional.of(new Schema(root, found.get(0)));
      default -> Optional.of(new Schema(root, Json.object().set("anyOf", found)));
    };
  }

  private void addAlternatives(List<Schema> plain, Set<String> followed) {
    Optional<String> pointer = SchemaTree.pointer(node);
    JsonNode union = SchemaTree.union(node);
    if (pointer.isPresent() && followed.size() < MAX_HOPS) {
      if (followed.add(pointer.get())) {
        new Schema(root, root.at(pointer.get())).addAlternatives(plain, followed);
      }
    } else if (union.isArray() && !node.has("properties")) {
      union.forEach(member -> new Schema(root, member).addAlternatives(plain, followed));
    } else {
      plain.add(this);
    }
  }
}
