package dev.tenon.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Creator;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Invalid;
import dev.tenon.processor.model.Shape.Structure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** Reads a record or a bean. */
final class StructureReader {
  private final ShapeReader shapes;
  private final Reading reading;

  StructureReader(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  /**
   * Reads the properties, and for an input the way to make the object.
   *
   * @param isVariant whether it is a union's, and so says something even with no properties
   */
  Shape read(JavaType type, Site site, boolean isVariant) {
    ClassRules rules = new ClassRules(shapes.classMarks(type), shapes.direction);
    WireAnnotations.checkClass(type, rules.marks(), shapes, site);
    rules.check(reading.report, reading.program.point(site, type.declaration()));
    Members members = new Members(shapes, type);
    Creators creators = new Creators(shapes, type);
    Optional<ExecutableElement> maker =
        shapes.isInput() ? creators.choose(members, site) : Optional.empty();
    Optional<List<Candidate>> fed =
        maker.flatMap(made -> feed(made, creators, members, type, site));
    if (shapes.isInput() && fed.isEmpty()) {
      return new Invalid(type.name());
    }
    Map<Candidate, Property> properties = new LinkedHashMap<>();
    for (Candidate candidate : members.all()) {
      property(candidate, type, rules, site).ifPresent(found -> properties.put(candidate, found));
    }
    members
        .others()
        .forEach(method -> checkOther(Marks.on(method), reading.program.point(site, method)));
    if (properties.isEmpty() && losesEverything(type, members, isVariant)) {
      String verb = shapes.isInput() ? "set" : "read";
      String means = shapes.isInput() ? "setters" : "getters";
      return reading.refuse(type, Problem.NO_PROPERTIES, site, type.display(), verb, means);
    }
    Creator creator =
        maker
            .map(
                made ->
                    new Creator(creators.member(made), arguments(fed.orElseThrow(), properties)))
            .orElse(null);
    return new Structure(
        type.name(),
        shapes.description(type.declaration()),
        rules.sort(List.copyOf(properties.values())),
        creator,
        rules.isOpen(),
        type.declaration().getKind() != ElementKind.RECORD
            && !type.declaration().getModifiers().contains(Modifier.FINAL));
  }

  /** Ties each of the creator's parameters to the candidate that feeds it. */
  private Optional<List<Candidate>> feed(
      ExecutableElement maker, Creators creators, Members members, JavaType type, Site site) {
    Optional<List<String>> names = creators.parameterNames(maker);
    if (names.isEmpty()) {
      reading.report.add(Problem.UNKNOWN_PARAMETER_NAME, site, type.display());
      return Optional.empty();
    }
    List<Candidate> fed = new ArrayList<>();
    for (String name : names.get()) {
      JavaType parameter = creators.parameter(maker, fed.size());
      boolean isComponent =
          type.declaration().getKind() == ElementKind.RECORD && members.isReadable(name);
      Candidate candidate =
          members.fedBy(name, isComponent ? Optional.empty() : ParamMarks.name(parameter.marks()));
      candidate.parameter = new Accessor(maker.getParameters().get(fed.size()), type, parameter);
      candidate.parameterJavadoc = reading.program.javadoc(maker).parameter(name);
      fed.add(candidate);
    }
    return Optional.of(fed);
  }

  private static List<Creator.Argument> arguments(
      List<Candidate> fed, Map<Candidate, Property> properties) {
    List<Creator.Argument> arguments = new ArrayList<>();
    for (Candidate candidate : fed) {
      Property property = properties.get(candidate);
      TypeName type = requireNonNull(candidate.parameter).type().erasure();
      arguments.add(new Creator.Argument(type, property == null ? null : property.name()));
    }
    return arguments;
  }

  private Optional<Property> property(
      Candidate candidate, JavaType owner, ClassRules rules, Site from) {
    Accessor accessor = candidate.accessor(shapes.direction, reading).orElse(null);
    JavaType type = accessor == null ? null : candidate.typeThrough(accessor);
    Marks marks = type == null ? candidate.marks() : type.marks();
    String name = ParamMarks.name(marks).orElseGet(() -> rules.rename(candidate.javaName));
    if (candidate.isHidden(shapes.direction, accessor) || rules.hides(name, candidate.javaName)) {
      return Optional.empty();
    }
    String step = owner.display() + "." + candidate.javaName;
    Element first =
        candidate.accessors().map(Accessor::element).findFirst().orElse(owner.declaration());
    Site site = reading.program.point(from, first).then(step);
    if (accessor == null || type == null) {
      checkUnused(candidate, step, site);
      return Optional.empty();
    }
    if (type.flatten()
        .anyMatch(
            part -> part.isDeclared() && Marks.on(part.declaration()).isSet("JsonIgnoreType"))) {
      return Optional.empty();
    }
    if (ParamMarks.isFromContext(marks)) {
      String why = "only a tool's own parameter can. Move it there";
      reading.report.add(Problem.BAD_CONTEXT_PARAMETER, site, step, why);
    }
    boolean isParameter = accessor.element().getKind() == ElementKind.PARAMETER;
    JavaType value = PeerMarks.value(type, false, shapes, site);
    return Optional.of(
        new Property(
            name,
            candidate.javaName,
            shapes.isInput() ? ParamMarks.aliases(marks) : List.of(),
            ParamMarks.description(value.marks()).orElseGet(() -> description(candidate, owner)),
            shapes.slot(value, site),
            shapes.isInput() ? ParamMarks.defaultOf(marks) : null,
            type.name().isPrimitive()
                ? Property.Omission.NEVER
                : rules.omission(marks, reading.report, site),
            isParameter ? null : member(accessor, owner),
            site));
  }

  private Member member(Accessor accessor, JavaType owner) {
    Member member = accessor.member();
    // A setter that takes its own class, as a link does, may return the value that it replaced.
    boolean chains =
        shapes.isInput()
            && !accessor.type().erasure().equals(owner.erasure())
            && accessor.element() instanceof ExecutableElement setter
            && owner.declaration().equals(reading.program.types.asElement(setter.getReturnType()));
    return chains ? new Member(Member.Kind.CHAINED_SETTER, member.owner(), member.name()) : member;
  }

  /** Jackson would reach a marked private member by reflection, which generated code cannot. */
  private void checkUnused(Candidate candidate, String name, Site site) {
    Stream<Accessor> ways =
        shapes.isInput()
            ? Stream.concat(
                candidate.setters.stream(),
                Stream.ofNullable(candidate.field)
                    .filter(one -> !one.element().getModifiers().contains(Modifier.FINAL)))
            : Stream.of(candidate.getter, candidate.field).filter(Objects::nonNull);
    if (ways.anyMatch(Accessor::isExplicit)) {
      String means = shapes.isInput() ? "a setter or a constructor's parameter" : "a getter";
      reading.report.add(Problem.INACCESSIBLE_PROPERTY, site, name, means);
      return;
    }
    checkOther(candidate.marks(), site);
    Accessor field = candidate.field;
    if (field == null || field.element().getModifiers().contains(Modifier.TRANSIENT)) {
      return;
    }
    if (!shapes.isInput() && candidate.hasFluentGetter) {
      reading.report.add(
          Problem.DROPPED_PROPERTY,
          site,
          name,
          "its accessor is not named as a getter. Mark that with @JsonProperty");
    } else if (shapes.isInput()
        && candidate.getter != null
        && Stream.of("java.util.Collection", "java.util.Map")
            .anyMatch(container -> shapes.types.asSuper(field.type(), container).isPresent())) {
      reading.report.add(
          Problem.DROPPED_PROPERTY, site, name, "it has a getter only. Give it a setter");
    } else if (shapes.peer != null && (shapes.isInput() || shapes.peer.writesFields())) {
      String why =
          shapes.peer.key()
              + " reaches the field by reflection, which generated code does not. Give it a public "
              + (shapes.isInput() ? "setter" : "getter");
      reading.report.add(Problem.DROPPED_PROPERTY, site, name, why);
    }
  }

  /** Reports the annotations of a member that carries no property. */
  private void checkOther(Marks marks, Site site) {
    Marks extras = marks.only(mark -> mark.simpleName().startsWith("JsonAny"));
    WireAnnotations.check(extras, shapes.direction, reading.report, site);
    if (shapes.isInput()) {
      new ConstraintReader(reading, site)
          .ignoreAll(
              marks.only(mark -> !mark.simpleName().equals("NotNull")),
              "the model does not give this value");
    }
  }

  /** Whether an empty object would stand for a class that does hold something. */
  private boolean losesEverything(JavaType type, Members members, boolean isVariant) {
    List<Candidate> all = members.all();
    if (all.stream().anyMatch(one -> one.accessor(shapes.direction, reading).isPresent())) {
      return false;
    }
    return all.stream().anyMatch(one -> one.field != null && !one.isHidden(shapes.direction, null))
        || (!isVariant && type.declaration().getModifiers().contains(Modifier.ABSTRACT));
  }

  private String description(Candidate candidate, JavaType owner) {
    Program program = reading.program;
    Stream<String> ofMembers =
        candidate
            .accessors()
            .map(
                one ->
                    one.element().getKind() == ElementKind.PARAMETER
                        ? candidate.parameterJavadoc
                        : describe(program.javadoc(one.element())));
    return Stream.concat(
            Stream.of(program.javadoc(owner.declaration()).parameter(candidate.javaName)),
            ofMembers)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  private static String describe(Javadoc member) {
    return member.description().isEmpty() ? member.returns() : member.description();
  }
}
