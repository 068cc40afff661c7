package dev.tenon.tool.spi;

import dev.tenon.internal.PerClass;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls to Kotlin that Java cannot spell: those that leave out an argument, and those
 * with value classes. It knows the JVM's form of these, and needs no library of Kotlin's.
 */
public final class KotlinCalls {
  /** What stands in place of an argument. */
  public enum Argument {
    /** It is left out, so Kotlin works out its default. */
    DEFAULT
  }

  private static final PerClass<Map<String, KotlinMethod>> METHODS =
      new PerClass<>(owner -> new ConcurrentHashMap<>());
  private static final PerClass<Method> BOX = new PerClass<>(type -> named(type, "box-impl"));
  private static final PerClass<Method> UNBOX = new PerClass<>(type -> named(type, "unbox-impl"));

  private KotlinCalls() {}

  /**
   * Calls a method or a constructor, which is looked up the first time only. As in Kotlin, what it
   * throws is thrown on, checked or not.
   *
   * @param caller gives the access that the calling class has
   * @param signature the JVM's name and descriptor
   * @param receiver the instance, if there is one
   */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <T> @Nullable T call(
      MethodHandles.Lookup caller,
      Class<?> owner,
      String signature,
      @Nullable Object receiver,
      @Nullable Object[] arguments) {
    try {
      Map<String, KotlinMethod> known = METHODS.get(owner);
      KotlinMethod method = known.get(signature);
      if (method == null) {
        method = new KotlinMethod(caller, owner, signature);
        known.put(signature, method);
      }
      return (T) method.call(receiver, arguments);
    } catch (Throwable thrown) {
      throw KotlinCalls.<RuntimeException>unchecked(thrown);
    }
  }

  /** Marks an argument as being of a value class. */
  public static @Nullable Object inlined(@Nullable Object argument) {
    return argument == null || argument == Argument.DEFAULT
        ? argument
        : new KotlinMethod.Inlined(argument);
  }

  /** The value class around what a function gave. One that suspended may give it boxed already. */
  public static <T> @Nullable T boxed(Class<T> type, boolean nullable, @Nullable Object held) {
    return type.cast(
        (nullable && held == null) || type.isInstance(held)
            ? held
            : invoke(BOX.get(type), null, held));
  }

  /** What an instance of a value class holds. */
  public static @Nullable Object unboxed(@Nullable Object value) {
    return value == null ? null : invoke(UNBOX.get(value.getClass()), value);
  }

  private static @Nullable Object invoke(
      Method method, @Nullable Object receiver, @Nullable Object... arguments) {
    try {
      return method.invoke(receiver, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Open the package of " + method.getDeclaringClass() + " to dev.tenon.runtime", e);
    }
  }

  private static Method named(Class<?> type, String name) {
    Method method =
        Arrays.stream(type.getDeclaredMethods())
            .filter(one -> one.getName().equals(name))
            .findFirst()
            .orElseThrow();
    boolean unused = method.trySetAccessible(); // A private class of a file needs this.
    return method;
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <T extends Throwable> T unchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
