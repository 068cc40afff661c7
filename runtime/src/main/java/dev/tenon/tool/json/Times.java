package dev.tenon.tool.json;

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
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The ISO 8601 forms of {@code java.time}. */
final class Times {
  private static final int LONGEST = 100;

  private Times() {}

  /** Throws a runtime exception where the text does not fit the class of that simple name. */
  static Object parse(String text, String type) {
    if (text.length() > LONGEST) {
      throw new IllegalArgumentException();
    }
    return switch (type) {
      case "LocalDate" -> date(text);
      case "LocalTime" -> LocalTime.parse(text);
      case "LocalDateTime" -> LocalDateTime.parse(withT(text));
      case "OffsetTime" -> OffsetTime.parse(withColon(text));
      case "OffsetDateTime" -> offsetDateTime(text);
      case "Instant" -> offsetDateTime(text).toInstant();
      case "ZonedDateTime" -> zonedDateTime(text);
      case "Moment" -> moment(text);
      case "YearMonth" -> YearMonth.parse(text);
      case "MonthDay" -> MonthDay.parse(text.startsWith("--") ? text : "--" + text);
      case "Duration" -> duration(text);
      case "Period" -> Period.parse(text);
      case "ZoneId" -> ZoneId.of(text);
      case "ZoneOffset" -> ZoneOffset.of(text);
      default -> throw new AssertionError(type + " has no wire form");
    };
  }

  static String expectation(String type) {
    return switch (type) {
      case "LocalDate" -> "a date such as 2030-01-31";
      case "LocalTime" -> "a time with no offset, such as 09:30:00";
      case "LocalDateTime" -> "a date and time with no offset, such as 2030-01-31T09:30:00";
      case "OffsetTime" -> "a time with an offset, such as 09:30:00+01:00";
      case "Moment" ->
          "a date and time with an offset, such as 2030-01-31T09:30:00+01:00, or a date such as"
              + " 2030-01-31";
      case "YearMonth" -> "a year and month such as 2030-01";
      case "MonthDay" -> "a month and day such as --01-31";
      case "Duration" -> "a duration with no months or years, such as PT5M or P2DT3H";
      case "Period" -> "a period of years, months and days, such as P1Y2M3D";
      case "ZoneId" -> "a time zone such as Europe/Paris";
      case "ZoneOffset" -> "an offset such as +01:00";
      default -> "a date and time with an offset, such as 2030-01-31T09:30:00+01:00";
    };
  }

  /** Seconds are always written, since JSON Schema's formats ask for them. */
  static @Nullable String text(Object value) {
    if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof LocalDateTime time) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    } else if (value instanceof OffsetTime time) {
      return DateTimeFormatter.ISO_OFFSET_TIME.format(time);
    } else if (value instanceof OffsetDateTime time) {
      return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
    } else if (value instanceof ZonedDateTime time) {
      return DateTimeFormatter.ISO_ZONED_DATE_TIME.format(time);
    }
    return value instanceof Year ? null : value.toString();
  }

  /** Negative for the past, zero for the present at the value's own precision. */
  static int compareToNow(Object value) {
    ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
    if (value instanceof Moment moment) {
      return compareToNow(moment.time());
    } else if (value instanceof LocalDate date) {
      return date.compareTo(now.toLocalDate());
    } else if (value instanceof LocalTime time) {
      return time.compareTo(now.toLocalTime());
    } else if (value instanceof LocalDateTime time) {
      return time.compareTo(now.toLocalDateTime());
    } else if (value instanceof OffsetTime time) {
      return time.compareTo(OffsetTime.from(now));
    } else if (value instanceof Year year) {
      return year.compareTo(Year.from(now));
    } else if (value instanceof YearMonth month) {
      return month.compareTo(YearMonth.from(now));
    } else if (value instanceof MonthDay day) {
      return day.compareTo(MonthDay.from(now));
    }
    return Instant.from((TemporalAccessor) value).compareTo(now.toInstant());
  }

  /**
   * The common form is read by hand, since a formatter takes longer than all the rest of a call.
   */
  private static LocalDate date(String text) {
    if (text.length() != 10 || text.charAt(4) != '-' || text.charAt(7) != '-') {
      return LocalDate.parse(text);
    }
    return LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
  }

  private static int digits(String text, int from, int to) {
    int number = 0;
    for (int i = from; i < to; i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        throw new IllegalArgumentException();
      }
      number = 10 * number + digit;
    }
    return number;
  }

  private static Moment moment(String text) {
    if (text.indexOf(':') < 0) {
      return new Moment(date(text));
    }
    return new Moment(text.indexOf(':') == 2 ? LocalTime.parse(text) : offsetDateTime(text));
  }

  /** A zone may follow, so that any instant can be given what a {@code ZonedDateTime} wrote. */
  private static OffsetDateTime offsetDateTime(String text) {
    return text.endsWith("]") ? zonedDateTime(text).toOffsetDateTime() : withoutZone(text);
  }

  private static OffsetDateTime withoutZone(String text) {
    return OffsetDateTime.parse(withColon(withT(text)));
  }

  private static ZonedDateTime zonedDateTime(String text) {
    int bracket = text.indexOf('[');
    if (bracket < 0 || !text.endsWith("]")) {
      return withoutZone(text).toZonedDateTime();
    }
    // ZonedDateTime.parse would move the time where the offset is not the zone's.
    OffsetDateTime time = withoutZone(text.substring(0, bracket));
    ZoneId zone = ZoneId.of(text.substring(bracket + 1, text.length() - 1));
    return ZonedDateTime.ofStrict(time.toLocalDateTime(), time.getOffset(), zone);
  }

  private static Duration duration(String text) {
    String upper = text.toUpperCase(Locale.ROOT);
    return upper.endsWith("W")
        ? Duration.parse(upper.replace('W', 'D')).multipliedBy(7)
        : Duration.parse(text);
  }

  private static String withT(String text) {
    return text.replace(' ', 'T');
  }

  /** Turns an offset such as +0200 into +02:00. */
  private static String withColon(String text) {
    int sign = text.length() - 5;
    boolean compact =
        sign > 0 && "+-".indexOf(text.charAt(sign)) >= 0 && text.indexOf(':', sign) < 0;
    return compact ? text.substring(0, sign + 3) + ":" + text.substring(sign + 3) : text;
  }
}
