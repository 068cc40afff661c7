package dev.tenon.tool.json;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tenon.internal.PerClass;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the members that generated code cannot name, with that code's own rights. Each is looked
 * up once, by a signature such as {@code shop.Order#id} or {@code shop.Order#<init>(long)}.
 */
public final class Handles {
  private static final PerClass<Map<String, AccessibleObject>> BY_CALLER =
      new PerClass<>(caller -> new ConcurrentHashMap<>());

  private Handles() {}

  /** Reads a field, or calls a method that takes nothing. */
  public static @Nullable Object get(MethodHandles.Lookup caller, String signature, Object target)
      throws Throwable {
    AccessibleObject member = find(caller, signature);
    return member instanceof Field field ? field.get(target) : invoke(member, target);
  }

  /** Sets a field, or calls a setter. */
  public static void set(
      MethodHandles.Lookup caller, String signature, Object target, @Nullable Object value)
      throws Throwable {
    AccessibleObject member = find(caller, signature);
    if (member instanceof Field field) {
      field.set(target, value);
    } else {
      invoke(member, target, value);
    }
  }

  /** Calls a constructor or a static method. */
  public static @Nullable Object call(
      MethodHandles.Lookup caller, String signature, @Nullable Object[] arguments)
      throws Throwable {
    return invoke(find(caller, signature), null, arguments);
  }

  private static @Nullable Object invoke(
      AccessibleObject member, @Nullable Object target, @Nullable Object... arguments)
      throws Throwable {
    try {
      return member instanceof Method method
          ? method.invoke(target, arguments)
          : ((Constructor<?>) member).newInstance(arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private static AccessibleObject find(MethodHandles.Lookup caller, String signature)
      throws Throwable {
    Map<String, AccessibleObject> known = BY_CALLER.get(caller.lookupClass());
    AccessibleObject member = known.get(signature);
    if (member == null) {
      member = open(caller, signature);
      known.put(signature, member);
    }
    return member;
  }

  private static AccessibleObject open(MethodHandles.Lookup caller, String signature)
      throws Throwable {
    String[] parts = signature.split("#", 2);
    Class<?> owner = Class.forName(parts[0], false, caller.lookupClass().getClassLoader());
    AccessibleObject member =
        parts[1].endsWith(")") ? executable(owner, parts[1]) : owner.getDeclaredField(parts[1]);
    // Asked in the caller's name, so that a module need not open its packages to Tenon.
    MethodType type = MethodType.methodType(boolean.class);
    if (!(boolean)
        caller.findVirtual(AccessibleObject.class, "trySetAccessible", type).invoke(member)) {
      throw new IllegalAccessException(
          "%s cannot be reached. Add \"opens %s;\" to the module %s."
              .formatted(signature, owner.getPackageName(), owner.getModule().getName()));
    }
    return member;
  }

  private static Executable executable(Class<?> owner, String key) throws NoSuchMethodException {
    return Stream.<Executable>concat(
            Stream.of(owner.getDeclaredConstructors()), Stream.of(owner.getDeclaredMethods()))
        .filter(one -> !one.isSynthetic() && keyOf(one).equals(key))
        .findFirst()
        .orElseThrow(() -> new NoSuchMethodException(owner.getName() + "#" + key));
  }

  private static String keyOf(Executable executable) {
    String name = executable instanceof Method ? executable.getName() : "<init>";
    return Stream.of(executable.getParameterTypes())
        .map(Class::getTypeName)
        .collect(joining(",", name + "(", ")"));
  }
}
