package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Codec;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.util.List;
import java.util.Optional;
import javax.lang.model.SourceVersion;

/** Makes the shapes of one value whose form an annotation sets. */
final class Codecs {
  private final ShapeReader shapes;
  private final JavaType type;
  private final Site site;

  Codecs(ShapeReader shapes, JavaType type, Site site) {
    this.shapes = shapes;
    this.type = type;
    this.site = site;
  }

  Shape of(Codec.Way way, ScalarKind wire, String hint) {
    Optional<JavaType> variable = type.flatten().filter(JavaType::isVariable).findFirst();
    if (variable.isPresent()) {
      return shapes.reading.refuse(type, Problem.TYPE_VARIABLE, site, variable.get().display());
    }
    shapes.reading.requireVisible(type, site);
    return new Scalar(type.name(), wire, new Codec(way, hint, checks().orElse(null)));
  }

  /** A value that databind reads or writes, under these annotations. */
  Shape mapped(Marks marks, boolean isKey, boolean isJackson3, ScalarKind wire, String hint) {
    Codec.Way way =
        new Codec.Mapped(name(), new Annotations(shapes, site).copy(marks), isKey, isJackson3);
    return of(way, wire, hint);
  }

  Shape refuse(String annotation, String mend) {
    return shapes.reading.refuse(type, Problem.UNSUPPORTED_ANNOTATION, site, annotation, mend);
  }

  /** Whether nothing in the type has properties, so that its usual form is sure to be read back. */
  private static boolean holdsNoBeans(JavaType type) {
    return type.flatten()
        .filter(JavaType::isDeclared)
        .allMatch(
            part ->
                !part.is("java.lang.Object")
                    && (Program.isPlatform(part.declaration()) || EnumReader.isEnum(part)));
  }

  /** A serializer may ask for the name of its property, which the way to it ends with. */
  private String name() {
    List<String> steps = site.steps();
    String last = steps.isEmpty() ? "" : steps.get(steps.size() - 1);
    String name = last.substring(last.lastIndexOf('.') + 1);
    boolean isFree = !name.matches("clone|finalize|getClass|hashCode|notify(All)?|toString|wait");
    return SourceVersion.isName(name) && isFree ? name : "value";
  }

  private Optional<Slot> checks() {
    if (!shapes.isInput()) {
      return Optional.empty();
    }
    ConstraintReader constraints = new ConstraintReader(shapes.reading, site);
    Marks marks = type.marks().only(mark -> !mark.simpleName().equals("NotNull"));
    if (marks.all().stream().noneMatch(Mark::isConstraint) || !holdsNoBeans(type)) {
      constraints.ignoreAll(marks, "the value has a form of its own");
      return Optional.empty();
    }
    Marks plain = marks.only(mark -> !mark.isJackson()).and(CustomForms.PLAIN);
    return Optional.of(shapes.slot(type.withOnly(plain), site).withNullable(false));
  }
}
