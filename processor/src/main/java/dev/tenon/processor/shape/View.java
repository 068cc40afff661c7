package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.source.Marks;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** The {@code @JsonView} of a tool's method or parameter. As in Spring, it has only its members. */
public record View(TypeElement type, Types types) {
  /** The view that these annotations name, if any. */
  public static Optional<View> of(Marks marks, Reading reading, Site site) {
    List<TypeMirror> named =
        marks.jackson("JsonView").map(mark -> mark.types("value")).orElse(List.of());
    if (named.size() > 1) {
      reading.report.add(Problem.UNSUPPORTED_ANNOTATION, site, "JsonView", "Name one view");
    }
    Types types = reading.program.types;
    return named.stream()
        .findFirst()
        .map(one -> new View((TypeElement) types.asElement(one), types));
  }

  /** Whether a property is in this view, by its own annotation or else by that of its class. */
  boolean has(Marks own, Marks ofClass) {
    return own.and(ofClass).jackson("JsonView").stream()
        .flatMap(mark -> mark.types("value").stream())
        .anyMatch(one -> types.isSubtype(types.erasure(type.asType()), types.erasure(one)));
  }
}
