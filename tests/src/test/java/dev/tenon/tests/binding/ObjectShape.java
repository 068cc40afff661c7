package dev.tenon.tests.binding;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record, a bean, or a method's parameters. Its properties may come to include itself. */
final class ObjectShape implements Shape {
  private final String type;
  private final List<Property> properties;

  /**
   * One property.
   *
   * @param marks the annotations that name it or give its default
   */
  record Property(
      String javaName, String jsonName, String marks, Shape shape, @Nullable JsonNode fallback) {
    Property(String name, Shape shape) {
      this(name, name, "", shape, null);
    }

    String declaration() {
      return marks + shape.declared() + " " + javaName;
    }

    boolean isOptional() {
      return fallback != null || shape instanceof MaybeShape;
    }
  }

  ObjectShape(String type, List<Property> properties) {
    this.type = type;
    this.properties = new ArrayList<>(properties);
  }

  List<Property> properties() {
    return properties;
  }

  /** The properties as they stand between the brackets of a record or a method. */
  String parameters() {
    return properties.stream().map(Property::declaration).collect(joining(", "));
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public ObjectNode sample(Random random, int depth) {
    ObjectNode object = ExactJson.MAPPER.createObjectNode();
    for (Property property : properties) {
      JsonNode value = property.shape().sample(random, depth - 1);
      if (!value.isNull() && (property.fallback() == null || random.nextBoolean())) {
        object.set(property.jsonName(), value);
      }
    }
    return object;
  }

  @Override
  public Object meaningOfJson(JsonNode json, Set<Gap> gaps) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (Property property : properties) {
      JsonNode given = json.get(property.jsonName());
      boolean absent =
          given == null || (property.fallback() != null && property.shape().isAbsentAs(given));
      JsonNode value = absent ? property.fallback() : given;
      values.put(
          property.javaName(), value == null ? null : property.shape().readJson(value, gaps));
    }
    return values;
  }

  /** The value is an instance, or the list of a method's arguments. */
  @Override
  public Object meaningOfJava(Object value) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (Property property : properties) {
      Object held =
          value instanceof List<?> arguments
              ? arguments.get(values.size())
              : JavaValues.field(value, property.javaName());
      values.put(property.javaName(), property.shape().readJava(held));
    }
    return values;
  }
}
