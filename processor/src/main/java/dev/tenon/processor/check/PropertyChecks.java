package dev.tenon.processor.check;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Constraint;
import dev.tenon.processor.model.Constraint.Rule;
import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Flat;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Reference;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.model.Slot;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks named values: their names, their constraints and their defaults. */
final class PropertyChecks {
  private final Definitions definitions;
  private final Report report;

  PropertyChecks(Definitions definitions, Report report) {
    this.definitions = definitions;
    this.report = report;
  }

  void check(String owner, List<Property> properties) {
    Flat flat = Flat.of(properties, definitions);
    checkNames(owner, flat.properties());
    for (Property unopened : flat.unopened()) {
      String mend = "Remove it: the value is one of several classes, or holds its owner";
      report.add(Problem.UNSUPPORTED_ANNOTATION, unopened.site(), "JsonUnwrapped", mend);
    }
    for (Property property : properties) {
      checkConstraints(property.name(), property.slot(), property.site());
      String text = property.defaultValue();
      if (text != null) {
        new DefaultCheck(definitions)
            .flaw(property.slot(), text)
            .ifPresent(
                why ->
                    report.add(Problem.BAD_DEFAULT, property.site(), text, property.name(), why));
      }
    }
  }

  void checkDefinitions() {
    for (Shape definition : definitions.byKey().values()) {
      structuresOf(definition).forEach(one -> check(nameOf(one), one.properties()));
    }
    checkFinite();
  }

  void checkNames(String owner, List<Property> properties) {
    Map<String, Property> byName = new HashMap<>();
    for (Property property : properties) {
      for (String name :
          Stream.concat(Stream.of(property.name()), property.aliases().stream())
              .distinct()
              .toList()) {
        if (byName.putIfAbsent(name, property) != null) {
          report.add(Problem.DUPLICATE_PROPERTY, property.site(), owner, name);
        }
      }
    }
  }

  void checkConstraints(String name, Slot slot, Site site) {
    contradiction(slot)
        .ifPresent(why -> report.add(Problem.IMPOSSIBLE_CONSTRAINTS, site, name, why));
    slot.shape().parts().forEach(part -> checkConstraints(name, part, site));
  }

  private static Optional<String> contradiction(Slot slot) {
    List<Constraint> all = new ArrayList<>(slot.constraints());
    if (all.isEmpty()) {
      return Optional.empty();
    }
    if (all.stream().filter(one -> one.rule() == Rule.CONST).count() > 1) {
      return Optional.of("it must be both true and false");
    }
    boolean past = all.stream().anyMatch(one -> one.rule().name().startsWith("PAST"));
    boolean future = all.stream().anyMatch(one -> one.rule().name().startsWith("FUTURE"));
    if (past
        && future
        && all.stream().anyMatch(one -> one.rule() == Rule.PAST || one.rule() == Rule.FUTURE)) {
      return Optional.of("it must be both past and future");
    }
    ScalarKind kind = slot.scalarKind().orElse(ScalarKind.ANY);
    kind.minimum().ifPresent(least -> all.add(new Constraint(Rule.MINIMUM, least.toString())));
    kind.maximum().ifPresent(most -> all.add(new Constraint(Rule.MAXIMUM, most.toString())));
    if (!kind.isNumber()) {
      boolean notBlank = all.stream().anyMatch(one -> one.rule() == Rule.NOT_BLANK);
      all.add(new Constraint(Rule.MIN_LENGTH, notBlank ? "1" : "0"));
    }
    for (Constraint lower : all) {
      for (Constraint upper : all) {
        if (lower.rule().isLowerBound()
            && upper.rule().isUpperBound()
            && !hasRoom(lower, upper, kind)) {
          return Optional.of(
              "nothing lies between " + lower.describe() + " and " + upper.describe());
        }
      }
    }
    return Optional.empty();
  }

  private static boolean hasRoom(Constraint lower, Constraint upper, ScalarKind kind) {
    if (!kind.jsonType().equals("integer")) {
      return lower.allows(upper.number()) && upper.allows(lower.number());
    }
    BigDecimal floor = lower.number().setScale(0, RoundingMode.FLOOR);
    return upper.allows(lower.allows(floor) ? floor : floor.add(BigDecimal.ONE));
  }

  /** Finds inputs that require themselves, so that no finite JSON could be given. */
  private void checkFinite() {
    Set<String> finite = new HashSet<>();
    List<String> keys = new ArrayList<>(definitions.byKey().keySet());
    Collections.reverse(
        keys); // What a type holds is defined after it, so one pass nearly suffices.
    boolean grew = true;
    while (grew) {
      grew = false;
      for (String key : keys) {
        List<Structure> ways = structuresOf(requireNonNull(definitions.byKey().get(key)));
        if (!finite.contains(key)
            && (ways.isEmpty() || ways.stream().anyMatch(one -> endless(one, finite).isEmpty()))) {
          grew |= finite.add(key);
        }
      }
    }
    keys.stream()
        .filter(key -> !finite.contains(key))
        .flatMap(key -> structuresOf(requireNonNull(definitions.byKey().get(key))).stream())
        .findFirst()
        .ifPresent(
            structure -> {
              Property property = endless(structure, finite).orElseThrow();
              String why =
                  "its "
                      + property.name()
                      + " is required and leads back to it. Make that @Nullable or an Optional";
              report.add(Problem.ENDLESS_TYPE, property.site(), nameOf(structure), why);
            });
  }

  private static Optional<Property> endless(Structure structure, Set<String> finite) {
    return structure.properties().stream()
        .filter(property -> structure.creator() != null && !property.slot().isOptional())
        .filter(
            property ->
                property.slot().onTheWire().shape() instanceof Reference next
                    && !finite.contains(next.key()))
        .findFirst();
  }

  private static List<Structure> structuresOf(Shape definition) {
    if (definition instanceof Union union) {
      return union.variants().stream().map(Shape.Variant::structure).toList();
    }
    return definition instanceof Structure structure ? List.of(structure) : List.of();
  }

  private static String nameOf(Structure structure) {
    TypeName type = structure.type();
    return (type instanceof ParameterizedTypeName generic ? generic.rawType() : (ClassName) type)
        .simpleName();
  }
}
