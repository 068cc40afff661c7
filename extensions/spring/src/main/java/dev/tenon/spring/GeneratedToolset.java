package dev.tenon.spring;

import static java.util.Objects.requireNonNull;

import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.spi.Dispatcher;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The class that the processor wrote for a type. Its {@code of} wants an instance, and making a
 * bean that early can close a cycle, so this uses its public {@code specs} and constructor.
 */
record GeneratedToolset(Class<?> type, List<ToolSpec> specs, Constructor<?> constructor) {

  /** Empty for a type with no tools, a registry, and a generic base class. */
  static Optional<GeneratedToolset> of(Class<?> type) {
    String name = nameFor(type) + "Toolset";
    if (type.getClassLoader() == null || !ClassUtils.isPresent(name, type.getClassLoader())) {
      return Optional.empty();
    }
    Class<?> generated = ClassUtils.resolveClassName(name, type.getClassLoader());
    Method specs = ClassUtils.getStaticMethod(generated, "specs");
    if (specs == null || !Dispatcher.class.isAssignableFrom(generated)) {
      return Optional.empty();
    }
    List<?> listed = (List<?>) requireNonNull(ReflectionUtils.invokeMethod(specs, null));
    return Optional.of(
        new GeneratedToolset(
            type,
            listed.stream().map(ToolSpec.class::cast).toList(),
            generated.getConstructors()[0]));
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
}
