package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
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
import java.util.Base64;
import java.util.Currency;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A type with no parts, and the JDK's own reading of its JSON. */
record ScalarShape(Class<?> javaClass, String marks, List<JsonNode> samples) implements Shape {
  private static final Pattern WEEKS = Pattern.compile("(?i)P(\\d+)W");

  @Override
  public String type() {
    return javaClass.getSimpleName();
  }

  @Override
  public JsonNode sample(Random random, int depth) {
    return Shape.pick(samples, random).deepCopy();
  }

  @Override
  public @Nullable Object meaningOfJson(JsonNode json, Set<Gap> gaps) {
    Gap.of(this, json).forEach(gaps::add);
    try {
      return meaningOfJava(parse(json));
    } catch (RuntimeException unreadable) {
      return "not a " + type() + ": " + json;
    }
  }

  @Override
  public @Nullable Object meaningOfJava(Object value) {
    if (isAnyJson()) {
      return ExactJson.plain(ExactJson.MAPPER.valueToTree(value));
    } else if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    } else if (value instanceof BigDecimal number) {
      return ExactJson.writtenOut(number);
    }
    return value;
  }

  @Override
  public boolean isAbsentAs(JsonNode json) {
    return Shape.super.isAbsentAs(json) && !isAnyJson() && !kind().matches("String|Path|byte\\[]");
  }

  boolean isAnyJson() {
    return javaClass == Object.class || JsonNode.class.isAssignableFrom(javaClass);
  }

  /** The simple name of the class, or of its box. */
  String kind() {
    return MethodType.methodType(javaClass).wrap().returnType().getSimpleName();
  }

  /** Throws where the JSON is no value of this class. A number may be a map's key, and so text. */
  Object parse(JsonNode json) {
    String text = json.asText();
    return switch (kind()) {
      case "String" -> text;
      case "Character" -> text.length() == 1 ? text.charAt(0) : fail();
      case "Boolean" -> Boolean.valueOf(text);
      case "Byte" -> new BigDecimal(text).byteValueExact();
      case "Short" -> new BigDecimal(text).shortValueExact();
      case "Integer" -> new BigDecimal(text).intValueExact();
      case "Long" -> new BigDecimal(text).longValueExact();
      case "Float" -> Float.valueOf(text);
      case "Double" -> Double.valueOf(text);
      case "BigInteger" -> new BigDecimal(text).toBigIntegerExact();
      case "BigDecimal" -> new BigDecimal(text);
      case "byte[]" -> Base64.getDecoder().decode(text);
      case "UUID" -> UUID.fromString(text);
      case "URI" -> URI.create(text);
      case "Path" -> Path.of(text);
      case "Locale" -> new Locale.Builder().setLanguageTag(text).build();
      case "Currency" -> Currency.getInstance(text);
      case "Instant" -> OffsetDateTime.parse(text.replace(' ', 'T')).toInstant();
      case "OffsetDateTime" -> OffsetDateTime.parse(text.replace(' ', 'T'));
      case "ZonedDateTime" -> ZonedDateTime.parse(text.replace(' ', 'T'));
      case "LocalDate" -> LocalDate.parse(text);
      case "LocalTime" -> LocalTime.parse(text);
      case "LocalDateTime" -> LocalDateTime.parse(text);
      case "OffsetTime" -> OffsetTime.parse(text);
      case "Year" -> Year.of(new BigDecimal(text).intValueExact());
      case "YearMonth" -> YearMonth.parse(text);
      case "MonthDay" -> MonthDay.parse(text);
      case "Duration" -> duration(text);
      case "Period" -> Period.parse(text);
      case "ZoneId" -> ZoneId.of(text);
      case "ZoneOffset" -> ZoneOffset.of(text);
      default -> json;
    };
  }

  @Override
  public String toString() {
    return declared();
  }

  private static Duration duration(String text) {
    Matcher weeks = WEEKS.matcher(text);
    return weeks.matches()
        ? Duration.ofDays(Long.parseLong(weeks.group(1))).multipliedBy(7)
        : Duration.parse(text);
  }

  private static Object fail() {
    throw new IllegalArgumentException();
  }
}
