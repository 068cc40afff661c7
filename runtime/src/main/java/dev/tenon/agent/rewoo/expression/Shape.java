package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One alternative of a {@link Type}. The defaults are those of a value that nothing describes. */
interface Shape {
  Kind kind();

  default String format() {
    return kind().format();
  }

  /** The only values that it can have, if they are listed. */
  default List<JsonNode> constants() {
    return List.of();
  }

  default List<String> propertyNames() {
    return List.of();
  }

  default List<String> required() {
    return propertyNames();
  }

  default Optional<Type> property(String name) {
    return Optional.of(Type.ANY);
  }

  default Type items() {
    return Type.ANY;
  }

  /** Whether it lists properties and is silent on others, so that another name is likely a slip. */
  default boolean seemsComplete() {
    return false;
  }

  default boolean holdsSkipped() {
    return kind() == Kind.SKIPPED;
  }

  record Plain(Kind kind) implements Shape {}

  record Literal(Kind kind, JsonNode value) implements Shape {
    @Override
    public List<JsonNode> constants() {
      return value.isNull() ? List.of() : List.of(value);
    }
  }

  record ArrayOf(Kind kind, Type items) implements Shape {
    @Override
    public boolean holdsSkipped() {
      return items.holdsSkipped;
    }
  }

  record ObjectOf(Kind kind, Map<String, Type> properties) implements Shape {
    @Override
    public List<String> propertyNames() {
      return List.copyOf(properties.keySet());
    }

    @Override
    public Optional<Type> property(String name) {
      return Optional.ofNullable(properties.get(name));
    }

    @Override
    public boolean holdsSkipped() {
      return properties.values().stream().anyMatch(type -> type.holdsSkipped);
    }
  }

  /** Its parts are read when they are asked for, since a schema may refer to itself. */
  record Declared(Kind kind, Schema schema) implements Shape {
    @Override
    public String format() {
      return schema.node().path("format").asText();
    }

    @Override
    public List<JsonNode> constants() {
      return schema.constants().stream().filter(value -> !value.isNull()).toList();
    }

    @Override
    public List<String> propertyNames() {
      return schema.propertyNames();
    }

    @Override
    public List<String> required() {
      return schema.required();
    }

    @Override
    public Optional<Type> property(String name) {
      boolean isOptional = schema.node().path("properties").has(name) && !required().contains(name);
      return schema.property(name).map(Type::of).map(type -> isOptional ? type.orAbsent() : type);
    }

    @Override
    public Type items() {
      return schema.node().has("prefixItems")
          ? Type.ANY
          : schema.items().map(Type::of).orElse(Type.NOTHING);
    }

    @Override
    public boolean seemsComplete() {
      return !propertyNames().isEmpty() && !schema.node().has("additionalProperties");
    }
  }
}
