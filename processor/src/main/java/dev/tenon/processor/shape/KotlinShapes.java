package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.kotlin.KotlinClass;
import dev.tenon.processor.kotlin.KotlinFunction;
import dev.tenon.processor.kotlin.StandardLibrary;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Converted;
import dev.tenon.processor.source.JavaType;
import java.util.Optional;
import javax.lang.model.element.ElementKind;

/** Reads the Kotlin classes that are not read as Java's are: value classes, and Kotlin's own. */
final class KotlinShapes {
  private final ShapeReader shapes;
  private final Reading reading;

  KotlinShapes(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  Optional<Shape> read(JavaType type, Site site) {
    Optional<String> advice = StandardLibrary.advice(type.declaration());
    if (advice.isPresent()) {
      return Optional.of(
          reading.refuse(type, Problem.UNSUPPORTED_TYPE, site, type.display(), advice.get()));
    }
    return reading
        .program
        .kotlin
        .of(type.declaration())
        .filter(KotlinClass::isValueClass)
        .map(own -> shapes.isInput() ? made(type, own, site) : held(type, own, site));
  }

  private Shape held(JavaType type, KotlinClass own, Site site) {
    Accessor getter = Accessor.of(own.valueGetter(), type.firm(), shapes.types);
    return shapes.converted(type, getter.type(), getter.member(), site.then(type.display()));
  }

  private Shape made(JavaType type, KotlinClass own, Site site) {
    KotlinFunction primary =
        own.functions()
            .filter(function -> function.getKind() == ElementKind.CONSTRUCTOR)
            .findFirst()
            .orElseThrow();
    if (!reading.canSee(primary)) {
      String why =
          "its constructor is private. Make that internal, or mark a function of its companion with"
              + " @JsonCreator";
      return reading.refuse(type, Problem.NO_CONSTRUCTOR, site, type.display(), why);
    }
    Creators creators = new Creators(shapes, type);
    JavaType held = creators.parameter(primary, 0);
    Shape shape =
        shapes.converted(type, held, creators.member(primary, site), site.then(type.display()));
    // One that holds null is written as null, and so is read from it.
    return shape instanceof Converted converted && held.marks().saysNullable()
        ? new Converted(shape.type(), converted.wire().withNullable(true), converted.conversion())
        : shape;
  }
}
