package dev.tenon.spring;

import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.tool.spi.Version;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The class that the processor wrote for a type. Its {@code of} wants an instance, and making a
 * bean that early can close a cycle, so this uses its {@code dispatcher}.
 */
record GeneratedToolset(
    Class<?> type, Dispatcher dispatcher, List<ToolSpec> specs, boolean isStatic) {

  /** Empty for a type with no tools, a registry, and a generic base class. */
  static Optional<GeneratedToolset> of(Class<?> type) {
    String name = nameFor(type) + "Toolset";
    if (type.getClassLoader() == null || !ClassUtils.isPresent(name, type.getClassLoader())) {
      return Optional.empty();
    }
    Class<?> generated = ClassUtils.resolveClassName(name, type.getClassLoader());
    Method bare = ClassUtils.getStaticMethod(generated, "dispatcher");
    if (bare == null
        || !(ReflectionUtils.invokeMethod(bare, null) instanceof Dispatcher dispatcher)) {
      return Optional.empty();
    }
    Version.require(generated, dispatcher.version());
    boolean isStatic = ClassUtils.getStaticMethod(generated, "of") != null;
    return Optional.of(new GeneratedToolset(type, dispatcher, dispatcher.specs(), isStatic));
  }

  /** Whether this can make the call on this bean, which may be a proxy of its interfaces alone. */
  boolean serves(ToolSpec tool, Object bean) {
    return (isStatic || type.isInstance(bean))
        && specs.stream()
            .anyMatch(
                own ->
                    own.name().equals(tool.name())
                        && own.inputSchema().equals(tool.inputSchema())
                        && own.outputSchema().equals(tool.outputSchema()));
  }

  private static String nameFor(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return outer == null ? type.getName() : nameFor(outer) + "_" + type.getSimpleName();
  }
}
