package dev.tenon.processor.shape;

import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Enumeration;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Shape.Sequence;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a model may sort a tool's rows by: the single values that they show. Any other order would
 * tell it about a column that the result leaves out.
 */
final class SortKeys {
  static final String ADVICE =
      "A model may sort only by properties of the rows that the tool returns. Make it a parameter of"
          + " a tool that returns records or beans, or take an enum and call Sort.by";

  private SortKeys() {}

  /** The constraint on one order, such as {@code name,desc}, if there is anything to sort by. */
  static Optional<Marks> order(@Nullable Slot result, Definitions definitions) {
    List<String> keys =
        rows(result, definitions).stream()
            .flatMap(row -> row.properties().stream())
            .filter(property -> isSingle(shapeOf(property.slot(), definitions)))
            .map(Property::javaName)
            .filter(name -> name.matches("\\w+"))
            .toList();
    String pattern = "(" + String.join("|", keys) + ")(,asc|,desc)?";
    Mark mark = new Mark("jakarta.validation.constraints.Pattern", Map.of("regexp", pattern));
    return keys.isEmpty() ? Optional.empty() : Optional.of(new Marks(List.of(mark)));
  }

  /** The items of a result that is a list, or that has just one list, as a page does. */
  private static Optional<Structure> rows(@Nullable Slot result, Definitions definitions) {
    if (result == null) {
      return Optional.empty();
    }
    Shape whole = shapeOf(result, definitions);
    List<Shape> lists =
        (whole instanceof Structure ? whole.parts() : List.of(result))
            .stream()
                .map(part -> shapeOf(part, definitions))
                .filter(Sequence.class::isInstance)
                .toList();
    return lists.size() == 1
            && shapeOf(((Sequence) lists.get(0)).item(), definitions) instanceof Structure row
        ? Optional.of(row)
        : Optional.empty();
  }

  private static boolean isSingle(Shape shape) {
    return shape instanceof Enumeration
        || (shape instanceof Scalar scalar
            && !List.of("", "object", "array").contains(scalar.kind().jsonType()));
  }

  private static Shape shapeOf(Slot slot, Definitions definitions) {
    return definitions.resolve(slot.onTheWire().shape());
  }
}
