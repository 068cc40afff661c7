package dev.tenon.tool.json;

import dev.tenon.internal.PerClass;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The properties that subclasses have added to the results of a class, so that such a result can
 * come back as an argument. No compiler can list a class's subclasses.
 */
final class Additions {
  private static final PerClass<Set<String>> NAMES =
      new PerClass<>(declared -> ConcurrentHashMap.newKeySet());

  private Additions() {}

  /** An entity is another kind of row, which must not be saved as its base. */
  static void note(OpenBean bean, String name) {
    if (!has(bean.declared, name) && !LazyRelations.isMarkedAsEntity(bean.real)) {
      NAMES.get(bean.declared).add(name);
    }
  }

  static boolean has(Class<?> declared, String name) {
    return NAMES.get(declared).contains(name);
  }
}
