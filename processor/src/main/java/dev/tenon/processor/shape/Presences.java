package dev.tenon.processor.shape;

import dev.tenon.processor.kotlin.KotlinVariable;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Property.Presence;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.Spread;
import dev.tenon.processor.model.Traits;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Jpa;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.ParamMarks;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/**
 * Decides which properties of a bean may be null, and which may be left out. Null must be stated,
 * or a model that forgets a property would erase it.
 */
public final class Presences {
  private static final Set<String> NON_NULL_SCOPES =
      Set.of(
          "NullMarked",
          "NonNullApi",
          "NonNullFields",
          "NonNullByDefault",
          "ParametersAreNonnullByDefault");

  private final ShapeReader shapes;
  private final ClassRules rules;
  private final List<String> lineage;
  private final boolean isRecord;

  /** Whether the class says where null may stand, so that silence means that it may not. */
  private final boolean statesNullness;

  /** Whether Swagger is told what is required, so that its silence means optional. */
  private final boolean listsRequired;

  Presences(ShapeReader shapes, JavaType type, Members members, ClassRules rules, Traits traits) {
    this.lineage = traits.lineage();
    this.shapes = shapes;
    this.rules = rules;
    this.isRecord = type.declaration().getKind() == ElementKind.RECORD;
    this.statesNullness =
        members.all().stream().anyMatch(one -> one.marks().saysNullable() || one.isAttribute)
            || isInNonNullScope(type.declaration());
    this.listsRequired =
        members.all().stream().anyMatch(one -> swagger(one.marks()).anyMatch(Presences::demands));
  }

  /**
   * The property with its presence.
   *
   * @param isPreset whether the object has a value for it without being given one
   */
  Property apply(Candidate candidate, Property property, boolean isPreset) {
    if (candidate.parameter != null && KotlinVariable.hasDefault(candidate.parameter.element())) {
      return withDefaultArgument(property, candidate.marks());
    }
    Member member = property.member();
    boolean isIndirect = candidate.isFilled || (member != null && member.handle() != null);
    Spread spread = property.spread();
    // No result has it, so a model would leave it out or send null, and erase what is stored.
    if (spread == null
        && property.defaultValue() == null
        && (candidate.isUnseen
            || shapes.secrecy.asksForUnseen(lineage, property.name(), property.javaName()))) {
      return property.with(
          property.slot(), property.slot().isOptional() ? Presence.STATED : Presence.BY_TYPE);
    }
    // Another framework's tool keeps that framework's schema.
    if (isRecord
        || property.defaultValue() != null
        || (spread != null && spread.isMap())
        || (shapes.peer != null && !isIndirect)) {
      return property;
    }
    Marks marks = candidate.marks();
    Slot slot = property.slot();
    boolean nullable = slot.nullable() || (!slot.isOptional() && mayBeNull(candidate, slot));
    if (spread != null) {
      // A result has no trace of an unwrapped object that is null.
      return property.with(slot.withNullable(nullable), Presence.BY_TYPE);
    }
    boolean isDemanded = marks.all().stream().anyMatch(Presences::demands);
    Presence presence;
    boolean isKept = isPreset || Jpa.isUnloadedInverse(marks) || NullRules.is(marks, "SKIP");
    if (candidate.isFilteredOut || (!isDemanded && isKept && !needsContent(marks))) {
      presence = Presence.KEPT;
    } else if (slot.isOptional()) {
      presence = Presence.BY_TYPE;
    } else if (isGenerated(marks) || (!isDemanded && isWaived(candidate, nullable))) {
      presence = nullable ? Presence.OPTIONAL : Presence.KEPT;
    } else {
      presence = nullable ? Presence.STATED : Presence.BY_TYPE;
    }
    return property.with(slot.withNullable(nullable), presence);
  }

  /** A parameter with a default in Kotlin is optional, unless that could slip past a constraint. */
  public static Property withDefaultArgument(Property property, Marks marks) {
    boolean isNeeded =
        !property.slot().isOptional() && (ParamMarks.insistsOnValue(marks) || needsContent(marks));
    return isNeeded || property.defaultValue() != null || property.spread() != null
        ? property
        : property.with(property.slot(), Presence.KEPT);
  }

  private boolean mayBeNull(Candidate candidate, Slot slot) {
    Marks marks = candidate.marks();
    if (slot.type().isPrimitive() || isGenerated(marks)) {
      return !slot.type().isPrimitive();
    }
    return !marks.saysNonNull()
        && !ParamMarks.insistsOnValue(marks)
        && !NullRules.is(marks, "FAIL")
        && (!statesNullness
            || isReadAsOptional(candidate)
            || swagger(marks).anyMatch(mark -> mark.flag("nullable", false)));
  }

  private boolean isWaived(Candidate candidate, boolean nullable) {
    Marks marks = candidate.marks();
    String inclusion = ClassRules.inclusion(marks, rules.marks());
    // What a result leaves out, an input must be able to.
    boolean isOmitted =
        inclusion.equals("NON_DEFAULT") || (nullable && inclusion.startsWith("NON_"));
    return !marks.saysNonNull()
        && (isOmitted
            || (candidate.isBuilt && isReadAsOptional(candidate))
            || marks.all().stream().anyMatch(mark -> !mark.flag("required", true))
            || swagger(marks).anyMatch(mark -> listsRequired || waives(mark)));
  }

  private static boolean waives(Mark swagger) {
    return swagger.text("requiredMode", "").equals("NOT_REQUIRED")
        || swagger.text("accessMode", "").equals("READ_ONLY")
        || swagger.flag("readOnly", false);
  }

  private static boolean demands(Mark mark) {
    return mark.flag("required", false) || mark.text("requiredMode", "").equals("REQUIRED");
  }

  /** An initial value is often empty, and would slip past these constraints. */
  private static boolean needsContent(Marks marks) {
    return marks.only(Mark::isConstraint).all().stream()
        .filter(Mark::appliesByDefault)
        .anyMatch(
            mark ->
                Set.of("NotEmpty", "NotBlank").contains(mark.simpleName())
                    || (mark.simpleName().equals("Size") && !mark.text("min", "0").equals("0")));
  }

  private static boolean isGenerated(Marks marks) {
    return Jpa.find(marks, "GeneratedValue").isPresent();
  }

  private static boolean isReadAsOptional(Candidate candidate) {
    return candidate.getter != null && candidate.getter.type().is("java.util.Optional");
  }

  private static Stream<Mark> swagger(Marks marks) {
    return marks.all().stream().filter(mark -> mark.name().startsWith("io.swagger."));
  }

  private static boolean isInNonNullScope(Element element) {
    for (Element scope = element; scope != null; scope = scope.getEnclosingElement()) {
      for (Mark mark : Marks.on(scope).all()) {
        if (NON_NULL_SCOPES.contains(mark.simpleName())) {
          return true;
        } else if (mark.simpleName().equals("NullUnmarked")) {
          return false;
        }
      }
    }
    return false;
  }
}
