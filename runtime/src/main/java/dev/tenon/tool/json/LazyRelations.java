package dev.tenon.tool.json;

import dev.tenon.internal.PerClass;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The relations of an entity that were not loaded when it was reached. They are found in its
 * fields, since a getter that sorts or copies a collection loads it. One that a getter loads on the
 * way still counts, or each entity could bring in the next.
 */
final class LazyRelations {
  private static final PerClass<Layout> LAYOUTS = new PerClass<>(Layout::of);

  /**
   * What matters of a class.
   *
   * @param fields those that could hold a relation
   * @param derived the properties, in lower case, that have no field and lead to entities
   */
  private record Layout(List<Field> fields, Set<String> derived) {
    static Layout of(Class<?> type) {
      List<Field> fields = new ArrayList<>();
      Set<String> derived = new HashSet<>();
      for (Method method : type.getMethods()) {
        if (method.getParameterCount() == 0 && holdsEntity(method.getGenericReturnType())) {
          derived.add(lower(method.getName().replaceFirst("^get", "")));
        }
      }
      for (Class<?> layer = type; !isOfJdk(layer); layer = layer.getSuperclass()) {
        for (Field field : layer.getDeclaredFields()) {
          derived.remove(lower(field.getName()));
          if (!Modifier.isStatic(field.getModifiers())
              && !Modifier.isFinal(field.getType().getModifiers())
              && field.trySetAccessible()) {
            fields.add(field);
          }
        }
      }
      return new Layout(fields, derived);
    }
  }

  private final Object entity;
  private final Layout layout;
  private final Map<String, Object> unloaded = new HashMap<>();

  LazyRelations(Object entity) {
    this.entity = entity;
    this.layout = LAYOUTS.get(entity.getClass());
    Proxies.load(entity);
    for (Field field : layout.fields()) {
      Object value = valueOf(field);
      if (value != null
          && (Proxies.isUnloadedCollection(value) || Proxies.isUnloadedEntity(value))) {
        unloaded.put(lower(field.getName()), value);
      } else if (Proxies.isUnloadedProperty(entity, field.getName())) {
        unloaded.put(lower(field.getName()), List.of(field)); // It has no proxy, and so no id.
      }
    }
  }

  /** Whether a property is unloaded, and has no id that could stand for it. */
  boolean leavesOut(String javaName) {
    Object value = unloaded.get(lower(javaName));
    return value instanceof Iterable || value instanceof Map;
  }

  /**
   * Whether the getter of a property with no field might load a relation and return its members.
   */
  boolean mayLoadThrough(String javaName) {
    return !unloaded.isEmpty() && layout.derived().contains(lower(javaName));
  }

  @SuppressWarnings("ReferenceEquality") // A proxy's equals loads it.
  boolean includes(Object value) {
    return unloaded.values().stream().anyMatch(one -> one == value);
  }

  static boolean isEntity(Class<?> type) {
    return !isOfJdk(type) && (isMarkedAsEntity(type) || isEntity(type.getSuperclass()));
  }

  static boolean isMarkedAsEntity(Class<?> type) {
    return Stream.of(type.getDeclaredAnnotations())
        .anyMatch(mark -> mark.annotationType().getName().endsWith(".persistence.Entity"));
  }

  private @Nullable Object valueOf(Field field) {
    try {
      return field.get(entity);
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private static boolean holdsEntity(Type type) {
    if (type instanceof ParameterizedType generic) {
      return holdsEntity(generic.getRawType())
          || Stream.of(generic.getActualTypeArguments()).anyMatch(LazyRelations::holdsEntity);
    } else if (type instanceof WildcardType wildcard) {
      return holdsEntity(wildcard.getUpperBounds()[0]);
    }
    return type instanceof Class<?> plain
        && (plain.isArray() ? holdsEntity(plain.getComponentType()) : isEntity(plain));
  }

  private static boolean isOfJdk(@Nullable Class<?> type) {
    return type == null || type.getName().startsWith("java.");
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
