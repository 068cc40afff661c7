package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.tests.binding.ObjectShape.Property;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.SourceVersion;

/** Turns BFCL's functions into the methods, records and enums of one class. */
final class BfclTranslator {
  private final Declarations declarations = new Declarations();
  private int names;

  Declarations declarations() {
    return declarations;
  }

  /** Adds a tool, and gives its parameters. */
  ObjectShape addTool(String name, JsonNode function) {
    ObjectShape parameters =
        new ObjectShape("", properties(new BfclDefinition(function.get("parameters"))));
    declarations.addTaker(name, function.get("description").textValue(), parameters, false);
    return parameters;
  }

  private List<Property> properties(BfclDefinition object) {
    List<Property> properties = new ArrayList<>();
    object
        .properties()
        .forEach(
            (name, one) -> properties.add(property(name, one, object.required().contains(name))));
    return properties;
  }

  private Property property(String name, BfclDefinition definition, boolean required) {
    Shape shape = shape(definition);
    JsonNode fallback = required ? null : definition.soundDefault().orElse(null);
    String marks =
        "@Param(value = %s, name = %s%s) "
            .formatted(
                Declarations.literal(definition.json().path("description").asText()),
                Declarations.literal(name),
                fallback == null
                    ? ""
                    : ", defaultValue = " + Declarations.defaultLiteral(fallback));
    if (!required && fallback == null) {
      shape = new MaybeShape("", "Optional<" + shape.declared() + ">", shape);
    }
    return new Property(
        SourceVersion.isName(name) ? name : name + "_", name, marks, shape, fallback);
  }

  private Shape shape(BfclDefinition definition) {
    JsonNode json = definition.json();
    String type = json.get("type").textValue();
    return switch (definition.jsonType()) {
      case "string" ->
          json.has("enum")
              ? enumeration(json.get("enum"))
              : Scalars.named(
                  type.equals("char") ? "Character" : json.has("format") ? "LocalDate" : "String");
      case "integer" ->
          new ScalarShape(
              Long.class,
              json.has("maximum") ? "@Max(" + json.get("maximum") + ") " : "",
              List.of());
      case "number" -> Scalars.named("Double");
      case "boolean" -> Scalars.named("Boolean");
      case "array" -> sequence(type, shape(definition.items()));
      case "object" -> json.has("properties") ? record(definition) : map(type);
      default -> Scalars.named("Object");
    };
  }

  private Shape enumeration(JsonNode constants) {
    EnumShape shape = new EnumShape("Choice" + names++, constants.valueStream().toList());
    declarations.add(shape);
    return shape;
  }

  private static Shape sequence(String type, Shape item) {
    String template =
        type.equals("Array") ? "%s[]" : type.equals("ArrayList") ? "ArrayList<%s>" : "List<%s>";
    return new SequenceShape("", template.formatted(item.declared()), item);
  }

  private Shape record(BfclDefinition definition) {
    ObjectShape shape = new ObjectShape("Dict" + names++, properties(definition));
    declarations.add(shape, Declarations.Style.RECORD);
    return shape;
  }

  private static Shape map(String type) {
    return new MapShape(
        "",
        (type.equals("HashMap") ? type : "Map") + "<String, Object>",
        Scalars.named("String"),
        Scalars.named("Object"));
  }
}
