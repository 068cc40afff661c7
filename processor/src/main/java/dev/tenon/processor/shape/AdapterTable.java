package dev.tenon.processor.shape;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The adapters that ship with Tenon, by the names of their classes.
 *
 * <p>Each says what its class travels as. There, {@code A}, {@code B} and {@code C} are the class's
 * type arguments, and {@code S} is an order that the tool may be sorted in. One that reads has an
 * expression too, in which {@code $type} is the class, {@code $wire} is what was read, and {@code
 * $tenon} is the runtime's {@code Conversions}. All that write do so in the runtime's {@code
 * Adapted}, which also serves results that are declared as {@code Object}.
 */
final class AdapterTable {
  /** How a class is made from what it travels as. */
  record Reader(String wire, String code) {}

  private static final String COPY = "$type.copyOf($wire)";
  private static final String CREATE = "$type.create($wire)";
  private static final String NEW = "new $type($wire)";
  private static final String GUAVA = "com.google.common.collect.";
  private static final String JODA = "org.joda.time.";
  private static final String ATOMIC = "java.util.concurrent.atomic.";
  private static final String SPRING_DATA = "org.springframework.data.domain.";
  private static final String XML = "javax.xml.datatype.DatatypeFactory.newDefaultInstance().";

  private static final Map<String, Reader> READERS = new HashMap<>();
  private static final Map<String, String> WRITERS = new HashMap<>();

  static {
    times();
    values();
    containers();
    joda();
    guava();
    springData();
    both("com.google.protobuf.ByteString", "byte[]", "$type.copyFrom($wire)");
    writes("org.openapitools.jackson.nullable.JsonNullable", "Optional<A>");
  }

  private AdapterTable() {}

  static Optional<Reader> reader(String type) {
    return Optional.ofNullable(READERS.get(type));
  }

  /** What the class and its subclasses are written as. */
  static Optional<String> writer(String type) {
    return Optional.ofNullable(WRITERS.get(type));
  }

  /** What a {@code Pageable} is read as where its tool has nothing to sort by. */
  static Reader unsortedPage() {
    return new Reader("Pages.Request", SPRING_DATA + "PageRequest.of($wire.page(), $wire.size())");
  }

  private static void times() {
    both("java.util.Date", "Moment", "$wire.toDate()");
    both("java.sql.Date", "LocalDate", "new $type($tenon.millis($wire))");
    both("java.sql.Time", "LocalTime", "($type) $tenon.sql($wire)");
    both("java.sql.Timestamp", "OffsetDateTime", "($type) $tenon.sql($wire)");
    both("java.util.Calendar", "ZonedDateTime", "$tenon.calendar($wire)");
    reads("java.util.GregorianCalendar", "ZonedDateTime", "$tenon.calendar($wire)");
    both("java.util.TimeZone", "ZoneId", "$tenon.timeZone($wire)");
    text(
        "javax.xml.datatype.XMLGregorianCalendar",
        "an ISO 8601 date or time",
        XML + "newXMLGregorianCalendar($wire)");
    text("javax.xml.datatype.Duration", "a duration such as P1DT2H", XML + "newDuration($wire)");
  }

  private static void values() {
    reads("java.net.URL", "URI", expecting("a URL such as https://example.com/a", "$wire.toURL()"));
    writes("java.net.URL", "String");
    reads("java.io.File", "Path", "$wire.toFile()");
    writes("java.io.File", "String");
    text("java.net.InetAddress", "an IP address such as 192.0.2.1", "$tenon.address($wire)");
    text("java.nio.charset.Charset", "a charset such as UTF-8", "$type.forName($wire)");
    text("java.util.regex.Pattern", "a regular expression", "$type.compile($wire)");
    text("javax.xml.namespace.QName", "a name such as {namespace}name", "$type.valueOf($wire)");
    both("java.lang.StringBuilder", "String", NEW);
    both("java.lang.StringBuffer", "String", NEW);
    both("java.nio.ByteBuffer", "byte[]", "$type.wrap($wire)");
    writes("java.lang.Class", "String");
    both(ATOMIC + "AtomicBoolean", "Boolean", NEW);
    both(ATOMIC + "AtomicInteger", "Integer", NEW);
    both(ATOMIC + "AtomicLong", "Long", NEW);
    writes(ATOMIC + "LongAdder", "Long");
    writes(ATOMIC + "DoubleAdder", "Double");
    reads(ATOMIC + "AtomicReference", "A", "new $type<>($wire)");
    writes(ATOMIC + "AtomicReference", "Optional<A>");
  }

  private static void containers() {
    both("java.util.Map.Entry", "Map<A,B>", "$tenon.entry($wire)");
    reads("java.util.Properties", "Map<String,String>", filled("new $type()", "put(key, value)"));
    reads("java.util.stream.Stream", "List<A>", "$wire.stream()");
    writes("java.util.stream.BaseStream", "List<A>");
    both("java.util.Iterator", "List<A>", "$wire.iterator()");
  }

  private static void joda() {
    String zone = JODA + "DateTimeZone.forTimeZone($tenon.timeZone(%s))";
    reads(
        JODA + "DateTime",
        "ZonedDateTime",
        "new $type($tenon.millis($wire), " + zone.formatted("$wire.getZone()") + ")");
    writes(JODA + "ReadableDateTime", "ZonedDateTime");
    both(JODA + "DateTimeZone", "ZoneId", zone.formatted("$wire"));
    for (String name : new String[] {"Instant", "Duration"}) {
      both(JODA + name, name, "new $type($tenon.millis($wire))");
    }
    for (String name : new String[] {"LocalTime", "LocalDateTime"}) {
      both(JODA + name, name, "$type.parse($tenon.inMillis($wire).toString())");
    }
    for (String name : new String[] {"LocalDate", "YearMonth", "MonthDay"}) {
      both(JODA + name, name, "$type.parse($wire.toString())");
    }
    text(JODA + "Period", "a period such as P1Y2DT3H", "$type.parse($wire)");
    text(JODA + "Interval", "two instants with a / between", "$type.parseWithOffset($wire)");
  }

  private static void guava() {
    writes("com.google.common.base.Optional", "Optional<A>");
    text("com.google.common.hash.HashCode", "hexadecimal digits", "$type.fromString($wire)");
    text("com.google.common.net.HostAndPort", "a host and port", "$type.fromString($wire)");
    text("com.google.common.net.InternetDomainName", "a domain name", "$type.from($wire)");
    both(GUAVA + "Range", "Bounds<A>", "$wire.toRange($type.class)");
    both(GUAVA + "FluentIterable", "List<A>", "$type.from($wire)");

    guava("List<A>", COPY, "ImmutableList", "ImmutableMultiset", "ImmutableSortedMultiset");
    guava("List<A>", GUAVA + "ImmutableList.copyOf($wire)", "ImmutableCollection");
    guava("Set<A>", COPY, "ImmutableSet");
    guava("SortedSet<A>", COPY, "ImmutableSortedSet");
    guava("Map<A,B>", COPY, "ImmutableMap", "ImmutableBiMap");
    guava("SortedMap<A,B>", COPY, "ImmutableSortedMap");
    guava("Map<A,B>", GUAVA + "HashBiMap.create($wire)", "BiMap", "HashBiMap");
    guava("List<A>", CREATE, "HashMultiset", "ConcurrentHashMultiset");
    guava("List<A>", GUAVA + "LinkedHashMultiset.create($wire)", "Multiset", "LinkedHashMultiset");
    guava(
        "List<A>",
        GUAVA + "TreeMultiset.create((Iterable) $wire)",
        "SortedMultiset",
        "TreeMultiset");

    String putAll = "putAll(key, value)";
    String lists = filled(GUAVA + "LinkedListMultimap.create()", putAll);
    String sets = filled(GUAVA + "LinkedHashMultimap.create()", putAll);
    writes(GUAVA + "Multimap", "Map<A,Collection<B>>");
    guava("Map<A,List<B>>", lists, "Multimap", "ListMultimap", "LinkedListMultimap");
    guava("Map<A,List<B>>", filled("$type.create()", putAll), "ArrayListMultimap");
    guava(
        "Map<A,List<B>>", copyOf("Multimap", lists), "ImmutableMultimap", "ImmutableListMultimap");
    guava("Map<A,Set<B>>", sets, "SetMultimap", "LinkedHashMultimap");
    guava("Map<A,Set<B>>", filled("$type.create()", putAll), "HashMultimap");
    guava("Map<A,Set<B>>", copyOf("Multimap", sets), "ImmutableSetMultimap");
    guava(
        "SortedMap<A,SortedSet<B>>",
        filled(GUAVA + "TreeMultimap.create()", putAll),
        "SortedSetMultimap",
        "TreeMultimap");

    String putRow = "row(key).putAll(value)";
    String table = filled(GUAVA + "HashBasedTable.create()", putRow);
    writes(GUAVA + "Table", "Map<A,Map<B,C>>");
    guava("Map<A,Map<B,C>>", table, "Table", "HashBasedTable");
    guava("Map<A,Map<B,C>>", copyOf("Table", table), "ImmutableTable");
    guava("SortedMap<A,SortedMap<B,C>>", filled("$type.create()", putRow), "TreeBasedTable");
  }

  private static void springData() {
    String sort =
        "%1$sSort.by(dev.tenon.tool.json.Pages.orders(%2$s, %1$sSort.Order::asc, %1$sSort.Order::desc))";
    String page =
        SPRING_DATA
            + "PageRequest.of($wire.checked().page(), $wire.size(), "
            + sort.formatted(SPRING_DATA, "$wire.sort()")
            + ")";
    reads(SPRING_DATA + "Sort", "List<S>", sort.formatted(SPRING_DATA, "$wire"));
    reads(SPRING_DATA + "Pageable", "Pages.SortedRequest<S>", page);
    reads(SPRING_DATA + "PageRequest", "Pages.SortedRequest<S>", page);
    writes(SPRING_DATA + "Sort", "List<String>");
    writes(SPRING_DATA + "Pageable", "Optional<Pages.SortedRequest<String>>");
    writes(SPRING_DATA + "Page", "Pages.Page<A>");
    writes(SPRING_DATA + "Slice", "Pages.Slice<A>");
    writes("org.springframework.data.util.Streamable", "List<A>");
  }

  private static void guava(String wire, String code, String... classes) {
    for (String name : classes) {
      reads(GUAVA + name, wire, code);
    }
  }

  private static void text(String type, String expected, String parser) {
    both(type, "String", expecting(expected, parser));
  }

  private static void both(String type, String wire, String code) {
    reads(type, wire, code);
    writes(type, wire);
  }

  private static void reads(String type, String wire, String code) {
    READERS.put(type, new Reader(wire, code));
  }

  private static void writes(String type, String wire) {
    WRITERS.put(type, wire);
  }

  private static String expecting(String expected, String parser) {
    return "$tenon.expecting(\"" + expected + "\", () -> " + parser + ")";
  }

  private static String filled(String empty, String put) {
    return "$tenon.filled(" + empty + ", $wire, (to, key, value) -> to." + put + ")";
  }

  /** The cast settles which {@code copyOf} is meant. */
  private static String copyOf(String kind, String code) {
    return "$type.copyOf((" + GUAVA + kind + ") " + code + ")";
  }
}
