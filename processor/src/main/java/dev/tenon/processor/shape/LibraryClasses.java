package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Jpa;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Keeps a library's class from being taken for a bean because it happens to have a getter. */
final class LibraryClasses {
  private final ShapeReader shapes;
  private final Reading reading;
  private final JavaType type;

  LibraryClasses(ShapeReader shapes, JavaType type) {
    this.shapes = shapes;
    this.reading = shapes.reading;
    this.type = type;
  }

  /**
   * Whether it is compiled, and from outside the tool's first two package levels. An incremental
   * build shows the application's own classes as compiled too.
   */
  boolean isForeign() {
    TypeElement declaration = type.declaration();
    return !reading.program.isSource(declaration)
        && !root(reading.program.packageOf(declaration)).equals(root(reading.packageName));
  }

  /** The line that maps the class, which its users cannot edit. */
  String adapter() {
    String name = type.declaration().getSimpleName().toString();
    return "Map it to a type that holds it all, as in @ToolAdapter static "
        + (shapes.isInput() ? name + " read(String text)" : "String write(" + name + " value)");
  }

  /** Reports a class that holds more than its properties carry. */
  boolean refuses(Members members, Marks classMarks, Site site) {
    if (!isForeign()
        || type.declaration().getKind() == ElementKind.RECORD
        || isMeantAsData(members, classMarks)) {
      return false;
    }
    Optional<Element> missed = uncoveredField(members).or(() -> uncoveredMethod(members));
    missed.ifPresent(
        member ->
            reading.report.add(
                Problem.UNSUPPORTED_TYPE,
                site,
                type.display(),
                "Its properties do not cover its state, such as %s. %s"
                    .formatted(member.getSimpleName(), adapter())));
    return missed.isPresent();
  }

  private static boolean isMeantAsData(Members members, Marks classMarks) {
    return classMarks.all().stream().anyMatch(Mark::isJackson)
        || Jpa.find(classMarks, "Entity", "Embeddable", "MappedSuperclass").isPresent()
        || members.all().stream().anyMatch(one -> one.isExplicit() || one.isAttribute);
  }

  /** A field such as {@code mName} is covered by a property of its type that has no field. */
  private Optional<Element> uncoveredField(Members members) {
    List<TypeName> spare = new ArrayList<>();
    members.all().stream()
        .filter(one -> one.field == null)
        .flatMap(one -> one.accessor(shapes.direction, reading).stream())
        .forEach(one -> spare.add(one.type().erasure()));
    for (Accessor field : members.unreachedFields()) {
      if (!field.name().matches("(?i).*(hash|cache|memoized|\\$).*|log(ger)?")
          && !spare.remove(field.type().erasure())) {
        return Optional.of(field.element());
      }
    }
    return Optional.empty();
  }

  /** An abstract class keeps its state out of sight, behind its abstract methods. */
  private Optional<Element> uncoveredMethod(Members members) {
    boolean isAbstract = type.declaration().getModifiers().contains(Modifier.ABSTRACT);
    return ElementFilter.methodsIn(members.others()).stream()
        .filter(method -> isAbstract && !shapes.isInput())
        .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
        .filter(method -> method.getReturnType().getKind() != TypeKind.VOID)
        .filter(
            method ->
                !method.getSimpleName().toString().matches("equals|hashCode|toString|toBuilder"))
        .filter(method -> !Marks.on(method).isSet("JsonIgnore"))
        .map(Element.class::cast)
        .findFirst();
  }

  private static List<String> root(String packageName) {
    return Stream.of(packageName.split("\\.", -1)).limit(2).toList();
  }
}
