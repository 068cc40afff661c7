package dev.tenon.processor.write;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import dev.tenon.processor.model.Constraint;
import dev.tenon.processor.model.Defaults;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Flat;
import dev.tenon.processor.model.JsonText;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Property.Presence;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Converted;
import dev.tenon.processor.model.Shape.Dictionary;
import dev.tenon.processor.model.Shape.Enumeration;
import dev.tenon.processor.model.Shape.Reference;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Shape.Sequence;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.model.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes one JSON Schema, as a Java expression. */
final class SchemaWriter {
  /** A short enum is clearer to a model in place than behind a reference, even if it repeats. */
  private static final int LONGEST_INLINE_ENUM = 12;

  /** Stands around Java code in a schema's text. JSON never holds this character bare. */
  private static final String CODE = "\0";

  private final Helpers helpers;
  private final Direction direction;
  private final ResultSchemas results;
  private final Map<String, Integer> uses = new HashMap<>();
  private final Set<String> inlining = new HashSet<>();
  private final Map<String, String> definitionNames = new HashMap<>();
  private final Map<String, Object> definitions = new LinkedHashMap<>();

  /** For the lock file, the schema also says what a model is told only in words, or at run time. */
  private boolean isContract;

  /** The structure of an input whose properties are being written. */
  private @Nullable Structure holder;

  private SchemaWriter(Helpers helpers, Direction direction, List<Slot> roots) {
    this.helpers = helpers;
    this.direction = direction;
    this.results = new ResultSchemas(helpers.graphs, this::present);
    roots.forEach(this::countUses);
  }

  static CodeBlock ofParameters(List<Property> parameters, Helpers helpers) {
    SchemaWriter writer =
        new SchemaWriter(
            helpers, Direction.INPUT, parameters.stream().map(Property::slot).toList());
    return writer.finish(writer.object(parameters, Map.of()));
  }

  static CodeBlock ofValue(Slot value, String description, Direction direction, Helpers helpers) {
    SchemaWriter writer = new SchemaWriter(helpers, direction, List.of(value));
    return writer.finish(described(writer.slot(value), description));
  }

  static Map<String, Object> contractOfParameters(List<Property> parameters, Helpers helpers) {
    SchemaWriter writer =
        new SchemaWriter(
            helpers, Direction.INPUT, parameters.stream().map(Property::slot).toList());
    writer.isContract = true;
    return writer.withDefinitions(writer.object(parameters, Map.of()));
  }

  static Map<String, Object> contractOfResult(Slot value, Helpers helpers) {
    SchemaWriter writer = new SchemaWriter(helpers, Direction.OUTPUT, List.of(value));
    writer.isContract = true;
    return writer.withDefinitions(writer.slot(value));
  }

  private Map<String, Object> withDefinitions(Map<String, Object> root) {
    if (!definitions.isEmpty()) {
      root.put("$defs", definitions);
    }
    return root;
  }

  private CodeBlock finish(Map<String, Object> root) {
    String[] parts = JsonText.write(withDefinitions(root)).split(CODE, -1);
    if (parts.length == 1) {
      return Code.json(parts[0]);
    }
    List<CodeBlock> pieces = new ArrayList<>();
    for (int i = 0; i < parts.length; i++) {
      pieces.add(i % 2 == 0 ? Code.string(parts[i]) : CodeBlock.of("$L", parts[i]));
    }
    return CodeBlock.of("$T.join(\"\",$W$L)", String.class, Code.list(pieces));
  }

  private void countUses(Slot slot) {
    Shape shape = slot.shape();
    if (!(shape instanceof Reference reference)
        || uses.merge(reference.key(), 1, Integer::sum) == 1) {
      helpers.definitions.resolve(shape).parts().forEach(this::countUses);
    }
  }

  /** A value that stands by itself, as an item does, so that null must be spelt out. */
  private Map<String, Object> slot(Slot slot) {
    Map<String, Object> schema = present(slot);
    return mayBeNull(slot) ? orNull(schema) : butNotNull(schema);
  }

  private boolean mayBeNull(Slot slot) {
    return slot.isOptional()
        || (direction == Direction.OUTPUT
            && slot.shape() instanceof Converted converted
            && mayBeNull(converted.wire()));
  }

  private Map<String, Object> present(Slot declared) {
    Slot slot = declared.onTheWire();
    Map<String, Object> schema = shape(slot.shape());
    if (isContract && direction == Direction.INPUT) {
      Contracts.addRules(slot, schema);
    } else {
      ConstraintKeywords.add(slot.constraints(), schema);
    }
    Optional<Slot> id =
        holder == null ? Optional.empty() : new InputGraphs(helpers).idFor(holder, slot);
    return id.isEmpty()
        ? schema
        : new LinkedHashMap<>(
            Map.of("anyOf", List.of(schema, described(present(id.get()), "Its id alone."))));
  }

  private Map<String, Object> shape(Shape shape) {
    Map<String, Object> schema = new LinkedHashMap<>();
    if (isContract && shape instanceof Scalar scalar && scalar.kind() == ScalarKind.MESSAGE) {
      schema.put("type", "object");
      schema.put("format", scalar.type().toString());
    } else if (shape instanceof Scalar scalar && scalar.codec() != null) {
      return described(ScalarSchemas.of(scalar.kind(), direction), scalar.codec().hint());
    } else if (shape instanceof Scalar scalar) {
      return scalar.kind() == ScalarKind.MESSAGE
          ? ScalarSchemas.ofMessage(
              scalar.type(), direction, code -> new JsonText.Raw(CODE + code + CODE))
          : ScalarSchemas.of(scalar.kind(), direction);
    } else if (shape instanceof Reference reference) {
      return direction == Direction.OUTPUT
          ? results.orId(helpers.definitions.resolve(reference), () -> reference(reference))
          : reference(reference);
    } else if (shape instanceof Sequence sequence) {
      schema.put("type", "array");
      schema.put("items", slot(sequence.item()));
      if (sequence.unique() && direction == Direction.INPUT) {
        schema.put("uniqueItems", true);
      }
    } else if (shape instanceof Dictionary map) {
      schema.put("type", "object");
      keys(map.key()).ifPresent(keys -> schema.put("propertyNames", keys));
      schema.put("additionalProperties", slot(map.value()));
    } else if (shape instanceof Enumeration choice) {
      schema.put("type", choice.kind().jsonType());
      schema.put("enum", constants(choice, "json"));
      return described(schema, choice.description());
    } else if (shape instanceof Structure structure) {
      return described(structure(structure, Map.of()), structure.description());
    } else if (shape instanceof Union union) {
      schema.put("anyOf", union.variants().stream().map(one -> variant(union, one)).toList());
      return described(schema, union.description());
    }
    return schema;
  }

  private Map<String, Object> reference(Reference reference) {
    Shape target = helpers.definitions.resolve(reference);
    if (target instanceof Enumeration choice && choice.constants().size() <= LONGEST_INLINE_ENUM) {
      return shape(target);
    }
    // What is used once may still come back, through an object that is unwrapped in two places.
    if (uses.getOrDefault(reference.key(), 0) < 2 && inlining.add(reference.key())) {
      Map<String, Object> schema = shape(target);
      inlining.remove(reference.key());
      return schema;
    }
    String name = definitionNames.get(reference.key());
    if (name == null) {
      String word = Code.word(reference.type()).replaceAll("[^A-Za-z0-9_]", "_");
      name = word;
      for (int n = 2; definitions.putIfAbsent(name, Map.of()) != null; n++) {
        name = word + n;
      }
      definitionNames.put(reference.key(), name);
      definitions.put(name, shape(target));
    }
    return new LinkedHashMap<>(Map.of("$ref", "#/$defs/" + name));
  }

  private Map<String, Object> variant(Union union, Shape.Variant variant) {
    Map<String, Object> tag = new LinkedHashMap<>();
    tag.put("type", "string");
    String first = variant.tags().get(0);
    boolean isOwn = union.isOwnTag(variant);
    tag.put(isOwn ? "enum" : "const", isOwn ? variant.tags() : first);
    boolean isTagged =
        union.tagging() == Union.Tagging.PROPERTY && !(isOwn && direction == Direction.OUTPUT);
    Structure structure = variant.structure();
    Map<String, Object> schema =
        described(
            structure(structure, isTagged ? Map.of(union.tagProperty(), tag) : Map.of()),
            structure.description());
    return union.tagging() == Union.Tagging.WRAPPER
        ? object(List.of(), Map.of(first, schema))
        : schema;
  }

  private Map<String, Object> structure(Structure structure, Map<String, Object> tag) {
    if (direction == Direction.OUTPUT) {
      return results.object(structure, tag, () -> object(structure.properties(), tag));
    }
    Structure outer = holder;
    holder = structure;
    Map<String, Object> schema = object(structure.properties(), tag);
    holder = outer;
    return schema;
  }

  private Map<String, Object> object(List<Property> all, Map<String, Object> tag) {
    Map<String, Object> properties = new LinkedHashMap<>(tag);
    List<String> required = new ArrayList<>(tag.keySet());
    Flat flat = Flat.of(all, helpers.definitions);
    for (Property property : flat.properties()) {
      if (!tag.containsKey(property.name())) {
        properties.put(property.name(), property(property));
        if (property.isRequired(direction)) {
          required.add(property.name());
        }
      }
    }
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", "object");
    schema.put("properties", properties);
    if (!required.isEmpty()) {
      schema.put("required", required);
    }
    List<Slot> others = flat.others();
    schema.put(
        "additionalProperties",
        others.isEmpty() ? false : others.size() == 1 ? slot(others.get(0)) : Map.of());
    return schema;
  }

  /** An input that is optional is simply not required, which every provider understands. */
  private Map<String, Object> property(Property property) {
    Slot slot = property.slot();
    Map<String, Object> schema =
        direction == Direction.INPUT && property.presence() == Presence.BY_TYPE
            ? present(slot)
            : slot(slot);
    if (property.isRequired(direction) && property.presence() == Presence.BY_TYPE) {
      schema = butNotNull(schema);
    } else if (direction == Direction.INPUT
        && (slot.tellsNullFromAbsent()
            || (property.presence() == Presence.KEPT && slot.isOptional()))) {
      // The keyword keeps the tool out of a strict mode that would send null for absent.
      schema = slot(slot);
      schema.put("x-absent-is-not-null", true);
    }
    String fallback = property.defaultValue();
    if (fallback != null) {
      schema.put("default", Defaults.json(slot, fallback, helpers.definitions).orElseThrow());
    }
    // A scalar's own description is its form or its constraints, which must not be lost.
    Object hint = slot.scalarKind().isPresent() ? schema.get("description") : null;
    String text = property.description();
    return described(schema, hint == null || text.isEmpty() ? text : text + " (" + hint + ")");
  }

  /** What the names in a map look like. They are strings, whatever they are read as. */
  private Optional<Map<String, Object>> keys(Slot declared) {
    Slot key = declared.onTheWire();
    Shape shape = helpers.definitions.resolve(key.shape());
    if (shape instanceof Enumeration choice) {
      return Optional.of(Map.of("enum", constants(choice, "jsonKeys")));
    }
    ScalarKind kind = ((Scalar) shape).kind();
    Map<String, Object> schema =
        kind.jsonType().equals("string") ? present(key) : ScalarSchemas.ofKey(kind);
    schema.remove("type");
    if (kind.isNumber() && !key.constraints().isEmpty()) {
      schema.put(
          "description",
          key.constraints().stream().map(Constraint::describe).collect(joining("; ")));
    }
    return schema.isEmpty() ? Optional.empty() : Optional.of(schema);
  }

  /** The values of a {@code @JsonValue} are filled in by a method of the runtime's table. */
  private List<Object> constants(Enumeration choice, String method) {
    if (isContract && choice.jsonValue() != null) {
      return choice.constants().stream().<Object>map(Shape.Constant::javaName).toList();
    }
    return choice.jsonValue() == null
        ? choice.constants().stream().<Object>map(one -> one.names().get(0)).toList()
        : List.of(new JsonText.Raw(CODE + helpers.choices(choice) + "." + method + "()" + CODE));
  }

  /** The empty schema allows null, which an input that is required may not be. */
  private Map<String, Object> butNotNull(Map<String, Object> schema) {
    if (Set.of("description").containsAll(schema.keySet()) && direction == Direction.INPUT) {
      schema.put("type", List.of("object", "array", "string", "number", "boolean"));
    }
    return schema;
  }

  private static Map<String, Object> orNull(Map<String, Object> schema) {
    if (schema.get("type") instanceof String type) {
      schema.put("type", List.of(type, "null"));
      schema.computeIfPresent("enum", (keyword, values) -> with((List<?>) values, JsonText.NULL));
      if (!schema.containsKey("const")) {
        return schema;
      }
      schema.put("enum", List.of(schema.remove("const"), JsonText.NULL));
    } else if (schema.containsKey("$ref")) {
      return new LinkedHashMap<>(Map.of("anyOf", List.of(schema, Map.of("type", "null"))));
    }
    schema.computeIfPresent(
        "anyOf", (keyword, variants) -> with((List<?>) variants, Map.of("type", "null")));
    return schema;
  }

  private static List<Object> with(List<?> list, Object last) {
    return Stream.<Object>concat(list.stream(), Stream.of(last)).toList();
  }

  /** The schema with a description after its type, in place of any that it had. */
  private static Map<String, Object> described(Map<String, Object> schema, String description) {
    Object text = description.isEmpty() ? schema.get("description") : description;
    Map<String, Object> ordered = new LinkedHashMap<>();
    if (schema.containsKey("type")) {
      ordered.put("type", schema.get("type"));
    }
    if (text != null) {
      ordered.put("description", text);
    }
    schema.forEach(ordered::putIfAbsent);
    return ordered;
  }
}
