package dev.tenon.processor.shape;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.source.Marks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Finds what a result of a class has and an input cannot set, so that a result can come back. */
final class PassedOver {
  private final Reading reading;

  PassedOver(Reading reading) {
    this.reading = reading;
  }

  List<String> names(Members members, ClassRules rules, Map<Candidate, Property> properties) {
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
    for (Property property : properties.values()) {
      names.remove(property.name());
      property.aliases().forEach(names::remove);
    }
    return List.copyOf(names);
  }

  /** The name under which a result has the candidate. */
  private Optional<String> written(Candidate candidate, Marks classMarks) {
    ClassRules rules = new ClassRules(classMarks, Direction.OUTPUT);
    return candidate
        .accessor(Direction.OUTPUT, reading)
        .filter(getter -> !candidate.isHidden(Direction.OUTPUT, getter))
        .map(getter -> candidate.typeThrough(getter).marks())
        .map(marks -> rules.nameOf(marks, candidate.javaName))
        .filter(name -> !rules.hides(name, candidate.javaName));
  }
}
