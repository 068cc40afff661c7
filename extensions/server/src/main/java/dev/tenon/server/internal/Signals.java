package dev.tenon.server.internal;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes SIGTERM and SIGINT before the JVM begins to exit. {@code sun.misc.Signal} is kept for this
 * purpose, but naming it draws a warning that cannot be turned off, hence the reflection.
 */
public final class Signals {
  private Signals() {}

  /** Runs the action on each signal, until the result is run. */
  public static Runnable divert(Runnable action) {
    List<Runnable> undo = new ArrayList<>();
    for (String name : List.of("TERM", "INT")) {
      try {
        Class<?> signalType = Class.forName("sun.misc.Signal");
        Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
        Method handle = signalType.getMethod("handle", signalType, handlerType);
        Object signal = signalType.getConstructor(String.class).newInstance(name);
        Object before = handle.invoke(null, signal, handlerOf(handlerType, action));
        undo.add(() -> restore(handle, signal, before));
      } catch (ReflectiveOperationException e) {
        warn("SIG" + name + " cannot be watched, so it will not wait for runs", e);
      }
    }
    return () -> undo.forEach(Runnable::run);
  }

  private static Object handlerOf(Class<?> type, Runnable action) {
    return Proxy.newProxyInstance(
        Signals.class.getClassLoader(),
        new Class<?>[] {type},
        (proxy, method, arguments) -> {
          if (method.getDeclaringClass() == Object.class) {
            return method.invoke(action, arguments);
          }
          action.run();
          return null;
        });
  }

  private static void restore(Method handle, Object signal, Object handler) {
    try {
      handle.invoke(null, signal, handler);
    } catch (ReflectiveOperationException e) {
      warn("The handler of " + signal + " cannot be put back", e);
    }
  }

  private static void warn(String message, Exception cause) {
    System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, message, cause);
  }
}
