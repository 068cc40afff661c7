package dev.tenon.processor.read;

import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.ToolModel;
import dev.tenon.processor.model.Traits;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** All that a tool's arguments, or its result, may hold. */
record Reach(List<Shape> shapes) {
  private static final Set<ScalarKind> TREES =
      Set.of(ScalarKind.ANY, ScalarKind.ANY_OBJECT, ScalarKind.ANY_ARRAY);

  static Reach ofArguments(ToolModel tool, Definitions definitions) {
    return of(tool.properties().stream().map(Property::slot), definitions);
  }

  static Reach ofResult(ToolModel tool, Definitions definitions) {
    return of(Stream.ofNullable(tool.result().value()), definitions);
  }

  private static Reach of(Stream<Slot> roots, Definitions definitions) {
    return new Reach(definitions.reachedFrom(roots.toList()));
  }

  Stream<Structure> structures() {
    return shapes.stream().filter(Structure.class::isInstance).map(Structure.class::cast);
  }

  /** The entries of {@code hide} that took a property away. */
  List<String> withheld() {
    return structures().flatMap(one -> one.traits().withheld().stream()).distinct().toList();
  }

  /** Whether it declares a map or a tree whose keys are held to the rules on secrets. */
  boolean hasNamedValues() {
    return shapes.stream()
        .anyMatch(
            shape ->
                (shape instanceof Shape.Dictionary map && map.hasNamedValues())
                    || (shape instanceof Shape.Scalar scalar && TREES.contains(scalar.kind())));
  }

  /** Whether it may hold classes that are known only at run time. */
  boolean isOpen() {
    return structures().anyMatch(one -> one.traits().kind() == Traits.Kind.EXTENSIBLE)
        || shapes.stream()
            .anyMatch(shape -> shape instanceof Shape.Scalar scalar && scalar.kind().isAnyJson());
  }
}
