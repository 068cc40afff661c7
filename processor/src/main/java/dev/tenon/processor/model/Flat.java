package dev.tenon.processor.model;

import dev.tenon.processor.model.Shape.Dictionary;
import dev.tenon.processor.model.Shape.Structure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An object as the JSON has it, with each {@link Spread} opened up.
 *
 * @param others the values that may stand under any other name
 * @param unwrapped the objects that have been opened up
 * @param reserved the names that an input passes over
 * @param unopened unwrapped properties that hold a union, or lead back to their owner
 */
public record Flat(
    List<Property> properties,
    List<Slot> others,
    List<Structure> unwrapped,
    List<String> reserved,
    List<Property> unopened) {

  /** Opens up these properties. */
  public static Flat of(List<Property> properties, Definitions definitions) {
    return of(properties, definitions, new HashSet<>());
  }

  /** What a spread property holds, by the names that it has there. */
  public static Flat inside(Property spread, Definitions definitions) {
    return definitions.resolve(spread.slot().onTheWire().shape()) instanceof Structure structure
        ? of(structure.properties(), definitions)
        : of(List.of(spread), definitions);
  }

  private static Flat of(List<Property> properties, Definitions definitions, Set<Shape> open) {
    Flat flat =
        new Flat(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    for (Property property : properties) {
      Spread spread = property.spread();
      if (spread == null) {
        flat.properties.add(property);
        continue;
      }
      flat.reserved.addAll(spread.reserved());
      Shape held = property.slot().onTheWire().shape();
      Shape shape = definitions.resolve(held);
      if (shape instanceof Dictionary map) {
        flat.others.add(map.value());
      } else if (shape instanceof Structure structure && open.add(held)) {
        Flat inner = of(structure.properties(), definitions, open);
        open.remove(held);
        inner.properties.forEach(one -> flat.properties.add(one.within(property, spread)));
        inner.reserved.forEach(name -> flat.reserved.add(spread.outer(name)));
        Creator creator = structure.creator();
        if (creator != null) {
          creator.passedOver().forEach(name -> flat.reserved.add(spread.outer(name)));
        }
        flat.unwrapped.add(structure);
        flat.unwrapped.addAll(inner.unwrapped);
        flat.others.addAll(inner.others);
        flat.unopened.addAll(inner.unopened);
      } else if (!(shape instanceof Shape.Invalid)) {
        flat.unopened.add(property);
      }
    }
    return flat;
  }
}
