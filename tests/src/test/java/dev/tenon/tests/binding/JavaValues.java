package dev.tenon.tests.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes up results by reflection: nulls anywhere, and values that no argument could carry. */
final class JavaValues {
  private static final TypeFactory TYPES = TypeFactory.defaultInstance();

  /** Values at the edge of what their classes hold. */
  static final List<Object> UNUSUAL =
      List.of(
          "\ud800 alone",
          '\ud83d',
          new BigDecimal("1e+30"),
          URI.create("../relative"),
          Path.of(""),
          Locale.ROOT,
          new byte[0],
          LocalTime.MAX,
          LocalDateTime.MAX,
          YearMonth.of(-1, 1),
          ZonedDateTime.of(2026, 7, 1, 0, 0, 0, 0, ZoneId.of("Europe/Paris")),
          Duration.ofMillis(-1500),
          Period.of(0, -1, 2),
          ZoneOffset.MAX,
          LocalDate.MAX,
          Instant.parse("+10000-01-01T00:00:00Z"),
          OffsetDateTime.MIN,
          OffsetTime.of(LocalTime.NOON, ZoneOffset.ofTotalSeconds(561)),
          ZonedDateTime.of(1890, 1, 1, 0, 0, 0, 0, ZoneId.of("Europe/Paris")));

  private final Random random;

  JavaValues(Random random) {
    this.random = random;
  }

  static @Nullable Object field(Object owner, String name) {
    try {
      return fields(owner.getClass())
          .filter(one -> one.getName().equals(name))
          .findFirst()
          .orElseThrow()
          .get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(name, e);
    }
  }

  @Nullable Object make(Type type, int depth) throws ReflectiveOperationException {
    return orNull(TYPES.constructType(type), depth);
  }

  private @Nullable Object orNull(JavaType type, int depth) throws ReflectiveOperationException {
    return !type.isPrimitive() && (depth < 0 || random.nextInt(8) == 0)
        ? null
        : present(type, depth);
  }

  private Object present(JavaType type, int depth) throws ReflectiveOperationException {
    Class<?> raw = type.getRawClass();
    Optional<ScalarShape> scalar =
        Scalars.all().stream().filter(one -> one.javaClass() == raw).findFirst();
    if (scalar.isPresent()) {
      return scalar(scalar.get(), depth);
    } else if (raw.isEnum()) {
      return Shape.pick(List.of(raw.getEnumConstants()), random);
    } else if (raw == Optional.class) {
      return Optional.ofNullable(orNull(type.containedType(0), depth));
    } else if (raw.getName().startsWith("java.util.Optional")) {
      Class<?> primitive = raw.getMethod("orElseThrow").getReturnType();
      return random.nextBoolean()
          ? raw.getMethod("empty").invoke(null)
          : raw.getMethod("of", primitive).invoke(null, make(primitive, depth));
    } else if (type.isArrayType()) {
      Object array = Array.newInstance(raw.getComponentType(), random.nextInt(3));
      for (int i = 0; i < Array.getLength(array); i++) {
        Array.set(array, i, orNull(type.getContentType(), depth - 1));
      }
      return array;
    } else if (type.isMapLikeType()) {
      return map(type, depth);
    }
    return Iterable.class.isAssignableFrom(raw) ? collection(type, depth) : instance(type, depth);
  }

  private Object scalar(ScalarShape shape, int depth) {
    List<Object> unusual =
        UNUSUAL.stream()
            .filter(one -> !shape.isAnyJson() && shape.javaClass().isInstance(one))
            .toList();
    if (!unusual.isEmpty() && random.nextInt(4) == 0) {
      return Shape.pick(unusual, random);
    }
    JsonNode json = shape.sample(random, depth);
    return shape.javaClass() == Object.class ? ExactJson.plain(json) : shape.parse(json);
  }

  @SuppressWarnings({"unchecked", "rawtypes", "JdkObsolete"}) // The class is known only now.
  private Object collection(JavaType type, int depth) throws ReflectiveOperationException {
    JavaType item = type.containedType(0);
    String raw = type.getRawClass().getSimpleName();
    Collection<@Nullable Object> items =
        switch (raw) {
          case "EnumSet" -> EnumSet.noneOf((Class) item.getRawClass());
          case "SortedSet" -> new TreeSet<>();
          case "Set" -> new LinkedHashSet<>();
          default -> new java.util.LinkedList<>();
        };
    for (int i = random.nextInt(3); i > 0; i--) {
      items.add(raw.matches(".+Set") ? present(item, depth - 1) : orNull(item, depth - 1));
    }
    return items;
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The class is known only now.
  private Object map(JavaType type, int depth) throws ReflectiveOperationException {
    Map<Object, @Nullable Object> entries =
        switch (type.getRawClass().getSimpleName()) {
          case "EnumMap" -> new EnumMap(type.getKeyType().getRawClass());
          case "SortedMap" -> new TreeMap<>();
          default -> new LinkedHashMap<>();
        };
    for (int i = random.nextInt(3); i > 0; i--) {
      Object key = present(type.getKeyType(), depth);
      // JSON allows half a surrogate pair in a name, but the test's parser does not.
      if (UTF_8.newEncoder().canEncode(key.toString())) {
        entries.put(key, orNull(type.getContentType(), depth - 1));
      }
    }
    return entries;
  }

  private Object instance(JavaType type, int depth) throws ReflectiveOperationException {
    Class<?> raw =
        type.getRawClass().isInterface()
            ? Shape.pick(variants(type.getRawClass()), random)
            : type.getRawClass();
    Constructor<?> constructor = raw.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    List<@Nullable Object> arguments = new ArrayList<>();
    for (Type parameter : constructor.getGenericParameterTypes()) {
      arguments.add(orNull(TYPES.resolveMemberType(parameter, type.getBindings()), depth - 1));
    }
    Object instance = constructor.newInstance(arguments.toArray());
    for (Field field : fields(raw).filter(one -> !Modifier.isFinal(one.getModifiers())).toList()) {
      field.set(instance, make(field.getGenericType(), depth - 1));
    }
    return instance;
  }

  private static List<Class<?>> variants(Class<?> union) {
    return union.isSealed()
        ? List.of(union.getPermittedSubclasses())
        : Stream.of(union.getAnnotation(JsonSubTypes.class).value())
            .<Class<?>>map(JsonSubTypes.Type::value)
            .toList();
  }

  private static Stream<Field> fields(Class<?> type) {
    if (type == Object.class || type == Record.class) {
      return Stream.empty();
    }
    Field[] own = type.getDeclaredFields();
    Field.setAccessible(own, true);
    return Stream.concat(Stream.of(own), fields(type.getSuperclass()));
  }
}
