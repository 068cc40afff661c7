package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Set;

/** The sorts of value. Dates, timestamps and durations are strings that a type marks as such. */
enum Kind {
  /** Not known until the value arrives. */
  ANY,
  BOOLEAN,
  INTEGER,
  NUMBER,
  STRING,
  DATE,
  TIMESTAMP,
  DURATION,
  ARRAY,
  OBJECT,
  NULL,
  /** The null of a step that did not run. */
  SKIPPED,
  /**
   * The null, or the gap, that a schema allows. Most Java types allow one, so a use need not test
   * for it, and fails if it meets one.
   */
  OPTIONAL;

  static final Set<Kind> NUMBERS = Set.of(INTEGER, NUMBER);
  static final Set<Kind> MOMENTS = Set.of(DATE, TIMESTAMP);
  static final Set<Kind> TIMES = Set.of(DATE, TIMESTAMP, DURATION);
  static final Set<Kind> TEXTS = Set.of(STRING, DATE, TIMESTAMP, DURATION);
  static final Set<Kind> NULLS = Set.of(NULL, SKIPPED, OPTIONAL);

  static Kind of(JsonNode value) {
    return switch (value.getNodeType()) {
      case BOOLEAN -> BOOLEAN;
      case NUMBER -> value.isIntegralNumber() ? INTEGER : NUMBER;
      case STRING, BINARY, POJO -> STRING;
      case ARRAY -> ARRAY;
      case OBJECT -> OBJECT;
      case NULL, MISSING -> NULL;
    };
  }

  static Kind of(String jsonType, String format) {
    return switch (jsonType) {
      case "boolean" -> BOOLEAN;
      case "integer" -> INTEGER;
      case "number" -> NUMBER;
      case "array" -> ARRAY;
      case "object" -> OBJECT;
      case "null" -> OPTIONAL;
      case "string" ->
          TIMES.stream().filter(time -> time.format().equals(format)).findAny().orElse(STRING);
      default -> ANY;
    };
  }

  /** Its format in a schema, or nothing. */
  String format() {
    return this == TIMESTAMP ? "date-time" : TIMES.contains(this) ? toString() : "";
  }

  /** Whether values of the two can be compared. A string is read as the time beside it. */
  boolean meets(Kind other) {
    Set<Kind> both = this == other ? Set.of(this) : Set.of(this, other);
    return this == other
        || both.contains(ANY)
        || NUMBERS.containsAll(both)
        || MOMENTS.containsAll(both)
        || (both.contains(STRING) && TEXTS.containsAll(both));
  }

  @Override
  public String toString() {
    return NULLS.contains(this) ? "null" : name().toLowerCase(Locale.ROOT);
  }
}
