package dev.tenon.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.tool.spi.ToolsOfIndex;
import dev.tenon.tool.spi.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The class that the processor wrote for a type. Its {@code of} wants an instance, and making a
 * bean that early can close a cycle, so this uses its {@code dispatcher}.
 *
 * @param holder the type with the {@code @ToolsOf}, or null if these are the type's own tools
 */
record GeneratedToolset(
    Class<?> type,
    @Nullable Class<?> holder,
    Dispatcher dispatcher,
    List<ToolSpec> specs,
    boolean isStatic) {

  /** Every supertype of every bean is asked about, and most have no toolset. */
  private static final ClassValue<Optional<GeneratedToolset>> OWN =
      new ClassValue<>() {
        @Override
        protected Optional<GeneratedToolset> computeValue(Class<?> type) {
          ClassLoader loader = type.getClassLoader();
          return loader == null
              ? Optional.empty()
              : load(nameFor(type) + "Toolset", loader)
                  .flatMap(generated -> read(generated, type, null));
        }
      };

  /** Empty for a type with no tools, a registry, and a generic base class. */
  static Optional<GeneratedToolset> of(Class<?> type) {
    return OWN.get(type);
  }

  /** Those of every {@code @ToolsOf} on the class path. */
  static List<GeneratedToolset> ofHolders(@Nullable ClassLoader loader) {
    List<GeneratedToolset> found = new ArrayList<>();
    Map<String, String> holders = new TreeMap<>();
    try {
      for (Resource entry :
          new PathMatchingResourcePatternResolver(loader)
              .getResources("classpath*:" + ToolsOfIndex.FOLDER + "*")) {
        if (entry.isReadable()) {
          holders.put(requireNonNull(entry.getFilename()), entry.getContentAsString(UTF_8));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException("The toolsets of @ToolsOf cannot be listed.", e);
    }
    holders.forEach((name, holder) -> ofHolder(name, holder, loader).ifPresent(found::add));
    return found;
  }

  private static Optional<GeneratedToolset> ofHolder(
      String name, String holderName, @Nullable ClassLoader loader) {
    try {
      Class<?> generated = ClassUtils.forName(name, loader);
      Class<?> holder = ClassUtils.forName(holderName, loader);
      return read(generated, targetOf(generated).orElse(holder), holder);
    } catch (ClassNotFoundException | NoClassDefFoundError absent) {
      // It is for a library that this application goes without, so no bean can have its tools.
      return Optional.empty();
    }
  }

  /** Whether this has all that the other has, perhaps renamed or guarded. */
  boolean standsFor(GeneratedToolset base) {
    return holder == null
        && base.holder == null
        && !equals(base)
        && base.type.isAssignableFrom(type);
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

  private static Optional<Class<?>> load(String name, @Nullable ClassLoader loader) {
    return ClassUtils.isPresent(name, loader)
        ? Optional.of(ClassUtils.resolveClassName(name, loader))
        : Optional.empty();
  }

  private static Optional<Class<?>> targetOf(Class<?> generated) {
    return Stream.of(generated.getMethods())
        .filter(method -> method.getName().equals("of") && method.getParameterCount() == 1)
        .findFirst()
        .map(method -> method.getParameterTypes()[0]);
  }

  private static Optional<GeneratedToolset> read(
      Class<?> generated, Class<?> type, @Nullable Class<?> holder) {
    Method bare = ClassUtils.getStaticMethod(generated, "dispatcher");
    if (bare == null
        || !(ReflectionUtils.invokeMethod(bare, null) instanceof Dispatcher dispatcher)) {
      return Optional.empty();
    }
    Version.require(generated, dispatcher.version());
    return Optional.of(
        new GeneratedToolset(
            type, holder, dispatcher, dispatcher.specs(), targetOf(generated).isEmpty()));
  }

  private static String nameFor(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return outer == null ? type.getName() : nameFor(outer) + "_" + type.getSimpleName();
  }
}
