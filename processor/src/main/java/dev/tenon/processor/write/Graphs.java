package dev.tenon.processor.write;

import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Traits;
import dev.tenon.processor.model.Traits.Identity;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Says how the objects of a result may be cut short. Its writer and its schema both ask here. */
final class Graphs {
  final Definitions definitions;
  private final IdentityHashMap<Structure, Boolean> recurring = new IdentityHashMap<>();

  Graphs(Definitions definitions) {
    this.definitions = definitions;
  }

  /** Whether a bean may turn up inside itself. A record is never cut: a bean on its cycle is. */
  @SuppressWarnings("ReferenceEquality") // Each structure is made once, and equals is deep.
  boolean recurs(Structure structure) {
    return structure.traits().kind() != Traits.Kind.RECORD
        && recurring.computeIfAbsent(
            structure,
            unused ->
                definitions.reachedFrom(structure.parts()).stream()
                    .anyMatch(shape -> shape == structure));
  }

  /** Whether the runtime has a say in which properties are written, so that any may be missing. */
  boolean isTracked(Structure structure) {
    Traits traits = structure.traits();
    return traits.kind() == Traits.Kind.EXTENSIBLE || traits.isEntity() || recurs(structure);
  }

  /**
   * Whether an object's id may stand for it.
   *
   * @param isNested whether another object holds it
   */
  boolean mayBeId(Structure structure, boolean isNested) {
    Identity identity = structure.traits().identity();
    return identity != null
        && (identity.use() != Traits.Use.IF_NEED_BE
            || (isNested && (recurs(structure) || showsKey(structure))));
  }

  /** Whether an entity that is not loaded is written as its primary key. */
  static boolean showsKey(Structure structure) {
    Identity identity = structure.traits().identity();
    return structure.traits().isEntity()
        && identity != null
        && identity.source() == Traits.Source.KEY;
  }

  /** The property that is the id, unless there is none or it is generated. */
  static Optional<Property> idOf(Structure structure) {
    Identity identity = structure.traits().identity();
    return identity == null || identity.isGenerated()
        ? Optional.empty()
        : structure.properties().stream()
            .filter(property -> property.name().equals(identity.name()))
            .findFirst();
  }

  /** A structure, or the variants of a union. */
  static List<Structure> structuresOf(Shape shape) {
    if (shape instanceof Shape.Union union) {
      return union.variants().stream().map(Shape.Variant::structure).toList();
    }
    return shape instanceof Structure structure ? List.of(structure) : List.of();
  }
}
