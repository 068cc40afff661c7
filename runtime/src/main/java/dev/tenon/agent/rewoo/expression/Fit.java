package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Whether a value of one type can be given where another is wanted, by the rules on arguments. */
enum Fit {
  /** For a path. What may fit, such as text into a number, is checked on arrival. */
  POSSIBLE,

  /** For what is calculated, which can as well be converted: each of its shapes must fit. */
  CERTAIN;

  private static final int MAX_DEPTH = 6;

  boolean holds(Type given, Type wanted) {
    return fits(given, wanted, 0);
  }

  private boolean fits(Type given, Type wanted, int depth) {
    if (depth > MAX_DEPTH || wanted.has(Kind.ANY)) {
      return true;
    }
    boolean bringsNull = given.has(Kind.NULL) || given.isOnlyNull();
    if (bringsNull && !wanted.has(Kind.OPTIONAL)) {
      return false;
    }
    List<Shape> shapes = given.withoutNull().shapes();
    Predicate<Shape> fits = from -> wanted.shapes().stream().anyMatch(to -> fits(from, to, depth));
    return (this == CERTAIN || shapes.isEmpty())
        ? shapes.stream().allMatch(fits)
        : shapes.stream().anyMatch(fits);
  }

  private boolean fits(Shape from, Shape to, int depth) {
    Kind wanted = to.kind();
    if (to.format().equals("media") && Kind.NUMBERS.contains(from.kind())) {
      return false;
    }
    return switch (from.kind()) {
      case BOOLEAN -> wanted == Kind.BOOLEAN || isFreeText(to);
      case INTEGER, NUMBER ->
          this == POSSIBLE
              ? Kind.NUMBERS.contains(wanted) || Kind.TEXTS.contains(wanted)
              : wanted == from.kind() || wanted == Kind.NUMBER || isFreeText(to);
      case STRING, DATE, TIMESTAMP, DURATION -> textFits(from, to);
      case ARRAY -> wanted == Kind.ARRAY && fits(from.items(), to.items(), depth + 1);
      case OBJECT -> wanted == Kind.OBJECT && objectFits(from, to, depth);
      case ANY, NULL, SKIPPED, OPTIONAL -> true;
    };
  }

  private boolean textFits(Shape from, Shape to) {
    boolean wantsText = Kind.TEXTS.contains(to.kind());
    if (isFreeText(from)) {
      return wantsText || this == POSSIBLE;
    } else if (from.constants().isEmpty()) {
      return wantsText && (to.format().isEmpty() || to.format().equals(from.format()));
    }
    return from.constants().stream().anyMatch(constant -> constantFits(constant.asText(), to));
  }

  private boolean constantFits(String text, Shape to) {
    if (!to.constants().isEmpty()) {
      return Names.match(text, to.constants().stream().map(JsonNode::asText).toList()).isPresent();
    }
    return Kind.TEXTS.contains(to.kind())
        ? this == POSSIBLE || Times.isInIsoForm(text, to.kind())
        : this == POSSIBLE && Json.tryParse(text).isPresent();
  }

  private boolean objectFits(Shape from, Shape to, int depth) {
    for (String name : to.required()) {
      Optional<Type> given = property(from, name);
      if (given.isEmpty() || !fits(given.get(), to.property(name).orElse(Type.ANY), depth + 1)) {
        return false;
      }
    }
    for (String name : from.required()) {
      Optional<Type> wanted = property(to, name);
      boolean isJudged = this == POSSIBLE || to.required().contains(name);
      if (wanted.isEmpty()
          || !(isJudged || fits(from.property(name).orElse(Type.ANY), wanted.get(), depth + 1))) {
        return false;
      }
    }
    return true;
  }

  private static Optional<Type> property(Shape shape, String name) {
    return shape.property(Names.match(name, shape.propertyNames()).orElse(name));
  }

  static boolean isFreeText(Shape shape) {
    return shape.kind() == Kind.STRING && shape.constants().isEmpty() && shape.format().isEmpty();
  }
}
