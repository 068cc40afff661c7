package dev.tenon.processor.check;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.model.Constraint;
import dev.tenon.processor.model.Constraint.Rule;
import dev.tenon.processor.model.Defaults;
import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Flat;
import dev.tenon.processor.model.JsonText;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Dictionary;
import dev.tenon.processor.model.Shape.Enumeration;
import dev.tenon.processor.model.Shape.Invalid;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Shape.Sequence;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.model.Slot;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds a default to its schema as it is written: a default gets none of a model's leniency. */
final class DefaultCheck {
  private final Definitions definitions;

  DefaultCheck(Definitions definitions) {
    this.definitions = definitions;
  }

  /** Why the text is no value of the slot. */
  Optional<String> flaw(Slot slot, String text) {
    Object json = Defaults.json(slot, text, definitions).orElse(null);
    if (json == null
        && !(slot.onTheWire().shape() instanceof Scalar scalar && scalar.kind().isAnyJson())) {
      return flawOf(slot, text).or(() -> Optional.of("it is not JSON"));
    } else if (json == null) {
      return Optional.of("it is not JSON, in which a string has quotes");
    }
    return json.equals(JsonText.NULL)
        ? Optional.of("to allow null, use @Nullable or an Optional")
        : flawOf(slot, json);
  }

  private Optional<String> flawOf(Slot declared, Object json) {
    if (json.equals(JsonText.NULL)) {
      return unless(declared.isOptional(), "it holds a null where a value is required");
    }
    Slot slot = declared.onTheWire();
    return flawOf(definitions.resolve(slot.shape()), json)
        .or(
            () ->
                slot.constraints().stream()
                    .filter(constraint -> !keeps(constraint, json))
                    .findFirst()
                    .map(broken -> "it breaks the constraint " + broken.describe()));
  }

  private Optional<String> flawOf(Shape shape, Object json) {
    if (shape instanceof Scalar scalar) {
      return unless(
          ScalarDefaults.fits(scalar.kind(), json),
          JsonText.write(json) + " is not a valid " + simpleName(scalar));
    } else if (shape instanceof Enumeration choice && choice.jsonValue() != null) {
      return unless(
          ScalarDefaults.fits(choice.kind(), json),
          "it is not of the type of the enum's @JsonValue");
    } else if (shape instanceof Enumeration choice) {
      List<String> names = choice.constants().stream().map(one -> one.names().get(0)).toList();
      return unless(
          json instanceof String name && names.contains(name),
          "it is not one of " + String.join(", ", names));
    } else if (shape instanceof Sequence sequence) {
      return json instanceof List<?> items
          ? flawOfItems(sequence, items)
          : Optional.of("it is not a JSON array");
    } else if (shape instanceof Invalid) {
      return Optional.empty();
    }
    return json instanceof Map<?, ?> object
        ? flawOfObject(shape, object)
        : Optional.of("it is not a JSON object");
  }

  private Optional<String> flawOfItems(Sequence sequence, List<?> items) {
    return unless(
            !sequence.unique() || Set.copyOf(items).size() == items.size(), "it repeats an item")
        .or(
            () ->
                items.stream().flatMap(item -> flawOf(sequence.item(), item).stream()).findFirst());
  }

  private Optional<String> flawOfObject(Shape shape, Map<?, ?> object) {
    if (shape instanceof Dictionary map) {
      return object.entrySet().stream()
          .flatMap(
              entry ->
                  flaw(
                      map.key(),
                      map.key().takesText() && map.key().scalarKind().orElseThrow().isAnyJson()
                          ? "0"
                          : (String) entry.getKey())
                      .or(() -> flawOf(map.value(), entry.getValue()))
                      .stream())
          .findFirst();
    } else if (shape instanceof Union union && union.tagging() != Union.Tagging.PROPERTY) {
      return Optional.of("a variant can be a default only if its tag is a property");
    } else if (shape instanceof Union union) {
      Map<?, ?> rest = new LinkedHashMap<>(object);
      Object tag = rest.remove(union.tagProperty());
      return union.variants().stream()
          .filter(variant -> variant.tags().get(0).equals(tag))
          .findFirst()
          .map(variant -> flawOfProperties(variant.structure(), rest, union.tagProperty()))
          .orElse(Optional.of("its " + union.tagProperty() + " names no variant"));
    }
    return flawOfProperties((Structure) shape, object, "");
  }

  private Optional<String> flawOfProperties(
      Structure structure, Map<?, ?> object, String tagProperty) {
    Set<Object> unknown = new LinkedHashSet<>(object.keySet());
    Flat flat = Flat.of(structure.properties(), definitions);
    for (Property property : flat.properties()) {
      Object value = object.get(property.name());
      unknown.remove(property.name());
      Optional<String> flaw =
          value != null
              ? flawOf(property.slot(), value)
              : unless(
                  !property.isRequired(Direction.INPUT) || property.name().equals(tagProperty),
                  "it lacks " + property.name());
      if (flaw.isPresent()) {
        return flaw;
      }
    }
    return unknown.stream()
        .filter(name -> flat.others().isEmpty())
        .findFirst()
        .map(name -> "there is no property " + name);
  }

  private static boolean keeps(Constraint constraint, Object json) {
    return switch (constraint.rule()) {
      case PATTERN -> json.toString().matches(constraint.operand());
      case NOT_BLANK -> !json.toString().isBlank();
      case EMAIL -> json.toString().matches("([^@\\s]+@[^@\\s]+)?");
      case CONST -> json.toString().equals(constraint.operand());
      case INTEGER_DIGITS, FRACTION_DIGITS -> {
        BigDecimal bare = ((BigDecimal) json).stripTrailingZeros();
        int digits =
            constraint.rule() == Rule.INTEGER_DIGITS
                ? bare.precision() - bare.scale()
                : bare.scale();
        yield bare.signum() == 0 || digits <= constraint.number().intValue();
      }
      case MIN_BYTES, MAX_BYTES ->
          constraint.allows(BigDecimal.valueOf(Base64.getDecoder().decode(json.toString()).length));
      default -> constraint.allows(measure(json));
    };
  }

  private static BigDecimal measure(Object json) {
    if (json instanceof List<?> items) {
      return BigDecimal.valueOf(items.size());
    } else if (json instanceof Map<?, ?> object) {
      return BigDecimal.valueOf(object.size());
    }
    return json instanceof BigDecimal number
        ? number
        : BigDecimal.valueOf(json.toString().codePoints().count());
  }

  private static String simpleName(Scalar scalar) {
    return scalar.type() instanceof ClassName name ? name.simpleName() : scalar.type().toString();
  }

  private static Optional<String> unless(boolean fine, String flaw) {
    return fine ? Optional.empty() : Optional.of(flaw);
  }
}
