package dev.tenon.tool.spi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A method or constructor that Kotlin compiled, with the twin that fills in its defaults. */
final class KotlinMethod {
  private static final String MARKER = "kotlin.jvm.internal.DefaultConstructorMarker";

  private final MethodHandles.Lookup caller;
  private final Executable method;
  private final Invoker plain;
  private volatile @Nullable Invoker withDefaults;

  /** An argument of a value class. Whether the JVM takes it boxed is up to each method. */
  record Inlined(Object value) {}

  private record Invoker(MethodHandle spread, MethodType type) {}

  KotlinMethod(MethodHandles.Lookup caller, Class<?> owner, String signature)
      throws ReflectiveOperationException {
    this.caller = caller;
    this.method =
        executables(owner)
            .filter(one -> signatureOf(one).equals(signature))
            .findFirst()
            .orElseThrow(() -> new NoSuchMethodException(owner.getName() + "." + signature));
    this.plain = invoker(method);
  }

  @Nullable Object call(@Nullable Object receiver, @Nullable Object[] arguments) throws Throwable {
    boolean isMarked = method instanceof Constructor && isMarker(plain.type().lastParameterType());
    int declared = plain.type().parameterCount() - (isMarked ? 1 : 0);
    int first = declared - arguments.length;
    boolean omits = Arrays.asList(arguments).contains(KotlinCalls.Argument.DEFAULT);
    Invoker invoker = omits ? withDefaults(declared) : plain;
    MethodType type = invoker.type();
    @Nullable Object[] passed = new Object[type.parameterCount()];
    if (first > 0) { // The functions of a value class are static, and take what it holds.
      passed[0] = isStatic(method) ? KotlinCalls.unboxed(receiver) : receiver;
    }
    int[] masks = new int[omits ? passed.length - declared - 1 : 0];
    for (int i = 0; i < arguments.length; i++) {
      Object argument = arguments[i];
      Class<?> expected = type.parameterType(first + i);
      if (argument == KotlinCalls.Argument.DEFAULT) {
        masks[i / Integer.SIZE] |= 1 << (i % Integer.SIZE);
        argument = Array.get(Array.newInstance(expected, 1), 0);
      } else if (argument instanceof Inlined inlined) {
        Object value = inlined.value();
        argument = value.getClass() == expected ? value : KotlinCalls.unboxed(value);
      }
      passed[first + i] = argument;
    }
    for (int i = 0; i < masks.length; i++) {
      passed[declared + i] = masks[i];
    }
    return (Object) invoker.spread().invokeExact(passed);
  }

  private Invoker withDefaults(int declared) throws ReflectiveOperationException {
    Invoker found = withDefaults;
    if (found == null) {
      Class<?> owner = method.getDeclaringClass();
      List<Class<?>> expected = plain.type().parameterList().subList(0, declared);
      String name = method instanceof Constructor ? "<init>" : nameOf(method) + "$default";
      // Before Kotlin 2.2, an interface has its code in a nested class.
      Executable twin =
          Stream.concat(
                  Stream.of(owner),
                  Arrays.stream(owner.getDeclaredClasses())
                      .filter(nested -> nested.getSimpleName().equals("DefaultImpls")))
              .flatMap(KotlinMethod::executables)
              .filter(one -> one.isSynthetic() && nameOf(one).equals(name) && isTwin(one, expected))
              .min((one, other) -> one.getParameterCount() - other.getParameterCount())
              .orElseThrow(() -> new NoSuchMethodException(owner.getName() + "." + name));
      withDefaults = found = invoker(twin);
    }
    return found;
  }

  /** The twin takes the same, then a bit for each argument that is left out, then a marker. */
  private boolean isTwin(Executable candidate, List<Class<?>> expected) {
    Class<?>[] types = candidate.getParameterTypes();
    boolean hasReceiver = method instanceof Method && !isStatic(method);
    boolean suspends =
        expected.get(expected.size() - 1).getName().equals("kotlin.coroutines.Continuation");
    int arguments = expected.size() - (hasReceiver ? 1 : 0) - (suspends ? 1 : 0);
    int masks = (arguments + Integer.SIZE - 1) / Integer.SIZE;
    return types.length == expected.size() + masks + 1
        && IntStream.range(0, types.length - 1)
            .allMatch(
                i ->
                    i < expected.size() ? takes(types[i], expected.get(i)) : types[i] == int.class);
  }

  /** Where a value class may hold null, the twin takes it boxed. */
  private static boolean takes(Class<?> type, Class<?> expected) {
    return type == expected
        || (!expected.isPrimitive()
            && Arrays.stream(type.getDeclaredMethods())
                .anyMatch(
                    one -> one.getName().equals("unbox-impl") && one.getReturnType() == expected));
  }

  private Invoker invoker(Executable executable) throws IllegalAccessException {
    MethodHandles.Lookup lookup =
        Modifier.isPublic(executable.getModifiers())
            ? caller
            : MethodHandles.privateLookupIn(executable.getDeclaringClass(), caller);
    MethodHandle handle =
        executable instanceof Method function
            ? lookup.unreflect(function)
            : lookup.unreflectConstructor((Constructor<?>) executable);
    MethodType type = handle.type();
    return new Invoker(
        handle
            .asFixedArity()
            .asType(type.generic())
            .asSpreader(Object[].class, type.parameterCount()),
        type);
  }

  private static Stream<Executable> executables(Class<?> owner) {
    return Stream.concat(
        Arrays.stream(owner.getDeclaredMethods()), Arrays.stream(owner.getDeclaredConstructors()));
  }

  private static String signatureOf(Executable executable) {
    Class<?> result = executable instanceof Method function ? function.getReturnType() : void.class;
    return nameOf(executable)
        + MethodType.methodType(result, executable.getParameterTypes()).toMethodDescriptorString();
  }

  private static String nameOf(Executable executable) {
    return executable instanceof Constructor ? "<init>" : executable.getName();
  }

  private static boolean isStatic(Executable executable) {
    return Modifier.isStatic(executable.getModifiers());
  }

  private static boolean isMarker(Class<?> type) {
    return type.getName().equals(MARKER);
  }
}
