package dev.tenon.internal;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Uses the objects of a library that Tenon does not depend on, by the names of their classes. */
public final class Foreign {
  private static final ClassValue<List<Class<?>>> LINEAGE =
      new ClassValue<>() {
        @Override
        protected List<Class<?>> computeValue(Class<?> type) {
          Set<Class<?>> found = new LinkedHashSet<>();
          collect(type, found);
          List<Class<?>> lineage = new ArrayList<>(found);
          Collections.reverse(lineage);
          return List.copyOf(lineage);
        }
      };

  private Foreign() {}

  /** The class and all its supertypes, each before its own. */
  public static List<Class<?>> lineage(Class<?> type) {
    return LINEAGE.get(type);
  }

  /** Whether the value is an instance of the type of that name. */
  public static boolean is(@Nullable Object value, String type) {
    if (value != null) {
      for (Class<?> above : lineage(value.getClass())) {
        if (above.getName().equals(type)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The class of that name, as the value's own class sees it. */
  public static Class<?> classBeside(Object value, String name) {
    try {
      return Class.forName(name, false, value.getClass().getClassLoader());
    } catch (ClassNotFoundException missing) {
      throw (NoClassDefFoundError) new NoClassDefFoundError(name).initCause(missing);
    }
  }

  /** As {@link #call}, for a method that never gives null. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller knows the method.
  public static <T> T get(Object target, String method, Object... arguments) {
    return (T) requireNonNull(call(target, method, arguments));
  }

  /**
   * Calls a public method of the target, or a static one if the target is a class. A checked
   * exception is the cause of an {@link IllegalStateException}.
   */
  public static @Nullable Object call(Object target, String method, Object... arguments) {
    Class<?> type = target instanceof Class<?> holder ? holder : target.getClass();
    return invoke(find(type, method, arguments), target, arguments);
  }

  /** What the target's getter or accessor for that property gives. Null if it has neither. */
  public static @Nullable Object property(Object target, String name) {
    return Stream.of(target.getClass().getMethods())
        .filter(one -> one.getName().equals(name) || one.getName().equalsIgnoreCase("get" + name))
        .filter(one -> one.getParameterCount() == 0 && one.trySetAccessible())
        .findFirst()
        .map(getter -> invoke(getter, target))
        .orElse(null);
  }

  private static @Nullable Object invoke(Method method, Object target, Object... arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof Error error) {
        throw error;
      }
      throw thrown.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(thrown.getCause());
    } catch (IllegalAccessException closed) {
      throw new IllegalStateException(closed);
    }
  }

  /** The value's own class may be private, so the method is taken from its highest public type. */
  private static Method find(Class<?> type, String name, Object[] arguments) {
    List<Class<?>> lineage = lineage(type);
    for (int i = lineage.size() - 1; i >= 0; i--) {
      if (Modifier.isPublic(lineage.get(i).getModifiers())) {
        for (Method method : lineage.get(i).getDeclaredMethods()) {
          if (method.getName().equals(name) && takes(method, arguments)) {
            return method;
          }
        }
      }
    }
    throw new NoSuchMethodError(type.getName() + "." + name);
  }

  private static boolean takes(Method method, Object[] arguments) {
    return Modifier.isPublic(method.getModifiers())
        && method.getParameterCount() == arguments.length
        && IntStream.range(0, arguments.length)
            .allMatch(i -> method.getParameterTypes()[i].isInstance(arguments[i]));
  }

  private static void collect(@Nullable Class<?> type, Set<Class<?>> found) {
    if (type != null && !found.contains(type)) {
      collect(type.getSuperclass(), found);
      for (Class<?> above : type.getInterfaces()) {
        collect(above, found);
      }
      found.add(type);
    }
  }
}
