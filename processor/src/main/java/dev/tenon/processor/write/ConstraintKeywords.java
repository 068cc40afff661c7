package dev.tenon.processor.write;

import dev.tenon.processor.model.Constraint;
import dev.tenon.processor.model.Constraint.Rule;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Puts constraints in a schema: as keywords where JSON Schema has them, and else in words. */
final class ConstraintKeywords {

  /** Java's own syntax, which a validator of another language would refuse or misread. */
  private static final Pattern JAVA_ONLY =
      Pattern.compile("\\(\\?[a-zA-Z>-]|\\\\[pPQAzZGhHRX]|&&|[*+?}]\\+");

  private ConstraintKeywords() {}

  static void add(List<Constraint> constraints, Map<String, Object> schema) {
    List<String> words = new ArrayList<>();
    for (Constraint constraint : constraints) {
      String operand = constraint.operand();
      switch (constraint.rule()) {
        case PATTERN -> {
          if (JAVA_ONLY.matcher(operand).find()) {
            words.add("matches " + operand);
          } else {
            addPattern(anchored(operand), schema);
          }
        }
        case NOT_BLANK -> tighten(new Constraint(Rule.MIN_LENGTH, "1"), schema);
        case EMAIL -> schema.put("format", "email");
        case CONST -> schema.put("const", Boolean.valueOf(operand));
        case INTEGER_DIGITS -> {
          BigDecimal limit =
              BigDecimal.ONE.scaleByPowerOfTen(Math.min(constraint.number().intValue(), 300));
          tighten(new Constraint(Rule.EXCLUSIVE_MINIMUM, limit.negate().toString()), schema);
          tighten(new Constraint(Rule.EXCLUSIVE_MAXIMUM, limit.toString()), schema);
        }
        case FRACTION_DIGITS -> {
          // multipleOf would say this, but validators that use doubles refuse 0.07 for 0.01.
          if (!"integer".equals(schema.get("type"))) {
            words.add("at most " + operand + " decimal places");
          }
        }
        case MIN_BYTES -> words.add("at least " + operand + " bytes");
        case MAX_BYTES -> words.add("at most " + operand + " bytes");
        case PAST, PAST_OR_PRESENT, FUTURE, FUTURE_OR_PRESENT ->
            words.add(
                "in the " + constraint.rule().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        default -> tighten(constraint, schema);
      }
    }
    // Last, so that the user's own pattern is the one that is not in an allOf.
    if (constraints.stream().anyMatch(one -> one.rule() == Rule.NOT_BLANK)) {
      addPattern("\\S", schema);
    }
    if (!words.isEmpty()) {
      schema.put("description", String.join("; ", words));
    }
  }

  private static void tighten(Constraint bound, Map<String, Object> schema) {
    schema.merge(
        bound.rule().keyword(),
        bound.number(),
        (earlier, later) -> bound.allows(new BigDecimal(earlier.toString())) ? earlier : later);
  }

  private static void addPattern(String regex, Map<String, Object> schema) {
    if (schema.putIfAbsent("pattern", regex) != null) {
      List<Object> all = new ArrayList<>((List<?>) schema.getOrDefault("allOf", List.of()));
      all.add(Map.of("pattern", regex));
      schema.put("allOf", all);
    }
  }

  /** Jakarta matches the whole text, and JSON Schema any part of it. */
  private static String anchored(String regex) {
    String bare = regex.replaceFirst("^\\^", "").replaceFirst("(?<!\\\\)\\$$", "");
    return bare.contains("|")
        ? "^(" + (bare.matches(".*\\\\[1-9].*") ? "?:" : "") + bare + ")$"
        : "^" + bare + "$";
  }
}
