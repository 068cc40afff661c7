package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Property.Omission;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@code @JsonAutoDetect}, {@code @JsonView} and {@code NON_DEFAULT} to a class's members.
 */
record MemberRules(ShapeReader shapes, JavaType type, ClassRules rules) {
  /** Makes an accessor count whatever its visibility. */
  static final Marks AS_PROPERTY =
      new Marks(List.of(new Mark("com.fasterxml.jackson.annotation.JsonProperty", Map.of())));

  /** Has the candidate's accessors count, or not, as its class says. */
  void prepare(Candidate candidate) {
    rules
        .marks()
        .jackson("JsonAutoDetect")
        .ifPresent(
            detect -> {
              boolean isIs =
                  candidate.getter != null
                      && candidate.getter.element().getSimpleName().toString().startsWith("is");
              candidate.field = detected(candidate, candidate.field, detect, "field");
              candidate.getter =
                  detected(candidate, candidate.getter, detect, isIs ? "isGetter" : "getter");
              List<Accessor> setters = List.copyOf(candidate.setters);
              candidate.setters.clear();
              for (Accessor setter : setters) {
                Optional.ofNullable(detected(candidate, setter, detect, "setter"))
                    .ifPresent(candidate.setters::add);
              }
            });
    if (candidate.marks().jackson("JsonInclude").isEmpty()) {
      Marks ofEntries =
          rules
              .marks()
              .only(mark -> mark.simpleName().equals("JsonInclude") && mark.has("content"));
      candidate.componentMarks = candidate.componentMarks.and(ofEntries);
    }
  }

  /** Tenon's own records, such as that of a page, stand for classes that know no views. */
  boolean isInView(Candidate candidate) {
    return shapes.view().map(view -> view.has(candidate.marks(), rules.marks())).orElse(true)
        || shapes.reading.program.packageOf(type.declaration()).equals("dev.tenon.tool.json");
  }

  /** The property, with what its annotations say about null, its default and its name. */
  Property finish(Candidate candidate, Property property) {
    if (shapes.isInput()) {
      return orZero(candidate, new NullRules(shapes.reading, candidate.marks(), property).apply());
    }
    long names =
        Stream.of(candidate.field, candidate.getter)
            .filter(Objects::nonNull)
            .flatMap(one -> one.marks().text("value", "JsonProperty", "JsonGetter").stream())
            .distinct()
            .count();
    if (names > 1) {
      String mend =
          "Give the field and the getter one name, or Jackson writes the value under both";
      shapes.reading.report.add(
          Problem.UNSUPPORTED_ANNOTATION, property.site(), "JsonProperty", mend);
    }
    return unlessDefault(candidate, property);
  }

  /** A record's result may lack a primitive, which is then zero when it comes back. */
  private Property orZero(Candidate candidate, Property property) {
    boolean isLeftOut =
        type.declaration().getKind() == ElementKind.RECORD
            && property.slot().type().isPrimitive()
            && property.defaultValue() == null
            && ClassRules.inclusion(candidate.marks(), rules.marks()).equals("NON_DEFAULT");
    return NullRules.empty(property.slot())
        .filter(zero -> isLeftOut)
        .map(property::withDefault)
        .orElse(property);
  }

  /** Under {@code NON_DEFAULT} a primitive is left out too, and a class compares with a new one. */
  private Property unlessDefault(Candidate candidate, Property property) {
    if (rules.omission(candidate.marks(), shapes.reading.report, property.site())
        != Omission.IF_DEFAULT) {
      return property;
    }
    Optional<ExecutableElement> constructor =
        ElementFilter.constructorsIn(type.declaration().getEnclosedElements()).stream()
            .filter(one -> one.getParameters().isEmpty() && Creators.isConcrete(type.declaration()))
            .filter(
                one -> rules.marks().text("value", "JsonInclude").orElse("").equals("NON_DEFAULT"))
            .findFirst();
    if (constructor.isPresent() && !shapes.reading.canSee(constructor.get())) {
      String mend = "Make the constructor of " + type.display() + " public";
      shapes.reading.report.add(
          Problem.UNSUPPORTED_ANNOTATION,
          shapes.reading.program.point(property.site(), constructor.get()),
          "JsonInclude(NON_DEFAULT)",
          mend);
    }
    return property.omitted(constructor.isPresent() ? Omission.IF_INITIAL : Omission.IF_DEFAULT);
  }

  private static @Nullable Accessor detected(
      Candidate candidate, @Nullable Accessor accessor, Mark detect, String kind) {
    String level = detect.text(kind + "Visibility", "DEFAULT");
    if (accessor == null
        || level.equals("DEFAULT")
        || accessor.isExplicit()
        || accessor.isIgnored()) {
      return accessor;
    }
    Set<Modifier> modifiers = accessor.element().getModifiers();
    boolean isPublic = modifiers.contains(Modifier.PUBLIC);
    boolean isVisible =
        switch (level) {
          case "ANY" -> true;
          case "NON_PRIVATE" -> !modifiers.contains(Modifier.PRIVATE);
          case "PROTECTED_AND_PUBLIC" -> isPublic || modifiers.contains(Modifier.PROTECTED);
          default -> isPublic && level.equals("PUBLIC_ONLY");
        };
    if (isVisible
        && !isPublic
        && !modifiers.contains(Modifier.TRANSIENT)
        && candidate.accessors().noneMatch(Accessor::isIgnored)) {
      return new Accessor(accessor.element(), accessor.owner(), accessor.type().with(AS_PROPERTY));
    } else if (isVisible || (kind.equals("field") && !isPublic)) {
      return accessor;
    }
    candidate.componentMarks = candidate.componentMarks.and(accessor.marks());
    return null;
  }
}
