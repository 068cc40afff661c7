package dev.tenon.tool.json;

import dev.tenon.internal.Foreign;
import dev.tenon.internal.PerClass;
import java.io.File;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Collections;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The writing half of the adapters that ship with Tenon: the plainer value that stands for one of
 * these types. Generated code and {@link AdaptedModule} both ask here, so they write alike. The
 * processor's {@code AdapterTable} has the types of what is given back.
 */
public final class Adapted {
  static final String JSON_NULLABLE = "org.openapitools.jackson.nullable.JsonNullable";
  static final String GUAVA_OPTIONAL = "com.google.common.base.Optional";
  private static final String MULTIMAP = "com.google.common.collect.Multimap";
  private static final String TABLE = "com.google.common.collect.Table";

  private interface Adapter extends UnaryOperator<Object> {}

  private static final PerClass<Optional<Adapter>> ADAPTERS =
      new PerClass<>(
          type ->
              Foreign.lineage(type).stream()
                  .filter(above -> isHandedDown(above, type))
                  .flatMap(above -> Optional.ofNullable(named(above.getName())).stream())
                  .findFirst());

  private Adapted() {}

  /** What stands for a value of this type, which must have an adapter. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The processor knows the type.
  public static <T> T wire(Class<?> type, Object value) {
    return (T) ADAPTERS.get(type).orElseThrow().apply(value);
  }

  /** Whether this is a library's kind of {@code Optional}, which {@link #wire} makes the JDK's. */
  public static boolean isOptional(Object value) {
    return Foreign.is(value, GUAVA_OPTIONAL) || Foreign.is(value, JSON_NULLABLE);
  }

  static boolean covers(Class<?> type) {
    return ADAPTERS.get(type).isPresent();
  }

  /** A {@code JsonNullable} that holds null is not absent. */
  static boolean isAbsent(Object value) {
    return value instanceof AtomicReference<?> reference
        ? reference.get() == null
        : isOptional(value) && !Foreign.<Boolean>get(value, "isPresent");
  }

  static boolean isEmpty(Object value) {
    return hasTwoLevels(value) && Foreign.<Boolean>get(value, "isEmpty");
  }

  /** Whether this is written as a map of containers, which hold its values. */
  static boolean hasTwoLevels(Object value) {
    return Foreign.is(value, MULTIMAP) || Foreign.is(value, TABLE);
  }

  /** An application's own kind of page may have more properties, so it stays a bean. */
  private static boolean isHandedDown(Class<?> above, Class<?> type) {
    return !above.getName().startsWith("org.springframework.data.")
        || above.getPackageName().equals(type.getPackageName());
  }

  private static @Nullable Adapter named(String type) {
    if (type.startsWith("org.joda.")) {
      return ofJoda(type);
    }
    return type.startsWith("java") ? ofJdk(type) : ofOthers(type);
  }

  private static @Nullable Adapter ofJdk(String type) {
    return switch (type) {
      case "java.util.Date" -> value -> Moment.of((Date) value);
      case "java.sql.Date", "java.sql.Time", "java.sql.Timestamp" ->
          value -> Moment.of((Date) value).time();
      case "java.util.Calendar" -> value -> zoned((Calendar) value);
      case "java.util.TimeZone" -> value -> ((TimeZone) value).toZoneId();
      case "java.io.File" -> value -> ((File) value).getAbsolutePath();
      case "java.net.InetAddress" -> value -> ((InetAddress) value).getHostAddress();
      case "java.nio.charset.Charset" -> value -> ((Charset) value).name();
      case "java.nio.ByteBuffer" -> value -> bytes((ByteBuffer) value);
      case "java.lang.Class" -> value -> ((Class<?>) value).getName();
      case "java.net.URL",
          "java.util.regex.Pattern",
          "java.lang.StringBuilder",
          "java.lang.StringBuffer",
          "javax.xml.datatype.XMLGregorianCalendar",
          "javax.xml.datatype.Duration",
          "javax.xml.namespace.QName" ->
          Object::toString;
      case "java.util.concurrent.atomic.AtomicBoolean" -> value -> ((AtomicBoolean) value).get();
      case "java.util.concurrent.atomic.AtomicInteger" -> value -> ((Number) value).intValue();
      case "java.util.concurrent.atomic.AtomicLong", "java.util.concurrent.atomic.LongAdder" ->
          value -> ((Number) value).longValue();
      case "java.util.concurrent.atomic.DoubleAdder" -> value -> ((Number) value).doubleValue();
      case "java.util.concurrent.atomic.AtomicReference" ->
          value -> Optional.ofNullable(((AtomicReference<?>) value).get());
      case "java.util.Map$Entry" -> value -> map((Map.Entry<?, ?>) value);
      case "java.util.stream.BaseStream", "java.util.Iterator" -> Items::of;
      case "java.util.concurrent.Flow$Publisher" -> Adapted::refuse;
      default -> null;
    };
  }

  private static @Nullable Adapter ofJoda(String type) {
    return switch (type) {
      case "org.joda.time.ReadableDateTime" ->
          value -> zoned(Foreign.get(value, "toGregorianCalendar"));
      case "org.joda.time.Instant" ->
          value -> Instant.ofEpochMilli(Foreign.<Long>get(value, "getMillis"));
      case "org.joda.time.Duration" ->
          value -> Duration.ofMillis(Foreign.<Long>get(value, "getMillis"));
      case "org.joda.time.LocalDate" -> value -> LocalDate.parse(value.toString());
      case "org.joda.time.LocalTime" -> value -> LocalTime.parse(value.toString());
      case "org.joda.time.LocalDateTime" -> value -> LocalDateTime.parse(value.toString());
      case "org.joda.time.YearMonth" -> value -> YearMonth.parse(value.toString());
      case "org.joda.time.MonthDay" -> value -> MonthDay.parse(value.toString());
      case "org.joda.time.DateTimeZone" -> value -> ZoneId.of(value.toString(), ZoneId.SHORT_IDS);
      case "org.joda.time.Period", "org.joda.time.Interval" -> Object::toString;
      default -> null;
    };
  }

  private static @Nullable Adapter ofOthers(String type) {
    return switch (type) {
      case GUAVA_OPTIONAL -> value -> Optional.ofNullable(Foreign.call(value, "orNull"));
      case JSON_NULLABLE ->
          value -> Optional.ofNullable(isAbsent(value) ? null : Foreign.call(value, "get"));
      case MULTIMAP -> value -> Foreign.get(value, "asMap");
      case TABLE -> value -> Foreign.get(value, "rowMap");
      case "com.google.common.collect.Range" -> Bounds::of;
      case "com.google.common.collect.FluentIterable", "org.springframework.data.util.Streamable" ->
          value -> Items.of(((Iterable<?>) value).iterator());
      case "com.google.common.hash.HashCode",
          "com.google.common.net.HostAndPort",
          "com.google.common.net.InternetDomainName" ->
          Object::toString;
      case "org.springframework.data.domain.Page" -> Pages::page;
      case "org.springframework.data.domain.Slice" -> Pages::slice;
      case "org.springframework.data.domain.Pageable" -> Pages::request;
      case "org.springframework.data.domain.Sort" -> Pages::texts;
      case "com.google.protobuf.ByteString" -> value -> Foreign.get(value, "toByteArray");
      case "com.google.protobuf.MessageOrBuilder" -> Messages::tree;
      case "org.reactivestreams.Publisher", "org.springframework.http.HttpEntity" ->
          Adapted::refuse;
      default -> null;
    };
  }

  /** A zone with a fixed offset, such as UTC, needs no name beside that. */
  private static Object zoned(Calendar calendar) {
    return calendar.toInstant().atZone(calendar.getTimeZone().toZoneId().normalized());
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  private static Map<?, ?> map(Map.Entry<?, ?> entry) {
    return Collections.singletonMap(entry.getKey(), entry.getValue());
  }

  private static Object refuse(Object value) {
    String type = value.getClass().getName();
    throw new Output.Unwritable("it holds a " + type + ", which can only be a whole result.");
  }
}
