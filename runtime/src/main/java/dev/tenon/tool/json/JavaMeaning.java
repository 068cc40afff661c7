package dev.tenon.tool.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns arguments into values that are equal if their contents are. A class's own {@code equals}
 * will not do: a bean may have none, an entity's looks at its id alone, and 10.0 is not 10.
 */
final class JavaMeaning {
  private static final int DEEPEST = 250;

  private final IdentityHashMap<Object, Integer> depths = new IdentityHashMap<>();
  private int budget = 1_000_000;

  private JavaMeaning() {}

  /** Empty for what an adapter made that is too large, or will not be looked into. */
  static Optional<Object> of(@Nullable Object[] arguments) {
    try {
      return Optional.of(new JavaMeaning().valueOf(arguments));
    } catch (IllegalAccessException | RuntimeException | LinkageError opaque) {
      return Optional.empty();
    }
  }

  private Object valueOf(@Nullable Object value) throws IllegalAccessException {
    if (--budget < 0 || depths.size() > DEEPEST) {
      throw new IllegalArgumentException("too large to compare");
    } else if (value == null) {
      return Token.NULL;
    }
    Integer circle = depths.putIfAbsent(value, depths.size());
    if (circle != null) {
      return circle;
    }
    Object contents = contentsOf(value);
    depths.remove(value);
    return contents;
  }

  private Object contentsOf(Object value) throws IllegalAccessException {
    if (value instanceof Number number && Numbers.isNumeric(number.toString()) && isJdk(value)) {
      return new BigDecimal(number.toString()).stripTrailingZeros();
    } else if (value instanceof JsonNode tree) {
      return JsonMeaning.PLAIN.of(tree);
    } else if (value instanceof Optional<?> optional) {
      return List.of(valueOf(optional.orElse(null)));
    } else if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    } else if (value instanceof URL url) {
      return url.toString(); // Its equals would look the host up.
    } else if (value instanceof Map<?, ?> map) {
      Map<Object, Object> entries = new HashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.put(valueOf(entry.getKey()), valueOf(entry.getValue()));
      }
      return List.of(entries, map.size());
    }
    List<Object> parts = new ArrayList<>();
    if (value instanceof Collection<?> items) {
      for (Object item : items) {
        parts.add(valueOf(item));
      }
      return value instanceof Set ? List.of(new HashSet<>(parts), parts.size()) : parts;
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        parts.add(valueOf(Array.get(value, i)));
      }
      return parts;
    }
    return value instanceof Enum || isJdk(value) ? value : fieldsOf(value);
  }

  private Object fieldsOf(Object value) throws IllegalAccessException {
    List<Object> fields = new ArrayList<>(List.of(value.getClass()));
    for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          if (!field.trySetAccessible()) {
            return value;
          }
          fields.add(valueOf(field.get(value)));
        }
      }
    }
    return fields;
  }

  private static boolean isJdk(Object value) {
    String module = value.getClass().getModule().getName();
    return module != null && module.startsWith("java.");
  }
}
