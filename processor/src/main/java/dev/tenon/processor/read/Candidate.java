package dev.tenon.processor.read;

import dev.tenon.processor.model.Direction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** The accessors that share one Java name, and may make a property together. */
final class Candidate {
  final String javaName;
  final List<Accessor> setters = new ArrayList<>();
  @Nullable Accessor field;
  @Nullable Accessor getter;
  @Nullable Accessor parameter;
  String parameterJavadoc = "";

  /** Whether there is a {@code name()}, which is no getter outside a record. */
  boolean hasFluentGetter;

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
    return accessors()
        .map(Accessor::type)
        .reduce(chosen.type().with(componentMarks), JavaType::mergedWith);
  }

  /** The accessor that carries the value in this direction, if generated code may use one. */
  Optional<Accessor> accessor(Direction direction, Reading reading) {
    Stream<Accessor> ways =
        direction == Direction.OUTPUT
            ? Stream.of(getter, field).filter(Objects::nonNull)
            : Stream.concat(
                setters.stream().sorted(Comparator.comparing(this::rank)),
                Stream.ofNullable(field)
                    .filter(one -> !one.element().getModifiers().contains(Modifier.FINAL)));
    return direction == Direction.INPUT && parameter != null
        ? Optional.of(parameter)
        : ways.filter(one -> isOffered(one, reading)).findFirst();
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

  private boolean isOffered(Accessor accessor, Reading reading) {
    Set<Modifier> modifiers = accessor.element().getModifiers();
    return reading.canSee(accessor.element())
        && (isExplicit()
            || (modifiers.contains(Modifier.PUBLIC) && !modifiers.contains(Modifier.TRANSIENT)));
  }

  /** Among overloaded setters: an annotated one, then one of the type that is read back. */
  private int rank(Accessor setter) {
    boolean sameType =
        Stream.of(getter, field)
            .anyMatch(one -> one != null && one.type().name().equals(setter.type().name()));
    return setter.isExplicit() ? 0 : sameType ? 1 : 2;
  }
}
