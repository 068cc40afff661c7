package dev.tenon.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Relations;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Reference;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.Traits;
import java.util.List;
import java.util.Optional;

/** Tells, once all types are known, where in an input an id may stand for an object. */
final class InputGraphs {
  private final Definitions definitions;
  private final Graphs graphs;

  InputGraphs(Helpers helpers) {
    this.definitions = helpers.definitions;
    this.graphs = helpers.graphs;
  }

  static Relations relationsOf(Structure structure) {
    return requireNonNull(structure.creator()).relations();
  }

  /** Whether the object is noted once it is made, so that others can point to it. */
  boolean isTracked(Structure structure) {
    return takesId(structure) || Graphs.showsKey(structure) || graphs.recurs(structure);
  }

  boolean takesId(Structure structure) {
    return idOf(structure).isPresent() && (isIdentified(structure) || graphs.recurs(structure));
  }

  /** Whether the property may hold objects, which could point back. */
  boolean holdsObjects(Property property) {
    return !reachedFrom(List.of(property.slot())).isEmpty();
  }

  /** Whether the property, when it is left out, may mean the enclosing object. */
  boolean mayBeParent(Structure holder, Property property) {
    return relationsOf(holder).parents().contains(property.name())
        && property.slot().shape() instanceof Reference
        && reachedFrom(List.of(property.slot())).contains(holder.type());
  }

  /** The entity that the property points to, if one can be made from its id alone. */
  Optional<Structure> foreign(Structure holder, Property property) {
    return relationsOf(holder).foreignKeys().contains(property.name())
            && definitions.resolve(entitySlot(property).shape()) instanceof Structure target
            && requireNonNull(target.creator()).arguments().isEmpty()
            && target.creator().builder() == null
            && idOf(target).map(Property::member).isPresent()
        ? Optional.of(target)
        : Optional.empty();
  }

  /** The id that may stand in a slot of the holder, in place of an object. */
  Optional<Slot> idFor(Structure holder, Slot slot) {
    Shape shape = definitions.resolve(slot.shape());
    boolean isForeign =
        holder.properties().stream()
            .anyMatch(one -> entitySlot(one).equals(slot) && foreign(holder, one).isPresent());
    return Graphs.structuresOf(shape).stream()
        .filter(
            target ->
                isForeign
                    || isIdentified(target)
                    || (takesId(target) && reachedFrom(target.parts()).contains(holder.type())))
        .flatMap(target -> idOf(target).stream())
        .map(Property::slot)
        .findFirst();
  }

  /** Where a relation has its entity: in the property itself, or in each item of its collection. */
  private static Slot entitySlot(Property relation) {
    return relation.slot().shape() instanceof Shape.Sequence many
            && !(many.type() instanceof ArrayTypeName)
        ? many.item()
        : relation.slot();
  }

  static Optional<Property> idOf(Structure structure) {
    Traits.Identity identity = structure.traits().identity();
    return structure.properties().stream()
        .filter(one -> identity != null && one.name().equals(identity.name()))
        .findFirst();
  }

  /** Whether {@code @JsonIdentityInfo} lets its id stand anywhere after the object. */
  private static boolean isIdentified(Structure structure) {
    Traits.Identity identity = structure.traits().identity();
    return identity != null && identity.use() != Traits.Use.IF_NEED_BE;
  }

  /** The types of all the structures in these slots, at any depth. */
  private List<TypeName> reachedFrom(List<Slot> slots) {
    return definitions.reachedFrom(slots).stream()
        .filter(Structure.class::isInstance)
        .map(Shape::type)
        .toList();
  }
}
