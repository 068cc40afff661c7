package dev.tenon.peers;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what only a provider's own classes hold, which an extension cannot depend on. */
public final class Accessors {
  private Accessors() {}

  /** The number at the end of a chain of public accessors, or 0. */
  public static long number(@Nullable Object start, String... chain) {
    return value(start, chain) instanceof Number number ? number.longValue() : 0;
  }

  /** The value at the end of a chain of public accessors, if the objects have them. */
  public static @Nullable Object value(@Nullable Object start, String... chain) {
    Object value = start;
    for (int i = 0; i < chain.length && value != null; i++) {
      try {
        value = value.getClass().getMethod(chain[i]).invoke(value);
      } catch (ReflectiveOperationException notThisProvider) {
        return null;
      }
      if (value instanceof Optional<?> optional) {
        value = optional.orElse(null);
      }
    }
    return value;
  }
}
