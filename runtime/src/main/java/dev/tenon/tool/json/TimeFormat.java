package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** A time in the pattern of a {@code @JsonFormat}. Unlike Jackson, it takes no 31 February. */
abstract class TimeFormat<T> extends Codec<T> {
  final Class<T> type;
  final String pattern;

  private TimeFormat(Class<T> type, String pattern) {
    this.type = type;
    this.pattern = pattern;
  }

  static <T> TimeFormat<T> of(Class<T> type, String pattern, String zone, String locale) {
    Locale language =
        locale.isEmpty() ? Locale.getDefault() : Locale.forLanguageTag(locale.replace('_', '-'));
    TimeZone stated = zone.isEmpty() ? null : TimeZone.getTimeZone(zone);
    return TemporalAccessor.class.isAssignableFrom(type)
        ? new OfJavaTime<>(type, pattern, stated, language)
        : new OfDate<>(type, pattern, stated, language);
  }

  /** For a class that only databind meets. Null if the annotation leaves it its usual form. */
  static @Nullable TimeFormat<?> of(Class<?> type, JsonFormat format) {
    boolean isText = !format.shape().isNumeric() && format.shape() != JsonFormat.Shape.ARRAY;
    if (!type.getName().startsWith("java.time.") || (isText && format.pattern().isEmpty())) {
      return null;
    } else if (!isText || !TemporalAccessor.class.isAssignableFrom(type)) {
      throw new Output.Unwritable(
          "this @JsonFormat applies only if the tool's result is declared with its class, and not"
              + " with a supertype or Object.");
    }
    String zone = format.timezone().replace(JsonFormat.DEFAULT_TIMEZONE, "");
    return of(type, format.pattern(), zone, format.locale().replace(JsonFormat.DEFAULT_LOCALE, ""));
  }

  abstract String format(Object time);

  /** Null if the text is no time in this pattern. */
  abstract @Nullable Object parse(String text);

  @Override
  public void write(Output out, @Nullable T value) {
    out.write(value == null ? null : format(value));
  }

  @Override
  @Nullable T decode(Value in) {
    String text = in.text();
    Object time = text == null ? null : parse(text);
    if (time == null && !"".equals(text)) {
      in.mismatch("a real date or time in the pattern " + pattern);
    }
    return type.cast(time);
  }

  private static final class OfJavaTime<T> extends TimeFormat<T> {
    private final DateTimeFormatter formatter;

    OfJavaTime(Class<T> type, String pattern, @Nullable TimeZone stated, Locale locale) {
      super(type, pattern);
      ZoneId unstated = type == Instant.class ? ZoneOffset.UTC : null;
      this.formatter =
          new DateTimeFormatterBuilder()
              .appendPattern(pattern)
              .parseDefaulting(ChronoField.ERA, 1) // Or "yyyy" would be no year to a strict reader.
              .toFormatter(locale)
              .withResolverStyle(ResolverStyle.STRICT)
              .withZone(stated == null ? unstated : stated.toZoneId());
    }

    @Override
    String format(Object time) {
      return formatter.format((TemporalAccessor) time);
    }

    @Override
    @Nullable Object parse(String text) {
      try {
        TemporalAccessor parsed = formatter.parse(text);
        return switch (type.getSimpleName()) {
          case "Instant" -> Instant.from(parsed);
          case "LocalDate" -> LocalDate.from(parsed);
          case "LocalTime" -> LocalTime.from(parsed);
          case "LocalDateTime" -> LocalDateTime.from(parsed);
          case "OffsetTime" -> OffsetTime.from(parsed);
          case "OffsetDateTime" -> ZonedDateTime.from(parsed).toOffsetDateTime();
          case "Year" -> Year.from(parsed);
          case "YearMonth" -> YearMonth.from(parsed);
          case "MonthDay" -> MonthDay.from(parsed);
          default -> ZonedDateTime.from(parsed);
        };
      } catch (DateTimeException malformed) {
        return null;
      }
    }
  }

  private static final class OfDate<T> extends TimeFormat<T> {
    private final TimeZone zone;
    private final Locale locale;

    OfDate(Class<T> type, String pattern, @Nullable TimeZone stated, Locale locale) {
      super(type, pattern);
      this.zone = stated == null ? TimeZone.getTimeZone("UTC") : stated;
      this.locale = locale;
    }

    @Override
    String format(Object time) {
      return newFormat().format(time instanceof Calendar calendar ? calendar.getTime() : time);
    }

    @Override
    @SuppressWarnings("JavaUtilDate")
    @Nullable Object parse(String text) {
      ParsePosition position = new ParsePosition(0);
      Date date = newFormat().parse(text, position);
      if (date == null || position.getIndex() < text.length()) {
        return null;
      } else if (type == Calendar.class) {
        Calendar calendar = new GregorianCalendar(zone);
        calendar.setTime(date);
        return calendar;
      }
      try {
        // By reflection, since a program need not have the module java.sql.
        return type.getConstructor(long.class).newInstance(date.getTime());
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }

    /** One cannot be shared between threads. */
    private SimpleDateFormat newFormat() {
      SimpleDateFormat format = new SimpleDateFormat(pattern, locale);
      format.setTimeZone(zone);
      format.setLenient(false);
      return format;
    }
  }
}
