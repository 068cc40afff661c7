package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.ParamMarks;
import dev.tenon.processor.source.Program;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Reads a class that is one value in JSON: by its {@code @JsonValue}, or a delegating creator. */
final class ValueClassReader {
  private static final Set<String> FACTORY_NAMES = Set.of("of", "valueOf", "fromString", "parse");

  private final ShapeReader shapes;
  private final Reading reading;

  ValueClassReader(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  Optional<Shape> read(JavaType type, Site site) {
    if (Program.isPlatform(type.declaration())) {
      return Optional.empty();
    }
    Optional<Accessor> jsonValue = jsonValue(type, site);
    Optional<Shape> shape =
        shapes.isInput()
            ? input(type, jsonValue, site)
            : jsonValue.map(
                getter ->
                    shapes.converted(
                        type,
                        formattedAs(type, getter.type()),
                        getter.getter(reading, site),
                        within(type, getter.element(), site)));
    if (shape.isPresent()) {
      WireAnnotations.checkClass(type, shapes.classMarks(type), shapes, site);
    }
    return shape;
  }

  /** The getter or field that stands for the whole object. A subclass's replaces its base's. */
  Optional<Accessor> jsonValue(JavaType type, Site site) {
    Optional<Accessor> found = Optional.empty();
    for (JavaType owner : shapes.types.hierarchy(type.firm())) {
      List<? extends Element> marked =
          Program.isPlatform(owner.declaration())
              ? List.of()
              : reading.program.members(owner.declaration()).stream()
                  .filter(member -> member.getKind() != ElementKind.RECORD_COMPONENT)
                  .filter(member -> Marks.on(member).isSet("JsonValue"))
                  .toList();
      if (!marked.isEmpty()) {
        found = usable(owner, marked, reading.program.point(site, marked.get(0)));
      } else {
        found = found.filter(getter -> !isTurnedOff(getter, owner));
      }
    }
    return found;
  }

  private boolean isTurnedOff(Accessor getter, JavaType subclass) {
    return reading.program.members(subclass.declaration()).stream()
        .filter(member -> member.getSimpleName().contentEquals(getter.name()))
        .anyMatch(member -> Marks.on(member).jackson("JsonValue").isPresent());
  }

  /** Jackson takes the format from the place that holds the class, and not from its getter. */
  private static JavaType formattedAs(JavaType type, JavaType wire) {
    Predicate<Mark> isFormat = mark -> mark.simpleName().equals("JsonFormat");
    return wire.withOnly(wire.marks().only(isFormat.negate()).and(type.marks().only(isFormat)));
  }

  private Optional<Accessor> usable(JavaType owner, List<? extends Element> marked, Site site) {
    // A record's annotation lands on both its field and its accessor.
    boolean several =
        marked.stream().map(one -> one.getSimpleName().toString()).distinct().count() > 1;
    Optional<Element> getter =
        Stream.concat(marked.stream(), gettersOf(owner, marked.get(0)))
            .filter(member -> !Program.isStatic(member))
            .filter(
                member ->
                    !(member instanceof ExecutableElement method) || Accessor.takesNothing(method))
            .min(Comparator.comparing(member -> !reading.canSee(member)));
    if (several || getter.isEmpty()) {
      String why =
          several
              ? "there are several. Keep one"
              : "it is static, or takes an argument. Put it on a getter";
      reading.report.add(Problem.BAD_JSON_VALUE, site, owner.display(), why);
      return Optional.empty();
    }
    return Optional.of(Accessor.of(getter.get(), owner, shapes.types));
  }

  /** The getters that stand for a private field, as Lombok's do. */
  private Stream<Element> gettersOf(JavaType owner, Element field) {
    String name = field.getSimpleName().toString();
    return ElementFilter.methodsIn(reading.program.members(owner.declaration())).stream()
        .filter(
            method ->
                method.getSimpleName().contentEquals(name)
                    || method.getSimpleName().toString().equalsIgnoreCase("get" + name))
        .map(Element.class::cast);
  }

  private Optional<Shape> input(JavaType type, Optional<Accessor> jsonValue, Site site) {
    Creators creators = new Creators(shapes, type);
    List<ExecutableElement> annotated = creators.annotated();
    Optional<ExecutableElement> creator =
        annotated.stream().filter(one -> delegates(one, type, jsonValue.isPresent())).findFirst();
    if (annotated.isEmpty() && jsonValue.isPresent()) {
      creator = implied(creators, jsonValue.get().type());
      if (creator.isEmpty()) {
        String why = "it has a @JsonValue, but nothing makes it from one. Add a @JsonCreator";
        return Optional.of(reading.refuse(type, Problem.NO_CONSTRUCTOR, site, type.display(), why));
      }
    }
    return creator.map(
        made -> {
          JavaType wire = creators.parameter(made, 0);
          JavaType merged =
              jsonValue
                  .map(getter -> formattedAs(type, wire.mergedWith(getter.type())))
                  .orElse(wire);
          return shapes.converted(
              type, merged, creators.member(made, site), within(type, made, site));
        });
  }

  private Optional<ExecutableElement> implied(Creators creators, JavaType wire) {
    return creators.all().stream()
        .filter(one -> one.getParameters().size() == 1 && reading.canSee(one))
        .filter(
            one ->
                one.getKind() == ElementKind.CONSTRUCTOR
                    || FACTORY_NAMES.contains(one.getSimpleName().toString()))
        .filter(one -> creators.parameter(one, 0).name().box().equals(wire.name().box()))
        .min(Comparator.comparing(one -> one.getKind() == ElementKind.CONSTRUCTOR));
  }

  /** Jackson's rule: a lone parameter is the whole value, unless it is named like a property. */
  private boolean delegates(ExecutableElement creator, JavaType type, boolean hasJsonValue) {
    String mode = Marks.on(creator).text("mode", "JsonCreator").orElse("DEFAULT");
    if (creator.getParameters().size() != 1 || !mode.equals("DEFAULT")) {
      return creator.getParameters().size() == 1 && mode.equals("DELEGATING");
    }
    VariableElement parameter = creator.getParameters().get(0);
    return ParamMarks.name(Marks.on(parameter)).isEmpty()
        && (hasJsonValue
            || !new Members(shapes, type).isReadable(parameter.getSimpleName().toString()));
  }

  private Site within(JavaType type, Element member, Site site) {
    return reading.program.point(site, member).then(type.display());
  }
}
