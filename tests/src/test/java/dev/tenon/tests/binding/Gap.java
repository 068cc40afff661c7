package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that the validator accepts and a tool refuses, with the reason that the schema does not say
 * it. Any other such value fails the tests, and so does a gap that no value falls into.
 */
@SuppressWarnings("ImmutableEnumChecker") // The predicates hold no state.
enum Gap {
  /** Bounds on every integer would be paid for in each request, and JavaScript rounds a long's. */
  INTEGER_OVERFLOW("Integer|Long|Year", Gap::isUnreadable),

  /** No bound can say that a number must not round to zero. */
  FLOATING_OVERFLOW("Float|Double", Gap::leavesTheFloatingRange),

  /** A number that is within an exclusive bound may round to the bound itself. */
  ROUNDS_TO_A_BOUND(
      "Double",
      (shape, json) -> shape.marks().contains("inclusive = false") && json.doubleValue() == 1),

  /** The contract's own limit, which no keyword can state. */
  OVER_1000_DIGITS(
      ".*",
      (shape, json) ->
          hasLongNumber(
              shape.kind().equals("BigDecimal") ? ExactJson.parse(json.asText()) : json,
              shape.isAnyJson())),

  /** JSON Schema counts code points, and a char holds only those up to U+FFFF. */
  CHARACTER_ABOVE_FFFF(
      "Character", (shape, json) -> json.asText().codePoints().anyMatch(c -> c > 0xffff)),

  /** Only the JDK's tables, which change with each release, know these names. */
  UNKNOWN_NAME("ZoneId|Currency|Locale", Gap::isUnreadable),

  /** What a path may hold depends on the file system. */
  ILLEGAL_PATH("Path", Gap::isUnreadable),

  /** A pattern that knew the length of each month would be too long for a model to read. */
  NO_SUCH_DAY(
      "LocalDateTime|MonthDay",
      (shape, json) ->
          matches(json, ".*-(0[1-9]|1[0-2])-(29|30|31)(T.*)?") && isUnreadable(shape, json)),

  /** RFC 3339 has leap seconds, fractions below a nanosecond and offsets over 18 hours. */
  TIME_BEYOND_JAVA(
      "Instant|Offset.*|ZonedDateTime",
      (shape, json) -> matches(json, ".*(23:59:60.*|\\.\\d{10,}.*|[-+](18:(?!00)..|(19|2.):..))")),

  /** The schema is right. The validator lets some text follow or break up an offset. */
  NOT_RFC_3339(
      "Instant|Offset.*|ZonedDateTime",
      (shape, json) ->
          !matches(
              json, "(.{10}[Tt ])?[0-9:.]+([Zz]|[-+]\\d\\d:?\\d\\d|[-+]\\d\\d(:\\d\\d:\\d\\d)?)")),

  /** The format follows RFC 3986, and java.net.URI the RFC before it, which has no "a:". */
  URI_BEYOND_JAVA(
      "URI", (shape, json) -> matches(json, "[^:]+:(//)?(#.*)?") && isUnreadable(shape, json)),

  /** The validator lets an address hold symbols and invisible characters, and a tool does not. */
  UNUSUAL_EMAIL(
      "String",
      (shape, json) ->
          shape.marks().contains("@Email") && matches(json, ".*[\\p{Cf}\\p{Cs}\\p{So}].*")),

  /** Each dialect of regular expressions has its own idea of white space outside ASCII. */
  UNUSUAL_BLANK(
      "String",
      (shape, json) ->
          shape.marks().contains("@NotBlank") && json.asText().isBlank() && !matches(json, "\\s*")),

  /** The format puts no limit on the digits of a duration. */
  DURATION_OVERFLOW(
      "Duration|Period", (shape, json) -> matches(json, ".*\\d{9}.*") && isUnreadable(shape, json)),

  /** These have no keyword, or none that validators agree on. The description states them. */
  CONSTRAINT_IN_WORDS(".*", Gap::breaksAConstraintInWords),

  /** Items or keys that differ in JSON, such as a UUID in two cases, are equal in Java. */
  SAME_IN_JAVA("", (shape, json) -> false);

  private final Pattern kinds;
  private final BiPredicate<ScalarShape, JsonNode> test;

  Gap(String kinds, BiPredicate<ScalarShape, JsonNode> test) {
    this.kinds = Pattern.compile(kinds);
    this.test = test;
  }

  static Stream<Gap> of(ScalarShape shape, JsonNode json) {
    String kind = shape.kind();
    return Stream.of(values())
        .filter(gap -> gap.kinds.matcher(kind).matches() && gap.test.test(shape, json));
  }

  private static boolean matches(JsonNode json, String regex) {
    return json.asText().matches(regex);
  }

  private static boolean isUnreadable(ScalarShape shape, JsonNode json) {
    try {
      shape.parse(json);
      return false;
    } catch (RuntimeException unreadable) {
      return true;
    }
  }

  private static boolean leavesTheFloatingRange(ScalarShape shape, JsonNode json) {
    double nearest = ((Number) shape.parse(json)).doubleValue();
    return Double.isInfinite(nearest) || (nearest == 0 && json.decimalValue().signum() != 0);
  }

  private static boolean hasLongNumber(JsonNode json, boolean atAnyDepth) {
    return json.isNumber()
        ? json.decimalValue().abs().toPlainString().replaceFirst("^0\\.|\\.", "").length() > 1000
        : atAnyDepth && json.valueStream().anyMatch(part -> hasLongNumber(part, true));
  }

  private static boolean breaksAConstraintInWords(ScalarShape shape, JsonNode json) {
    if (shape.marks().isEmpty() || isUnreadable(shape, json)) {
      return false;
    }
    Object value = shape.parse(json);
    return switch (shape.declared()) {
      case "@Past LocalDate" ->
          !((LocalDate) value).isBefore(LocalDate.now(ZoneId.systemDefault()));
      case "@Future Instant" -> !((Instant) value).isAfter(Instant.now());
      case "@Size(max = 2) byte[]" -> ((byte[]) value).length > 2;
      case "@Digits(integer = 3, fraction = 2) BigDecimal" ->
          ((BigDecimal) value).stripTrailingZeros().scale() > 2;
      case "@Pattern(regexp = \"\\\\p{Lu}+\") String" -> !matches(json, "\\p{Lu}+");
      // A key is a string, to which no keyword about numbers applies.
      case "@Min(1) Integer" -> json.isTextual() && (Integer) value < 1;
      default -> false;
    };
  }
}
