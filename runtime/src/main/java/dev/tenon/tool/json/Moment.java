package dev.tenon.tool.json;

import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * What a {@link Date} stands for. Persistence frameworks put a day or a time of day in one, too.
 *
 * @param time an {@link OffsetDateTime}, a {@link LocalDate} or a {@link LocalTime}
 */
@SuppressWarnings("JavaUtilDate") // It is what applications have.
public record Moment(Temporal time) {
  static Moment of(Date date) {
    return new Moment(date.getClass() == Date.class ? dated(date.toInstant()) : Sql.timeOf(date));
  }

  /** The date. A day starts in the JVM's zone, where JDBC will look for it. */
  public Date toDate() {
    if (time instanceof LocalDate day) {
      return startOf(day);
    } else if (time instanceof OffsetDateTime at && at.getNano() % 1_000_000 == 0) {
      return new Date(Conversions.millis(at));
    }
    return Sql.dateOf(time);
  }

  static Date startOf(LocalDate day) {
    Calendar start =
        new GregorianCalendar(day.getYear(), day.getMonthValue() - 1, day.getDayOfMonth());
    Conversions.require(
        start.get(Calendar.YEAR) == day.getYear()
            && start.get(Calendar.DAY_OF_MONTH) == day.getDayOfMonth(),
        "the calendar has no such day");
    return start.getTime();
  }

  /** In UTC, but for a local midnight. That is how JDBC gives a day, and UTC may show another. */
  private static OffsetDateTime dated(Instant instant) {
    int millis = TimeZone.getDefault().getOffset(instant.toEpochMilli());
    OffsetDateTime local = instant.atOffset(ZoneOffset.ofTotalSeconds(millis / 1000));
    return local.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? local
        : instant.atOffset(ZoneOffset.UTC);
  }

  /** Apart, since a program need not have the module java.sql. */
  static final class Sql {
    static Temporal timeOf(Date date) {
      if (date instanceof java.sql.Date day) {
        return day.toLocalDate();
      }
      return date instanceof Time time ? time.toLocalTime() : dated(date.toInstant());
    }

    static Date dateOf(Temporal time) {
      if (time instanceof LocalTime ofDay) {
        Conversions.require(ofDay.equals(ofDay.withNano(0)), "expected whole seconds");
        return Time.valueOf(ofDay);
      }
      Instant instant = Instant.from(time);
      Timestamp stamp = new Timestamp(instant.toEpochMilli());
      stamp.setNanos(instant.get(ChronoField.NANO_OF_SECOND));
      return stamp;
    }
  }
}
