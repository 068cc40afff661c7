package dev.tenon.processor.write;

import dev.tenon.processor.model.Flat;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.Traits;
import dev.tenon.processor.model.Traits.Identity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Keeps an output schema true where a bean may be of a subclass, be cut short, or be unloaded. */
final class ResultSchemas {
  /** As in the runtime's {@code Schema}, which lets no plan count on such properties. */
  private static final Map<String, Object> OF_SUBCLASS = Map.of("$comment", "of a subclass");

  private final Graphs graphs;
  private final Function<Slot, Map<String, Object>> schemaOf;
  private int depth;

  ResultSchemas(Graphs graphs, Function<Slot, Map<String, Object>> schemaOf) {
    this.graphs = graphs;
    this.schemaOf = schemaOf;
  }

  /**
   * The schema of a structure, from the one that its declared properties give.
   *
   * @param tag the properties that are there in any case
   */
  Map<String, Object> object(
      Structure structure, Map<String, Object> tag, Supplier<Map<String, Object>> declared) {
    depth++;
    Map<String, Object> schema = declared.get();
    depth--;
    Identity identity = structure.traits().identity();
    if (identity != null && identity.isGenerated()) {
      Map<Object, Object> properties = new LinkedHashMap<>();
      properties.put(identity.name(), id(structure));
      properties.putAll((Map<?, ?>) schema.getOrDefault("properties", Map.of()));
      schema.put("properties", properties);
    }
    Flat flat = Flat.of(structure.properties(), graphs.definitions);
    List<Structure> all = Stream.concat(Stream.of(structure), flat.unwrapped().stream()).toList();
    if (all.stream().anyMatch(graphs::isTracked)) {
      schema.compute(
          "required", (keyword, names) -> tag.isEmpty() ? null : List.copyOf(tag.keySet()));
    }
    if (all.stream().anyMatch(one -> one.traits().kind() == Traits.Kind.EXTENSIBLE)) {
      schema.put("additionalProperties", flat.others().isEmpty() ? OF_SUBCLASS : Map.of());
    }
    return schema;
  }

  /** The schema of a place that holds a definition, with the ids that may stand for its objects. */
  Map<String, Object> orId(Shape target, Supplier<Map<String, Object>> whole) {
    List<Structure> structures = Graphs.structuresOf(target);
    List<Map<String, Object>> forms = new ArrayList<>();
    structures.stream()
        .filter(one -> graphs.mayBeId(one, depth > 0))
        .map(this::id)
        .distinct()
        .forEach(forms::add);
    if (forms.isEmpty()) {
      return whole.get();
    }
    if (!structures.stream().allMatch(one -> one.traits().isAlwaysId())) {
      forms.add(0, whole.get());
    }
    return forms.size() == 1 ? forms.get(0) : new LinkedHashMap<>(Map.of("anyOf", forms));
  }

  private Map<String, Object> id(Structure structure) {
    Identity identity = structure.traits().identity();
    boolean isNumber = identity != null && identity.source() == Traits.Source.SEQUENCE;
    return Graphs.idOf(structure)
        .map(property -> schemaOf.apply(property.slot()))
        .orElseGet(() -> new LinkedHashMap<>(Map.of("type", isNumber ? "integer" : "string")));
  }
}
