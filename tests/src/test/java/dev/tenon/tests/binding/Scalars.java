package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/** Every scalar type and every constraint, each with values that it must accept. */
final class Scalars {
  private static final String OFFSET_TIMES =
      "'2026-03-04T05:06:07Z', '1999-12-31T23:59:59.123456789-08:00', '2024-02-29T00:00:00+05:45'";
  private static final String ANY =
      "'', 'x', '[1]', 1.50, 9007199254740993, true, [], [null, {'a': [1e2]}], {'': null}";

  static final List<ScalarShape> PLAIN =
      List.of(
          of(
              String.class,
              "'', 'plain', 'null', '5', '{\\'a\\':1}', ' \\t\\n\\\\', '\\u0000\\u2028\\ud83d\\ude00'"),
          of(Character.class, "'a', ' ', '\\u00e9', '7'"),
          of(Boolean.class, "true, false"),
          of(Byte.class, "0, -128, 127"),
          of(Short.class, "0, -32768, 32767"),
          of(Integer.class, "0, 5.0, 1e2, -2147483648, 2147483647"),
          of(Long.class, "0, 9007199254740993, -9223372036854775808, 9223372036854775807"),
          of(Float.class, "0, 0.1, -1.5, 3.4028235e38, 1.4e-45"),
          of(Double.class, "0, 0.1, -2.5e-7, 1.7976931348623157e308, 4.9e-324"),
          of(BigInteger.class, "0, -1, 123456789012345678901234567890, 1e30"),
          of(
              BigDecimal.class,
              "0, 0.10, -19.99, 1e-20, 0.1234567890123456789012345678901234567890"),
          of(byte[].class, "'QQ==', 'QUI=', 'QUJD', '+/+/'"),
          of(
              UUID.class,
              "'123e4567-e89b-12d3-a456-426614174000', 'FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF'"),
          of(
              URI.class,
              "'https://example.com/a%20b?q=1#top', 'urn:isbn:0451450523', 'mailto:a@example.com'"),
          of(Path.class, "'a', 'a/b c.txt', '../up'"),
          of(Locale.class, "'en', 'pt-BR', 'zh-Hant-TW', 'es-419'"),
          of(Currency.class, "'EUR', 'JPY'"),
          of(Instant.class, OFFSET_TIMES),
          of(OffsetDateTime.class, OFFSET_TIMES),
          of(ZonedDateTime.class, OFFSET_TIMES),
          of(LocalDate.class, "'2026-03-04', '2024-02-29', '0001-01-01', '9999-12-31'"),
          of(LocalTime.class, "'00:00', '09:30:15', '23:59:59'"),
          of(LocalDateTime.class, "'2026-03-04T05:06', '2024-02-29T23:59:59'"),
          of(OffsetTime.class, "'09:30:00Z', '23:59:59.5-03:30'"),
          of(Year.class, "2026, 0, -44"),
          of(YearMonth.class, "'2026-01', '1999-12'"),
          of(MonthDay.class, "'--01-31', '--02-29'"),
          of(Duration.class, "'PT0S', 'PT5M', 'P2DT3H4M5S', 'P2W'"),
          of(Period.class, "'P0D', 'P1Y2M3D', 'P2W'"),
          of(ZoneId.class, "'Europe/Paris', 'UTC', '+02:00'"),
          of(ZoneOffset.class, "'Z', '+05:45', '-08:00'"),
          of(Object.class, ANY),
          of(JsonNode.class, ANY),
          of(ObjectNode.class, "{}, {'a': null, 'b': [0.10]}"),
          of(ArrayNode.class, "[], [null, 'a', {}]"));

  static final List<ScalarShape> CONSTRAINED =
      List.of(
          of(Integer.class, "@Min(1) @Max(5)", "1, 3, 5"),
          of(Byte.class, "@Min(-1000) @Max(100)", "-128, 100"),
          of(Long.class, "@Positive", "1, 9223372036854775807"),
          of(Long.class, "@Max(9007199254740992L)", "9007199254740992, -1"),
          of(Short.class, "@NegativeOrZero", "0, -7"),
          of(Double.class, "@Negative", "-0.001, -1e300"),
          of(
              Double.class,
              "@DecimalMin(\"0.1\") @DecimalMax(value = \"1\", inclusive = false)",
              "0.1, 0.999"),
          of(Float.class, "@DecimalMax(\"0.1\")", "0.1, -3"),
          of(BigInteger.class, "@PositiveOrZero", "0, 1e25"),
          of(BigDecimal.class, "@Digits(integer = 3, fraction = 2)", "999.99, -0.07, 1.500"),
          of(Integer.class, "@Digits(integer = 2, fraction = 0)", "99, -99"),
          of(Boolean.class, "@AssertTrue", "true"),
          of(Boolean.class, "@AssertFalse", "false"),
          of(String.class, "@Size(min = 2, max = 4)", "'ab', 'abcd'"),
          of(String.class, "@NotEmpty", "' ', 'a'"),
          of(String.class, "@NotBlank", "'a', '\\n a \\n'"),
          of(String.class, "@Pattern(regexp = \"[A-Z]{2}-\\\\d+|none\")", "'AB-12', 'none'"),
          of(String.class, "@NotBlank @Pattern(regexp = \"[a-z ]*\")", "'a b'"),
          of(String.class, "@Pattern(regexp = \"\\\\p{Lu}+\")", "'AB', '\\u00c9'"),
          of(String.class, "@Email", "'a@example.com', 'first.last+tag@mail.example.org'"),
          of(byte[].class, "@Size(max = 2)", "'QQ==', 'QUI='"),
          of(LocalDate.class, "@Past", "'1999-12-31'"),
          of(Instant.class, "@Future", "'2999-01-01T00:00:00Z'"));

  /** These may only be a parameter, a property or an array's item. */
  static final List<ScalarShape> PRIMITIVE =
      Stream.of(
              boolean.class,
              char.class,
              byte.class,
              short.class,
              int.class,
              long.class,
              float.class,
              double.class)
          .map(Scalars::primitive)
          .toList();

  static final List<ScalarShape> KEYS =
      List.of(
          of(String.class, "'', 'a', 'A', 'a.b', '$ref', '1'"),
          of(String.class, "@Size(max = 3)", "'a', 'abc'"),
          of(Integer.class, "'0', '-7', '2147483647'"),
          of(Integer.class, "@Min(1)", "'1', '12'"),
          of(Long.class, "'1', '9007199254740993'"),
          of(BigDecimal.class, "'1.5', '-2'"),
          named("UUID"),
          named("LocalDate"));

  private Scalars() {}

  static List<ScalarShape> all() {
    return Stream.of(PLAIN, CONSTRAINED, PRIMITIVE).flatMap(List::stream).toList();
  }

  static ScalarShape named(String kind) {
    return PLAIN.stream().filter(shape -> shape.kind().equals(kind)).findFirst().orElseThrow();
  }

  private static ScalarShape primitive(Class<?> type) {
    return new ScalarShape(type, "", named(new ScalarShape(type, "", List.of()).kind()).samples());
  }

  private static ScalarShape of(Class<?> type, String samples) {
    return new ScalarShape(type, "", ExactJson.values(samples));
  }

  private static ScalarShape of(Class<?> type, String marks, String samples) {
    return new ScalarShape(type, marks + " ", ExactJson.values(samples));
  }
}
