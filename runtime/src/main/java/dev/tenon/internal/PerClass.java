package dev.tenon.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What has been worked out for each class, kept so that it holds no class loader. A {@link
 * ClassValue} alone stores it in the class, where that of {@code String} would keep Tenon, and the
 * application that was deployed with it, for ever.
 */
public final class PerClass<T> {
  private final Function<Class<?>, T> compute;
  private final Map<Class<?>, T> ofLongerLived = new ConcurrentHashMap<>();
  private final ClassValue<T> ofOthers =
      new ClassValue<>() {
        @Override
        protected T computeValue(Class<?> type) {
          return compute.apply(type);
        }
      };

  /** The function may ask for other classes' values, and may be run twice for one class. */
  public PerClass(Function<Class<?>, T> compute) {
    this.compute = compute;
  }

  /** The value for a class. */
  public T get(Class<?> type) {
    if (!outlivesTenon(type.getClassLoader())) {
      return ofOthers.get(type);
    }
    T known = ofLongerLived.get(type);
    if (known == null) {
      known = compute.apply(type);
      ofLongerLived.put(type, known);
    }
    return known;
  }

  private static boolean outlivesTenon(@Nullable ClassLoader loader) {
    for (ClassLoader own = PerClass.class.getClassLoader(); own != null; own = own.getParent()) {
      if (own.getParent() == loader) {
        return true;
      }
    }
    return false;
  }
}
