package dev.tenon.spring;

import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.spi.Dispatcher;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The class that the processor wrote for a type. Its {@code of} wants an instance before it lists
 * the tools, and making a bean that early can close a cycle, so this uses the two halves of that
 * method: {@code describe} and the constructor.
 */
record GeneratedToolset(Class<?> type, List<ToolSpec> specs, Constructor<?> constructor) {

  /** Empty for a type with no tools, a registry, and a generic base class. */
  static Optional<GeneratedToolset> of(Class<?> type) {
    String name = nameFor(type) + "Toolset";
    if (type.getClassLoader() == null || !ClassUtils.isPresent(name, type.getClassLoader())) {
      return Optional.empty();
    }
    Class<?> generated = ClassUtils.resolveClassName(name, type.getClassLoader());
    if (!Dispatcher.class.isAssignableFrom(generated)
        || Stream.of(generated.getMethods()).noneMatch(method -> method.getName().equals("of"))) {
      return Optional.empty();
    }
    return Optional.of(
        new GeneratedToolset(type, specsOf(generated), generated.getDeclaredConstructors()[0]));
  }

  /** Whether this can make the call on this bean, which may be a proxy of its interfaces alone. */
  boolean serves(ToolSpec tool, Object bean) {
    return (isStatic() || type.isInstance(bean))
        && specs.stream()
            .anyMatch(
                own ->
                    own.name().equals(tool.name())
                        && own.inputSchema().equals(tool.inputSchema())
                        && own.outputSchema().equals(tool.outputSchema()));
  }

  Dispatcher over(Object bean) {
    return (Dispatcher)
        (isStatic()
            ? BeanUtils.instantiateClass(constructor)
            : BeanUtils.instantiateClass(constructor, bean));
  }

  private boolean isStatic() {
    return constructor.getParameterCount() == 0;
  }

  private static String nameFor(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return outer == null ? type.getName() : nameFor(outer) + "_" + type.getSimpleName();
  }

  private static List<ToolSpec> specsOf(Class<?> generated) {
    List<ToolSpec> specs = new ArrayList<>();
    for (int part = 1; ; part++) {
      Method describe =
          ReflectionUtils.findMethod(
              generated, part == 1 ? "describe" : "describe" + part, List.class);
      if (describe == null) {
        return List.copyOf(specs);
      }
      ReflectionUtils.makeAccessible(describe);
      ReflectionUtils.invokeMethod(describe, null, specs);
    }
  }
}
