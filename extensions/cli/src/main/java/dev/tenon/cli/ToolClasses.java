package dev.tenon.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.workflow.FunctionType;
import dev.tenon.workflow.ToolLibrary;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the generated toolsets on a class path, and makes an instance for each. */
final class ToolClasses {
  private static final String SUFFIX = "Toolset";

  private final Terminal terminal;
  private final Map<String, Toolset> toolsets = new LinkedHashMap<>();
  private final List<FunctionType> functionTypes = new ArrayList<>();

  ToolClasses(Terminal terminal) {
    this.terminal = terminal;
  }

  void addFunctionTypes(ClassLoader loader, Predicate<Class<?>> keep) {
    try {
      ServiceLoader.load(FunctionType.class, loader).stream()
          .filter(provider -> keep.test(provider.type()))
          .forEach(provider -> functionTypes.add(provider.get()));
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new UsageException("A function type could not be loaded: " + Texts.messageOf(e), e);
    }
  }

  /** Adds the toolsets in these jars and folders. Any class that cannot be made is named. */
  void addToolsets(ClassLoader loader, List<Path> roots) {
    List<Method> factories =
        roots.stream()
            .flatMap(root -> ToolPaths.entriesOf(root).stream())
            .filter(entry -> entry.endsWith(SUFFIX + ".class") && !entry.startsWith("META-INF/"))
            .map(entry -> entry.substring(0, entry.length() - ".class".length()).replace('/', '.'))
            .distinct()
            .flatMap(name -> factoryOf(name, loader).stream())
            .toList();
    List<Class<?>> targets =
        factories.stream()
            .<Class<?>>flatMap(factory -> Stream.of(factory.getParameterTypes()))
            .toList();
    for (Method factory : factories) {
      // A subclass's toolset has the tools that it inherits, so it stands for its base.
      boolean extended =
          Stream.of(factory.getParameterTypes())
              .anyMatch(
                  base ->
                      targets.stream()
                          .anyMatch(other -> !other.equals(base) && base.isAssignableFrom(other)));
      if (!extended) {
        add(factory);
      }
    }
  }

  boolean isEmpty() {
    return toolsets.isEmpty() && functionTypes.isEmpty();
  }

  ToolLibrary library() {
    ToolLibrary library = new ToolLibrary();
    toolsets.forEach(library::add);
    functionTypes.forEach(library::add);
    return library;
  }

  /** All the tools, which must have distinct names. */
  Toolset joined() {
    Map<String, String> owners = new HashMap<>();
    toolsets.forEach(
        (owner, tools) -> {
          for (ToolSpec spec : tools.specs()) {
            String other = owners.putIfAbsent(spec.name(), owner);
            if (other != null) {
              throw new UsageException(
                  other
                      + " and "
                      + owner
                      + " both have a tool named "
                      + spec.name()
                      + ". Rename one with @Tool(name = ...).");
            }
          }
        });
    return Toolset.join(toolsets.values().toArray(Toolset[]::new));
  }

  /** Empty for a registry, whose members are found by themselves, and for a generic base class. */
  private Optional<Method> factoryOf(String name, ClassLoader loader) {
    try {
      Class<?> generated = Class.forName(name, false, loader);
      return Stream.of(generated.getMethods())
          .filter(
              method ->
                  Dispatcher.class.isAssignableFrom(generated) && method.getName().equals("of"))
          .filter(
              method ->
                  Modifier.isStatic(method.getModifiers())
                      && method.getReturnType() == Toolset.class)
          .findFirst();
    } catch (ClassNotFoundException | LinkageError e) {
      terminal.warn(name + " is left out, since it cannot be loaded: " + e);
      return Optional.empty();
    }
  }

  private void add(Method factory) {
    String generated = factory.getDeclaringClass().getName();
    Class<?> target = factory.getParameterCount() == 0 ? null : factory.getParameterTypes()[0];
    String name =
        target == null ? ownerOf(factory.getDeclaringClass()) : target.getName().replace('$', '.');
    try {
      Object tools =
          target == null ? factory.invoke(null) : factory.invoke(null, instanceOf(target));
      toolsets.put(name, (Toolset) requireNonNull(tools, generated));
    } catch (NoSuchMethodException | InstantiationException e) {
      terminal.warn(
          name
              + " is left out, since it cannot be made: it needs a constructor with no arguments, and must not be abstract.");
    } catch (ReflectiveOperationException | LinkageError e) {
      terminal.warn(
          name + " is left out, since making it failed: " + requireNonNullElse(e.getCause(), e));
    }
  }

  /** The class behind a toolset of static methods. A nested A.B has A_BToolset. */
  private static String ownerOf(Class<?> generated) {
    String name = generated.getName().substring(0, generated.getName().length() - SUFFIX.length());
    boolean topLevel = generated.getResource("/" + name.replace('.', '/') + ".class") != null;
    int simple = name.lastIndexOf('.') + 1;
    return topLevel ? name : name.substring(0, simple) + name.substring(simple).replace('_', '.');
  }

  private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
    Object[] constants = type.getEnumConstants();
    if (constants != null && constants.length == 1) {
      return constants[0];
    }
    Constructor<?> constructor = type.getDeclaredConstructor();
    constructor.setAccessible(true);
    return constructor.newInstance();
  }
}
