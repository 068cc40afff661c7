package dev.tenon.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.tool.spi.ToolsOfIndex;
import dev.tenon.workflow.FunctionType;
import dev.tenon.workflow.ToolLibrary;
import java.io.IOException;
import java.io.InputStream;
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
  private final Map<String, List<Made>> groups = new LinkedHashMap<>();
  private final List<FunctionType> functionTypes = new ArrayList<>();

  private record Made(Toolset tools, Dispatcher dispatcher) {}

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
    List<String> entries =
        roots.stream().flatMap(root -> ToolPaths.entriesOf(root).stream()).distinct().toList();
    List<Method> factories =
        entries.stream()
            .filter(entry -> entry.endsWith(SUFFIX + ".class") && !entry.startsWith("META-INF/"))
            .map(entry -> entry.substring(0, entry.length() - ".class".length()).replace('/', '.'))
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
        add(factory, nameOf(factory));
      }
    }
    for (String entry : entries) {
      if (entry.startsWith(ToolsOfIndex.FOLDER) && !entry.endsWith("/")) {
        factoryOf(entry.substring(ToolsOfIndex.FOLDER.length()), loader)
            .ifPresent(factory -> add(factory, holderIn(entry, loader)));
      }
    }
  }

  boolean isEmpty() {
    return groups.isEmpty() && functionTypes.isEmpty();
  }

  ToolLibrary library() {
    ToolLibrary library = new ToolLibrary();
    groups.forEach((name, made) -> library.add(name, join(Map.of(name, made))));
    functionTypes.forEach(library::add);
    return library;
  }

  /** All the tools. */
  Toolset joined() {
    return join(groups);
  }

  /** A name that several have is qualified if it may be, and must then be distinct. */
  private static Toolset join(Map<String, List<Made>> groups) {
    Map<String, Long> uses =
        groups.values().stream()
            .flatMap(List::stream)
            .flatMap(made -> made.tools().specs().stream())
            .collect(groupingBy(ToolSpec::name, counting()));
    Map<String, String> owners = new HashMap<>();
    List<Toolset> all = new ArrayList<>();
    groups.forEach(
        (owner, group) -> {
          for (Made made : group) {
            Toolset tools =
                made.tools()
                    .mapSpecs(
                        spec ->
                            uses.getOrDefault(spec.name(), 0L) > 1
                                ? spec.toBuilder()
                                    .name(made.dispatcher().qualifiedName(spec.name()))
                                    .build()
                                : spec);
            tools.specs().forEach(spec -> claim(spec.name(), owner, owners));
            all.add(tools);
          }
        });
    return Toolset.join(all.toArray(Toolset[]::new));
  }

  private static void claim(String tool, String owner, Map<String, String> owners) {
    String other = owners.putIfAbsent(tool, owner);
    if (other != null) {
      throw new UsageException(
          "%s and %s both have a tool named %s. Rename one with @Tool(name = ...)."
              .formatted(other, owner, tool));
    }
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

  private void add(Method factory, String group) {
    Class<?> generated = factory.getDeclaringClass();
    Class<?> target = factory.getParameterCount() == 0 ? null : factory.getParameterTypes()[0];
    String name = target == null ? group : nameOf(factory);
    try {
      Object tools =
          target == null ? factory.invoke(null) : factory.invoke(null, instanceOf(target));
      Object dispatcher = generated.getMethod("dispatcher").invoke(null);
      groups
          .computeIfAbsent(group, unused -> new ArrayList<>())
          .add(new Made((Toolset) requireNonNull(tools), (Dispatcher) requireNonNull(dispatcher)));
    } catch (NoSuchMethodException | InstantiationException e) {
      terminal.warn(
          name
              + " is left out, since it cannot be made: it needs a constructor with no arguments, and must not be abstract.");
    } catch (ReflectiveOperationException | LinkageError e) {
      terminal.warn(
          name + " is left out, since making it failed: " + requireNonNullElse(e.getCause(), e));
    }
  }

  private static String nameOf(Method factory) {
    return factory.getParameterCount() == 0
        ? ownerOf(factory.getDeclaringClass())
        : factory.getParameterTypes()[0].getName().replace('$', '.');
  }

  /** The type with the {@code @ToolsOf}, which names the group. */
  private static String holderIn(String entry, ClassLoader loader) {
    try (InputStream in = requireNonNull(loader.getResourceAsStream(entry), entry)) {
      return new String(in.readAllBytes(), UTF_8).replace('$', '.');
    } catch (IOException e) {
      throw new UsageException(entry + " cannot be read: " + Texts.messageOf(e), e);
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
