package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import java.math.BigDecimal;
import java.time.Year;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The types that need no generated reader or writer. */
public enum ScalarKind {
  STRING("string", "java.lang.String", "java.lang.CharSequence"),
  CHAR("string", "char", "java.lang.Character"),
  BOOLEAN("boolean", "boolean", "java.lang.Boolean"),
  BYTE("integer", "byte", "java.lang.Byte"),
  SHORT("integer", "short", "java.lang.Short"),
  INT("integer", "int", "java.lang.Integer"),
  LONG("integer", "long", "java.lang.Long"),
  BIG_INTEGER("integer", "java.math.BigInteger"),
  FLOAT("number", "float", "java.lang.Float"),
  DOUBLE("number", "double", "java.lang.Double"),
  BIG_DECIMAL("number", "java.math.BigDecimal", "java.lang.Number"),
  BYTES("string", "byte[]"),
  UUID("string", "java.util.UUID"),
  URI("string", "java.net.URI"),
  PATH("string", "java.nio.file.Path"),
  LOCALE("string", "java.util.Locale"),
  CURRENCY("string", "java.util.Currency"),
  MEDIA("string", "dev.tenon.tool.Media"),
  INSTANT("string", "java.time.Instant"),
  LOCAL_DATE("string", "java.time.LocalDate"),
  LOCAL_TIME("string", "java.time.LocalTime"),
  LOCAL_DATE_TIME("string", "java.time.LocalDateTime"),
  OFFSET_TIME("string", "java.time.OffsetTime"),
  OFFSET_DATE_TIME("string", "java.time.OffsetDateTime"),
  ZONED_DATE_TIME("string", "java.time.ZonedDateTime"),
  /** What a {@code java.util.Date} travels as. */
  MOMENT("string", "dev.tenon.tool.json.Moment"),
  YEAR("integer", "java.time.Year"),
  YEAR_MONTH("string", "java.time.YearMonth"),
  MONTH_DAY("string", "java.time.MonthDay"),
  DURATION("string", "java.time.Duration"),
  PERIOD("string", "java.time.Period"),
  ZONE_ID("string", "java.time.ZoneId"),
  ZONE_OFFSET("string", "java.time.ZoneOffset"),
  ANY("", "java.lang.Object", "com.fasterxml.jackson.databind.JsonNode"),
  ANY_OBJECT("object", "com.fasterxml.jackson.databind.node.ObjectNode"),
  ANY_ARRAY("array", "com.fasterxml.jackson.databind.node.ArrayNode"),
  /** A message of protobuf's, which is known by its supertype and not by its name. */
  MESSAGE("object", "");

  private static final Map<String, ScalarKind> BY_JAVA_NAME = new HashMap<>();

  static {
    for (ScalarKind kind : values()) {
      BY_JAVA_NAME.put(kind.javaName, kind);
      BY_JAVA_NAME.put(kind.otherJavaName, kind);
    }
  }

  private final String jsonType;
  private final String javaName;
  private final String otherJavaName;

  ScalarKind(String jsonType, String javaName) {
    this(jsonType, javaName, javaName);
  }

  ScalarKind(String jsonType, String javaName, String otherJavaName) {
    this.jsonType = jsonType;
    this.javaName = javaName;
    this.otherJavaName = otherJavaName;
  }

  /** The kind of a Java type, if it is a scalar. */
  public static Optional<ScalarKind> of(TypeName type) {
    return Optional.ofNullable(BY_JAVA_NAME.get(type.toString()));
  }

  /** JSON Schema's name for the type, which is empty for any JSON. */
  public String jsonType() {
    return jsonType;
  }

  /** Whether this is any JSON at all. */
  public boolean isAnyJson() {
    return this == ANY;
  }

  /** Whether this is a JSON number. */
  public boolean isNumber() {
    return jsonType.equals("integer") || jsonType.equals("number");
  }

  /** Whether this lies in the past, present or future. */
  public boolean isTime() {
    return compareTo(INSTANT) >= 0 && compareTo(MONTH_DAY) <= 0;
  }

  /** The greatest value of an integer of fixed size. The least is one below its negative. */
  public Optional<BigDecimal> maximum() {
    return switch (this) {
      case BYTE -> Optional.of(BigDecimal.valueOf(Byte.MAX_VALUE));
      case SHORT -> Optional.of(BigDecimal.valueOf(Short.MAX_VALUE));
      case INT -> Optional.of(BigDecimal.valueOf(Integer.MAX_VALUE));
      case LONG -> Optional.of(BigDecimal.valueOf(Long.MAX_VALUE));
      case YEAR -> Optional.of(BigDecimal.valueOf(Year.MAX_VALUE));
      default -> Optional.empty();
    };
  }

  /** The least value of an integer of fixed size. */
  public Optional<BigDecimal> minimum() {
    return maximum().map(most -> this == YEAR ? most.negate() : most.add(BigDecimal.ONE).negate());
  }
}
