package dev.tenon.tool.json;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.util.AbstractMap;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.Callable;

/**
 * Steps in reading the types that Tenon ships adapters for, where no one call of the type's own
 * does it. Each refuses what the type would round or replace, in words for a model.
 */
public final class Conversions {
  private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])";

  private Conversions() {}

  /** What a parser makes. If it throws, the model reads what was expected. */
  public static <T> T expecting(String expected, Callable<T> parser) {
    try {
      return parser.call();
    } catch (Exception malformed) {
      // The form helps a model more than the parser's message.
      throw new IllegalArgumentException("expected " + expected + ".");
    }
  }

  /** The milliseconds since 1970. */
  public static long millis(TemporalAccessor time) {
    return Instant.from(inMillis(time)).toEpochMilli();
  }

  /** The milliseconds from 1970 to the day's start in the JVM's zone. */
  @SuppressWarnings("JavaUtilDate") // It is what applications have.
  public static long millis(LocalDate day) {
    return Moment.startOf(day).getTime();
  }

  /** The milliseconds of a duration. */
  public static long millis(Duration duration) {
    requireMillis(duration.toNanosPart());
    return duration.toMillis();
  }

  /** The time, if it is no finer than a millisecond. */
  public static <T extends TemporalAccessor> T inMillis(T time) {
    requireMillis(time.get(ChronoField.NANO_OF_SECOND));
    return time;
  }

  /** The {@code java.sql.Time} for a time of day, or the {@code Timestamp} for an instant. */
  public static Date sql(Temporal time) {
    return Moment.Sql.dateOf(time);
  }

  /** A calendar at that time, in its zone. */
  public static GregorianCalendar calendar(ZonedDateTime time) {
    GregorianCalendar calendar = new GregorianCalendar(timeZone(time.getZone()));
    calendar.setTimeInMillis(millis(time));
    return calendar;
  }

  /** The zone. {@link TimeZone} by itself takes one that it does not know for GMT. */
  public static TimeZone timeZone(ZoneId zone) {
    TimeZone found =
        TimeZone.getTimeZone(zone.getId().matches("UTC?[-+].*") ? zone.normalized() : zone);
    require(
        found.toZoneId().getRules().equals(zone.getRules()), "expected an offset in whole minutes");
    return found;
  }

  /** A numeric address. No name is looked up, since reading arguments must have no effect. */
  public static InetAddress address(String text) throws UnknownHostException {
    boolean isV6 = text.indexOf(':') >= 0;
    require(isV6 || text.matches(OCTET + "(\\." + OCTET + "){3}"), "expected no host name");
    return InetAddress.getByName(isV6 ? "[" + text + "]" : text);
  }

  /** The map's one entry. */
  public static <K, V> Map.Entry<K, V> entry(Map<K, V> map) {
    require(map.size() == 1, "expected an object with just one property");
    return new AbstractMap.SimpleEntry<>(map.entrySet().iterator().next());
  }

  /** The target, once each of the map's entries has been put in it. */
  public static <T, K, V> T filled(T target, Map<K, V> map, Filler<T, K, V> filler) {
    map.forEach((key, value) -> filler.put(target, key, value));
    return target;
  }

  /** Puts an entry in a container that is no {@link Map}. */
  @FunctionalInterface
  public interface Filler<T, K, V> {
    /** Puts the entry. */
    void put(T target, K key, V value);
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise + ".");
    }
  }

  private static void requireMillis(int nanos) {
    require(nanos % 1_000_000 == 0, "expected nothing finer than a millisecond");
  }
}
