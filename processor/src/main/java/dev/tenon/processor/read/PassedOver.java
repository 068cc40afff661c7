package dev.tenon.processor.read;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Property;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Finds what a result of a class has and an input cannot set, so that a result can come back. */
final class PassedOver {
  private final ShapeReader shapes;
  private final Reading reading;
  private final JavaType type;

  PassedOver(ShapeReader shapes, JavaType type) {
    this.shapes = shapes;
    this.reading = shapes.reading;
    this.type = type;
  }

  List<String> names(
      Members members, ClassRules rules, Map<Candidate, Property> properties, boolean isVariant) {
    Set<String> names = new TreeSet<>();
    for (Candidate candidate : members.all()) {
      Accessor setter = candidate.accessor(Direction.INPUT, reading).orElse(null);
      written(candidate, rules.marks())
          .filter(
              name ->
                  setter == null
                      || candidate.isHidden(Direction.INPUT, setter)
                      || rules.hides(name, candidate.javaName))
          .ifPresent(names::add);
    }
    if (!isVariant && type.declaration().getKind() == ElementKind.CLASS) {
      reading.program.subclasses.of(type.declaration()).forEach(one -> addOwn(one, members, names));
    }
    for (Property property : properties.values()) {
      names.remove(property.name());
      property.aliases().forEach(names::remove);
    }
    return List.copyOf(names);
  }

  /** A result is written by its real class. An entity is another kind of row, and stays refused. */
  private void addOwn(TypeElement subclass, Members base, Set<String> names) {
    if (Jpa.find(Marks.on(subclass), "Entity").isEmpty()) {
      JavaType own = shapes.types.of(subclass);
      Marks classMarks = shapes.classMarks(own);
      new Members(shapes, own)
          .all().stream()
              .filter(candidate -> !base.isReadable(candidate.javaName))
              .forEach(candidate -> written(candidate, classMarks).ifPresent(names::add));
    }
  }

  /** The name under which a result has the candidate. */
  private Optional<String> written(Candidate candidate, Marks classMarks) {
    ClassRules rules = new ClassRules(classMarks, Direction.OUTPUT);
    return candidate
        .accessor(Direction.OUTPUT, reading)
        .filter(getter -> !candidate.isHidden(Direction.OUTPUT, getter))
        .map(getter -> candidate.typeThrough(getter).marks())
        .map(marks -> ParamMarks.name(marks).orElseGet(() -> rules.rename(candidate.javaName)))
        .filter(name -> !rules.hides(name, candidate.javaName));
  }
}
