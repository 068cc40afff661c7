package dev.tenon.processor.check;

import dev.tenon.processor.model.ScalarKind;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;

/** Whether a default is the canonical form of a scalar. */
final class ScalarDefaults {
  private static final int MOST_DIGITS = 1000;

  private ScalarDefaults() {}

  static boolean fits(ScalarKind kind, Object json) {
    return switch (kind.jsonType()) {
      case "string" -> json instanceof String text && fits(kind, text);
      case "integer", "number" -> json instanceof BigDecimal number && fits(kind, number);
      case "boolean" -> json instanceof Boolean;
      case "object" -> json instanceof Map;
      case "array" -> json instanceof List;
      default -> true;
    };
  }

  private static boolean fits(ScalarKind kind, BigDecimal number) {
    if (number.precision() + Math.abs(number.scale()) > MOST_DIGITS) {
      return false;
    } else if (kind == ScalarKind.FLOAT || kind == ScalarKind.DOUBLE) {
      double nearest = kind == ScalarKind.FLOAT ? number.floatValue() : number.doubleValue();
      return Double.isFinite(nearest) && (nearest != 0 || number.signum() == 0);
    }
    return (kind == ScalarKind.BIG_DECIMAL || number.stripTrailingZeros().scale() <= 0)
        && kind.minimum().orElse(number).compareTo(number) <= 0
        && kind.maximum().orElse(number).compareTo(number) >= 0;
  }

  private static boolean fits(ScalarKind kind, String text) {
    try {
      return switch (kind) {
        case STRING -> true;
        case MEDIA -> false;
        case CHAR -> text.length() == 1;
        case UUID -> UUID.fromString(text).toString().equalsIgnoreCase(text);
        case LOCALE ->
            !text.isEmpty()
                && new Locale.Builder().setLanguageTag(text).build().getLanguage().length() <= 3;
        case PATH -> !text.isEmpty() && text.indexOf('\0') < 0;
        default -> parse(kind, text) instanceof byte[] || !text.isEmpty();
      };
    } catch (RuntimeException malformed) {
      return false;
    }
  }

  private static Object parse(ScalarKind kind, String text) {
    return switch (kind) {
      case BYTES -> Base64.getDecoder().decode(text);
      case URI -> URI.create(text);
      case CURRENCY -> Currency.getInstance(text);
      case INSTANT, OFFSET_DATE_TIME -> OffsetDateTime.parse(text);
      case MOMENT -> text.contains("T") ? OffsetDateTime.parse(text) : LocalDate.parse(text);
      case LOCAL_DATE -> LocalDate.parse(text);
      case LOCAL_TIME -> LocalTime.parse(text);
      case LOCAL_DATE_TIME -> LocalDateTime.parse(text);
      case OFFSET_TIME -> OffsetTime.parse(text);
      case ZONED_DATE_TIME -> ZonedDateTime.parse(text);
      case YEAR_MONTH -> YearMonth.parse(text);
      case MONTH_DAY -> MonthDay.parse(text);
      case DURATION -> Duration.parse(text);
      case PERIOD -> Period.parse(text);
      case ZONE_ID -> ZoneId.of(text);
      case ZONE_OFFSET -> ZoneOffset.of(text);
      default -> throw new AssertionError(kind);
    };
  }
}
