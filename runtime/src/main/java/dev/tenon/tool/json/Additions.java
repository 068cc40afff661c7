package dev.tenon.tool.json;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The properties that subclasses have added to the results of a class, so that such a result can
 * come back as an argument. No compiler can list a class's subclasses.
 */
final class Additions {
  private static final ClassValue<Set<String>> NAMES =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> declared) {
          return ConcurrentHashMap.newKeySet();
        }
      };

  private Additions() {}

  /** An entity is another kind of row, which must not be saved as its base. */
  static void note(OpenBean bean, String name) {
    if (!has(bean.declared, name) && !isEntity(bean.real)) {
      NAMES.get(bean.declared).add(name);
    }
  }

  static boolean has(Class<?> declared, String name) {
    return NAMES.get(declared).contains(name);
  }

  private static boolean isEntity(Class<?> type) {
    return Stream.of(type.getDeclaredAnnotations())
        .anyMatch(mark -> mark.annotationType().getName().endsWith(".persistence.Entity"));
  }
}
