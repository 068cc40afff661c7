package dev.tenon.processor;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.lang.model.element.Element;
import javax.lang.model.util.Elements;

/** The processor, in a compiler whose services have been made to fail. */
final class Faulty {
  private Faulty() {}

  /** Shows the element to the action before each call of that method of {@code Elements}. */
  static Processor elements(String method, Consumer<Element> action) {
    return within(
        "getElementUtils",
        Elements.class,
        (name, arguments) -> {
          if (name.equals(method)) {
            action.accept((Element) arguments[0]);
          }
        });
  }

  static Processor filerWithoutResources() {
    return within(
        "getFiler",
        Filer.class,
        (name, arguments) -> {
          if (name.equals("getResource")) {
            throw new UnsupportedOperationException();
          }
        });
  }

  private static <T> Processor within(
      String getter, Class<T> service, BiConsumer<String, Object[]> before) {
    TenonProcessor processor = new TenonProcessor();
    return proxy(
        Processor.class,
        (self, method, arguments) -> {
          if (!method.getName().equals("init")) {
            return invoke(method, processor, arguments);
          }
          processor.init(environment(arguments[0], getter, service, before));
          return null;
        });
  }

  private static <T> ProcessingEnvironment environment(
      Object real, String getter, Class<T> service, BiConsumer<String, Object[]> before) {
    return proxy(
        ProcessingEnvironment.class,
        (self, method, arguments) -> {
          Object result = invoke(method, real, arguments);
          return !method.getName().equals(getter)
              ? result
              : proxy(
                  service,
                  (inner, called, values) -> {
                    before.accept(called.getName(), values);
                    return invoke(called, result, values);
                  });
        });
  }

  private static Object invoke(Method method, Object target, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(Faulty.class.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
