package dev.tenon.processor;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that an object holds, as text: {@code Book(id=1, tags=["a"])}. No getter has a say. */
final class State {
  private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());

  static String of(Object value) {
    return new State().show(value);
  }

  private String show(Object value) {
    if (value == null) {
      return "null";
    } else if (!open.add(value)) {
      return "^" + value.getClass().getSimpleName();
    }
    String text = inside(value);
    open.remove(value);
    return text;
  }

  @SuppressWarnings("JavaUtilDate") // An SQL date has no instant.
  private String inside(Object value) {
    if (value instanceof CharSequence) {
      return "\"" + value + "\"";
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Date date) {
      return date.getClass().getSimpleName() + "(" + date.getTime() + ")";
    } else if (value instanceof Calendar calendar) {
      return "Calendar(" + calendar.getTimeInMillis() + ")";
    } else if (value instanceof Optional<?> optional) {
      return "Optional(" + optional.map(this::show).orElse("") + ")";
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> show(entry.getKey()) + "=" + show(entry.getValue()))
          .sorted()
          .collect(joining(", ", "{", "}"));
    } else if (value instanceof Collection<?> items) {
      Stream<String> shown = items.stream().map(this::show);
      return (value instanceof Set ? shown.sorted() : shown).collect(joining(", ", "[", "]"));
    } else if (value.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(value))
          .mapToObj(i -> show(Array.get(value, i)))
          .collect(joining(", ", "[", "]"));
    }
    return isProbed(value.getClass()) ? fields(value) : value.toString();
  }

  private String fields(Object value) {
    List<String> fields = new ArrayList<>();
    for (Class<?> type = value.getClass(); isProbed(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
          field.setAccessible(true);
          try {
            fields.add(field.getName() + "=" + show(field.get(value)));
          } catch (IllegalAccessException e) {
            throw new LinkageError(field.toString(), e);
          }
        }
      }
    }
    return value.getClass().getSimpleName() + "(" + String.join(", ", fields) + ")";
  }

  private static boolean isProbed(Class<?> type) {
    return type.getName().startsWith("case");
  }
}
