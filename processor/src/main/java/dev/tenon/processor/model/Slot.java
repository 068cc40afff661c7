package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.Shape.Converted;
import dev.tenon.processor.model.Shape.Maybe;
import dev.tenon.processor.model.Shape.Scalar;
import java.util.List;
import java.util.Optional;

/**
 * A place that holds a value: a parameter, a property, an item or a result.
 *
 * @param loose the declared type is raw or has wildcards, so the shape's type needs a cast to fit
 */
public record Slot(Shape shape, boolean nullable, List<Constraint> constraints, boolean loose) {
  /** The Java type. */
  public TypeName type() {
    return shape.type();
  }

  /** Whether an input may be left out here. */
  public boolean isOptional() {
    return nullable || shape instanceof Maybe || isValueClassOfNull();
  }

  /** Whether null here means something else than no value. */
  public boolean tellsNullFromAbsent() {
    return type().toString().startsWith(Maybe.JSON_NULLABLE + "<");
  }

  /** What stands in the JSON, with optionals and conversions looked through. */
  public Slot onTheWire() {
    if (shape instanceof Maybe maybe) {
      return maybe.value().onTheWire();
    }
    return shape instanceof Converted converted ? converted.wire().onTheWire() : this;
  }

  /** The kind of scalar that stands in the JSON, if it is one. */
  public Optional<ScalarKind> scalarKind() {
    return onTheWire().shape instanceof Scalar scalar
        ? Optional.of(scalar.kind())
        : Optional.empty();
  }

  /** Whether any string, even the empty one, is a value here and stands for nothing else. */
  public boolean takesText() {
    return scalarKind()
        .filter(kind -> kind == ScalarKind.STRING || kind == ScalarKind.BYTES || kind.isAnyJson())
        .isPresent();
  }

  /** Whether it is made as a Kotlin value class that may hold null, which then stands for it. */
  private boolean isValueClassOfNull() {
    return shape instanceof Converted converted
        && converted.conversion().kind() == Member.Kind.CONSTRUCTOR
        && converted.conversion().kotlin() != null
        && converted.wire().nullable();
  }

  /** This slot, with null allowed or not. */
  public Slot withNullable(boolean nullable) {
    return new Slot(shape, nullable, constraints, loose);
  }
}
