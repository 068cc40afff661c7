package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Javadoc;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.ParamMarks;
import dev.tenon.processor.source.Program;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/** Reads the properties of one record or bean, each from the accessors that share its name. */
final class PropertyReader {
  private final ShapeReader shapes;
  private final Reading reading;
  private final JavaType owner;
  private final ClassRules rules;

  PropertyReader(ShapeReader shapes, JavaType owner, ClassRules rules) {
    this.shapes = shapes;
    this.reading = shapes.reading;
    this.owner = owner;
    this.rules = rules;
  }

  /** The property, unless the candidate is hidden or carries no value in this direction. */
  Optional<Property> read(Candidate candidate, Site from) {
    Accessor accessor = candidate.accessor(shapes.direction, reading).orElse(null);
    JavaType type = accessor == null ? null : candidate.typeThrough(accessor);
    Marks marks = type == null ? candidate.marks() : type.marks();
    String name = rules.nameOf(marks, candidate.javaName);
    if (!candidate.isAsked
        && (candidate.isHidden(shapes.direction, accessor)
            || rules.hides(name, candidate.javaName))) {
      return Optional.empty();
    }
    String step = owner.display() + "." + candidate.javaName;
    Element first =
        candidate.accessors().map(Accessor::element).findFirst().orElse(owner.declaration());
    Site site = reading.program.point(from, first).then(step);
    if (accessor == null || type == null) {
      new UnusedMembers(shapes).check(candidate, step, site);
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
    if (ParamMarks.acceptsUntrusted(marks)) {
      String why = "only a tool's own parameter can be freed, as a whole. Move it there";
      reading.report.add(Problem.IGNORED_ANNOTATION, site, "Param(acceptsUntrusted)", why);
    }

    JavaType value = PeerMarks.value(type, false, shapes, site);
    return Optional.of(
        new Property(
            name,
            candidate.javaName,
            shapes.isInput() ? ParamMarks.aliases(marks) : List.of(),
            ParamMarks.description(value.marks()).orElseGet(() -> description(candidate)),
            shapes.slot(value, site),
            shapes.isInput() ? ParamMarks.defaultOf(marks) : null,
            Property.Presence.BY_TYPE,
            type.name().isPrimitive()
                ? Property.Omission.NEVER
                : rules.omission(marks, reading.report, site),
            candidate.member(accessor, shapes, owner, site),
            site));
  }

  private String description(Candidate candidate) {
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
