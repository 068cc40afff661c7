package dev.tenon.processor.shape;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ArrayTypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Constraint;
import dev.tenon.processor.model.Constraint.Rule;
import dev.tenon.processor.model.JsonText;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Converted;
import dev.tenon.processor.model.Shape.Dictionary;
import dev.tenon.processor.model.Shape.Invalid;
import dev.tenon.processor.model.Shape.Maybe;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Shape.Sequence;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Turns Jakarta Validation's annotations into constraints, and reports those it cannot. */
public final class ConstraintReader {
  private static final String HIBERNATE = "org.hibernate.validator.constraints.";
  private static final Map<String, String> REGEX_FLAGS =
      Map.of(
          "UNIX_LINES", "d",
          "CASE_INSENSITIVE", "i",
          "COMMENTS", "x",
          "MULTILINE", "m",
          "DOTALL", "s",
          "UNICODE_CASE", "u");

  private final Reading reading;
  private final Site site;

  /** Reports at this site. */
  public ConstraintReader(Reading reading, Site site) {
    this.reading = reading;
    this.site = site;
  }

  Slot apply(JavaType type, Slot slot) {
    Slot constrained = slot;
    for (Mark mark : enforceable(type.marks(), new HashSet<>())) {
      constrained = apply(mark, constrained, type, false);
    }
    return constrained;
  }

  /** Reports every constraint here, in a place where none is enforced. */
  public void ignoreAll(Marks marks, String why) {
    for (Mark mark : marks.all()) {
      if (mark.isConstraint() || customConstraint(mark).isPresent()) {
        ignore(mark, why);
      }
    }
  }

  /** The known constraints, with repeated and composed ones opened up. */
  private List<Mark> enforceable(Marks marks, Set<String> opened) {
    List<Mark> found = new ArrayList<>();
    for (Mark mark : marks.all()) {
      boolean known =
          mark.isConstraint()
              || mark.name().equals(HIBERNATE + "Length")
              || mark.name().equals(HIBERNATE + "Range");
      Optional<TypeElement> custom = known ? Optional.empty() : customConstraint(mark);
      if (mark.simpleName().equals("List")) {
        found.addAll(enforceable(new Marks(mark.marks("value")), opened));
      } else if ((known || custom.isPresent()) && !mark.appliesByDefault()) {
        ignore(mark, "it belongs to a validation group");
      } else if (known) {
        found.add(mark);
      } else if (custom.isPresent() && opened.add(mark.name())) {
        found.addAll(compose(mark, custom.get(), opened));
      }
    }
    return found;
  }

  private List<Mark> compose(Mark mark, TypeElement type, Set<String> opened) {
    Marks meta = Marks.on(type);
    boolean rearranged =
        meta.all().stream().anyMatch(one -> one.simpleName().equals("ConstraintComposition"))
            || type.getEnclosedElements().stream()
                .flatMap(member -> Marks.on(member).all().stream())
                .anyMatch(one -> one.name().contains("OverridesAttribute"));
    List<Mark> parts = rearranged ? List.of() : enforceable(meta, opened);
    boolean hasValidator = meta.all().stream().anyMatch(one -> !one.list("validatedBy").isEmpty());
    if (parts.isEmpty() || hasValidator || mark.name().startsWith(HIBERNATE)) {
      ignore(mark, "it needs a validator, and Tenon runs none");
    }
    return parts;
  }

  private Optional<TypeElement> customConstraint(Mark mark) {
    if (mark.isJackson() || mark.name().startsWith(Marks.TENON)) {
      return Optional.empty();
    }
    return reading
        .program
        .annotationType(mark.name())
        .filter(
            type ->
                type.getAnnotationMirrors().stream()
                    .anyMatch(meta -> Marks.nameOf(meta).endsWith(".validation.Constraint")));
  }

  private Slot apply(Mark mark, Slot slot, JavaType type, boolean converted) {
    Shape shape = slot.shape();
    if (shape instanceof Maybe maybe) {
      return with(slot, new Maybe(maybe.type(), apply(mark, maybe.value(), type, converted)));
    } else if (shape instanceof Converted outer) {
      Slot wire = apply(mark, outer.wire(), type, true);
      return with(slot, new Converted(outer.type(), wire, outer.conversion()));
    }
    List<Constraint> more = constraints(mark, shape);
    if (more != null) {
      List<Constraint> all =
          Stream.concat(slot.constraints().stream(), more.stream()).distinct().toList();
      return new Slot(shape, slot.nullable(), all, slot.loose());
    }
    if (shape instanceof Sequence array && array.type() instanceof ArrayTypeName) {
      // In "@Min(1) int[] a" the annotation stands on the items as much as on the array.
      Slot item = apply(mark, array.item(), type, converted);
      return with(slot, new Sequence(array.type(), array.implementation(), item, false));
    }
    if (converted || (slot.takesText() && isAboutNumbers(mark))) {
      ignore(mark, "it does not apply to what a " + type.display() + " is in JSON");
    } else if (!(shape instanceof Invalid)) {
      reading.report.add(Problem.MISPLACED_CONSTRAINT, site, mark.simpleName(), type.display());
    }
    return slot;
  }

  /** What the annotation asks of this shape, or null if it does not apply to it. */
  private @Nullable List<Constraint> constraints(Mark mark, Shape shape) {
    ScalarKind kind = shape instanceof Scalar scalar ? scalar.kind() : ScalarKind.ANY;
    String name = mark.simpleName();
    if (isAboutNumbers(mark)) {
      return kind.isNumber() ? numeric(mark) : null;
    }
    return switch (name) {
      case "NotNull" -> List.of();
      case "NotEmpty" -> size(shape, "1", null);
      case "Size", "Length" ->
          size(shape, mark.text("min", "0"), mark.has("max") ? mark.text("max", "") : null);
      case "NotBlank", "Pattern", "Email" -> kind == ScalarKind.STRING ? textual(mark) : null;
      case "AssertTrue", "AssertFalse" ->
          kind == ScalarKind.BOOLEAN ? one(Rule.CONST, "" + name.equals("AssertTrue")) : null;
      case "Past" -> kind.isTime() ? one(Rule.PAST, "") : null;
      case "PastOrPresent" -> kind.isTime() ? one(Rule.PAST_OR_PRESENT, "") : null;
      case "Future" -> kind.isTime() ? one(Rule.FUTURE, "") : null;
      case "FutureOrPresent" -> kind.isTime() ? one(Rule.FUTURE_OR_PRESENT, "") : null;
      default -> {
        ignore(mark, "Tenon has no rule for it");
        yield List.of();
      }
    };
  }

  private static boolean isAboutNumbers(Mark mark) {
    return mark.simpleName()
        .matches("(Decimal)?(Min|Max)|(Positive|Negative)(OrZero)?|Digits|Range");
  }

  private List<Constraint> numeric(Mark mark) {
    boolean inclusive = mark.flag("inclusive", true);
    return switch (mark.simpleName()) {
      case "Min", "DecimalMin" -> bound(inclusive ? Rule.MINIMUM : Rule.EXCLUSIVE_MINIMUM, mark);
      case "Max", "DecimalMax" -> bound(inclusive ? Rule.MAXIMUM : Rule.EXCLUSIVE_MAXIMUM, mark);
      case "Positive" -> one(Rule.EXCLUSIVE_MINIMUM, "0");
      case "PositiveOrZero" -> one(Rule.MINIMUM, "0");
      case "Negative" -> one(Rule.EXCLUSIVE_MAXIMUM, "0");
      case "NegativeOrZero" -> one(Rule.MAXIMUM, "0");
      case "Range" ->
          List.of(
              new Constraint(Rule.MINIMUM, mark.text("min", "0")),
              new Constraint(Rule.MAXIMUM, mark.text("max", "" + Long.MAX_VALUE)));
      default -> digits(mark);
    };
  }

  private List<Constraint> digits(Mark mark) {
    List<Constraint> both =
        List.of(
            new Constraint(Rule.INTEGER_DIGITS, mark.text("integer", "0")),
            new Constraint(Rule.FRACTION_DIGITS, mark.text("fraction", "0")));
    return both.stream().allMatch(one -> one.number().signum() >= 0)
        ? both
        : broken(mark, "a count of digits is negative. Give 0 or more");
  }

  private List<Constraint> bound(Rule rule, Mark mark) {
    String written = mark.text("value", "");
    try {
      BigDecimal number = new BigDecimal(written);
      if (Math.abs((long) number.scale()) <= 1000) {
        return one(rule, JsonText.write(number));
      }
    } catch (NumberFormatException notANumber) {
      // Reported below.
    }
    return broken(
        mark,
        "\"" + written + "\" is not a number of up to 1000 digits. Write one such as \"0.5\"");
  }

  private static @Nullable List<Constraint> size(Shape shape, String least, @Nullable String most) {
    ScalarKind kind = shape instanceof Scalar scalar ? scalar.kind() : ScalarKind.ANY;
    String measure;
    if (shape instanceof Sequence) {
      measure = "ITEMS";
    } else if (shape instanceof Dictionary) {
      measure = "PROPERTIES";
    } else if (kind == ScalarKind.STRING || kind == ScalarKind.BYTES) {
      measure = kind == ScalarKind.STRING ? "LENGTH" : "BYTES";
    } else {
      return null;
    }
    List<Constraint> bounds = new ArrayList<>();
    if (Integer.parseInt(least) > 0) {
      bounds.add(new Constraint(Rule.valueOf("MIN_" + measure), least));
    }
    if (most != null && Integer.parseInt(most) < Integer.MAX_VALUE) {
      bounds.add(new Constraint(Rule.valueOf("MAX_" + measure), most));
    }
    return bounds;
  }

  private List<Constraint> textual(Mark mark) {
    List<Constraint> found = new ArrayList<>();
    if (!mark.simpleName().equals("Pattern")) {
      found.addAll(one(mark.simpleName().equals("Email") ? Rule.EMAIL : Rule.NOT_BLANK, ""));
    }
    if (mark.has("regexp")) {
      String flags =
          mark.texts("flags").stream()
              .map(one -> REGEX_FLAGS.getOrDefault(one, ""))
              .collect(joining());
      String regex = (flags.isEmpty() ? "" : "(?" + flags + ")") + mark.text("regexp", "");
      try {
        found.addAll(one(Rule.PATTERN, Pattern.compile(regex).pattern()));
      } catch (PatternSyntaxException e) {
        return broken(mark, e.getDescription() + " in " + regex + ". Correct the expression");
      }
    }
    return found;
  }

  private List<Constraint> broken(Mark mark, String why) {
    reading.report.add(Problem.BAD_CONSTRAINT, site, mark.simpleName(), why);
    return List.of();
  }

  private void ignore(Mark mark, String why) {
    reading.report.add(Problem.IGNORED_CONSTRAINT, site, mark.simpleName(), why);
  }

  private static List<Constraint> one(Rule rule, String operand) {
    return List.of(new Constraint(rule, operand));
  }

  private static Slot with(Slot slot, Shape shape) {
    return new Slot(shape, slot.nullable(), slot.constraints(), slot.loose());
  }
}
