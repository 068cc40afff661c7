package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.kotlin.KotlinVariable;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.ParamMarks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** The accessors that share one Java name, and may make a property together. */
public final class Candidate {
  /** The property's name in Java. */
  public final String javaName;

  final List<Accessor> setters = new ArrayList<>();
  @Nullable Accessor field;
  @Nullable Accessor getter;
  @Nullable Accessor parameter;
  String parameterJavadoc = "";

  /** Whether there is a {@code name()}, which is no getter outside a record. */
  boolean hasFluentGetter;

  /** Whether it is an abstract method that AutoValue or Immutables implements. */
  boolean isAttribute;

  /** Whether its setters are those of a builder. */
  boolean isBuilt;

  /** Whether its field is for the constructor alone to set, as in a record. */
  boolean isFrozen;

  /** Whether an input is added to the collection that its getter gives. */
  boolean isFilled;

  /** Whether the tool asks the model for a column that Jackson's annotations keep from inputs. */
  boolean isAsked;

  /** Whether it is asked for, though no result has it. */
  boolean isUnseen;

  /** Whether its object's holder takes it in, and leaves it out of results. */
  boolean isFilteredOut;

  /** What a record's component says, which its field and accessor may not. */
  Marks componentMarks = Marks.NONE;

  Candidate(String javaName) {
    this.javaName = javaName;
  }

  /** Every accessor, with those first whose annotations count most. */
  Stream<Accessor> accessors() {
    return Stream.of(
            Stream.ofNullable(field),
            Stream.ofNullable(parameter),
            Stream.ofNullable(getter),
            setters.stream())
        .flatMap(some -> some);
  }

  Marks marks() {
    return accessors().map(Accessor::marks).reduce(componentMarks, Marks::and);
  }

  boolean isExplicit() {
    return accessors().anyMatch(Accessor::isExplicit);
  }

  /** The chosen accessor's type, with what every other one says about the value. */
  JavaType typeThrough(Accessor chosen) {
    JavaType merged =
        accessors()
            .map(Accessor::type)
            .reduce(chosen.type().with(componentMarks), JavaType::mergedWith);
    // A getter and a setter that each have a name keep it.
    boolean isNamed =
        chosen.marks().text("value", "JsonProperty", "JsonGetter", "JsonSetter").isPresent();
    return merged.withOnly(
        merged
            .marks()
            .only(
                mark ->
                    !isNamed
                        || chosen.marks().all().contains(mark)
                        || !mark.simpleName().matches("Json[GS]etter")
                        || !mark.has("value")));
  }

  void keepGetterOnly() {
    field = null;
    setters.clear();
  }

  /** Whether it has a value from the start, as all do in Kotlin but a lateinit one. */
  boolean isInitialisedByKotlin() {
    return field != null
        && KotlinVariable.hasDefault(field.element())
        && !ParamMarks.insistsOnValue(marks());
  }

  boolean fieldIsAmong(Set<String> names) {
    return field != null && names.contains(field.name());
  }

  /** The accessor that carries the value in this direction, if there is one. */
  Optional<Accessor> accessor(Direction direction, Reading reading) {
    if (direction == Direction.OUTPUT) {
      return Stream.of(getter, field)
          .filter(one -> one != null && (isAttribute || isOffered(one, direction, reading)))
          .findFirst();
    } else if (parameter != null || isFilled) {
      return Optional.ofNullable(isFilled ? getter : parameter);
    }
    List<Accessor> ranked = setters.stream().sorted(Comparator.comparing(this::rank)).toList();
    // As Jackson infers: what can be read can be set, by a setter or a field of any visibility.
    boolean isInferred = isBuilt || accessor(Direction.OUTPUT, reading).isPresent();
    return ranked.stream()
        .filter(one -> isOffered(one, direction, reading))
        .findFirst()
        .or(() -> ranked.stream().filter(one -> isInferred).findFirst())
        .or(
            () ->
                Optional.ofNullable(field)
                    .filter(
                        one ->
                            !isFrozen
                                && ((VariableElement) one.element()).getConstantValue() == null)
                    .filter(
                        one ->
                            isOffered(one, direction, reading)
                                || (isInferred && !one.has(Modifier.TRANSIENT))));
  }

  /** How generated code uses that accessor, or null for a creator's parameter. */
  @Nullable Member member(Accessor accessor, ShapeReader shapes, JavaType owner, Site site) {
    Reading reading = shapes.reading;
    if (accessor.element().getKind() == ElementKind.PARAMETER) {
      return null;
    } else if (!shapes.isInput()) {
      return accessor.getter(reading, site);
    } else if (isFilled) {
      return accessor.getter(reading, site).as(Member.Kind.LIVE_GETTER);
    }
    Member member = accessor.setter(reading, site);
    JavaType target = isBuilt ? accessor.owner() : owner;
    // A setter that takes its own class, as a link does, may return the value that it replaced.
    boolean chains =
        member.handle() == null
            && !accessor.type().erasure().equals(target.erasure())
            && accessor.element() instanceof ExecutableElement setter
            && target.declaration().equals(reading.program.types.asElement(setter.getReturnType()));
    return chains ? member.as(Member.Kind.CHAINED_SETTER) : member;
  }

  /**
   * Jackson's rule: one {@code @JsonIgnore} hides the whole property, unless the accessor in use
   * has a {@code @JsonProperty} of its own.
   */
  boolean isHidden(Direction direction, @Nullable Accessor chosen) {
    Marks marks = marks();
    String access = marks.text("access", "JsonProperty").orElse("");
    boolean rescued =
        chosen != null && !chosen.isIgnored() && chosen.marks().jackson("JsonProperty").isPresent();
    return (accessors().anyMatch(Accessor::isIgnored) && !rescued)
        || marks.jackson("JsonBackReference").isPresent()
        || access.equals(direction == Direction.INPUT ? "READ_ONLY" : "WRITE_ONLY");
  }

  private boolean isOffered(Accessor accessor, Direction direction, Reading reading) {
    return accessor.isMarked(direction)
        || (isExplicit() && reading.canSee(accessor.element()))
        || (accessor.has(Modifier.PUBLIC) && !accessor.has(Modifier.TRANSIENT));
  }

  /** Among overloaded setters: an annotated one, then one of the type that is read back. */
  private int rank(Accessor setter) {
    boolean sameType =
        Stream.of(getter, field)
            .anyMatch(one -> one != null && one.type().name().equals(setter.type().name()));
    return setter.isExplicit() ? 0 : sameType ? 1 : 2;
  }
}
