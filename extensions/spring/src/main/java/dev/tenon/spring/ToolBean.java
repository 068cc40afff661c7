package dev.tenon.spring;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.spi.Call;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.tool.spi.Version;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * One bean's tools, as far as its class is known without making it.
 *
 * @param types its class and all its supertypes
 * @param toolsets those of the types, the class's own first
 */
record ToolBean(String name, Set<Class<?>> types, List<GeneratedToolset> toolsets) {
  private static final String REPOSITORY = "org.springframework.data.repository.Repository";

  private static final ClassValue<List<GeneratedToolset>> TOOLSETS =
      new ClassValue<>() {
        @Override
        protected List<GeneratedToolset> computeValue(Class<?> type) {
          Set<Class<?>> types = new LinkedHashSet<>();
          addWithSupertypes(type, types);
          return types.stream().flatMap(each -> GeneratedToolset.of(each).stream()).toList();
        }
      };

  static ToolBean of(
      String name, ConfigurableListableBeanFactory beans, List<GeneratedToolset> ofHolders) {
    String scoped = ScopedProxyUtils.getTargetBeanName(name);
    String target = beans.containsBeanDefinition(scoped) ? scoped : name;
    Set<Class<?>> types = new LinkedHashSet<>();
    Object singleton = beans.containsSingleton(target) ? beans.getSingleton(target) : null;
    if (singleton != null && !(singleton instanceof FactoryBean)) {
      addWithSupertypes(AopProxyUtils.ultimateTargetClass(singleton), types);
    }
    addWithSupertypes(beans.getType(target, /* allowFactoryBeanInit= */ false), types);
    return new ToolBean(
        name,
        types,
        Stream.concat(
                types.stream().flatMap(type -> GeneratedToolset.of(type).stream()),
                ofHolders.stream().filter(toolset -> types.contains(toolset.type())))
            .toList());
  }

  List<ToolSpec> specs() {
    return offered().flatMap(toolset -> toolset.specs().stream()).toList();
  }

  /** All its tools if it is of the type, or else those that the type's {@code @ToolsOf} takes. */
  ToolBean selectedBy(Class<?> type) {
    return types.contains(type) || type == Object.class
        ? this
        : new ToolBean(
            name, types, toolsets.stream().filter(one -> type.equals(one.holder())).toList());
  }

  /**
   * Spring Data makes a bean of a repository's custom part, and calls it in the repository's
   * transaction.
   */
  boolean isFragmentOf(ToolBean other) {
    return name.endsWith("Impl")
        && !isRepository()
        && other.isRepository()
        && toolsets.stream().anyMatch(other.toolsets::contains)
        && other.specs().stream()
            .map(ToolSpec::name)
            .toList()
            .containsAll(specs().stream().map(ToolSpec::name).toList());
  }

  /**
   * The tools, which ask the container for the bean at each call and so go through its proxy.
   *
   * @param shared the names that several tools have
   */
  List<Toolset> bind(BeanFactory beans, Set<String> shared) {
    List<Toolset> tools = new ArrayList<>();
    for (GeneratedToolset toolset : offered().toList()) {
      for (ToolSpec spec : toolset.specs()) {
        String called =
            shared.contains(spec.name())
                ? toolset.dispatcher().qualifiedName(spec.name())
                : spec.name();
        tools.add(bind(toolset, spec, beans).mapSpecs(own -> own.toBuilder().name(called).build()));
      }
    }
    return tools;
  }

  private Stream<GeneratedToolset> offered() {
    return toolsets.stream()
        .filter(base -> toolsets.stream().noneMatch(other -> other.standsFor(base)));
  }

  private boolean isRepository() {
    return types.stream().anyMatch(type -> type.getName().equals(REPOSITORY));
  }

  void requireCallable(Object bean) {
    offered().forEach(toolset -> toolset.specs().forEach(spec -> serving(toolset, spec, bean)));
  }

  /** The toolset that offers the tool, or a supertype's where the bean is a proxy of interfaces. */
  private GeneratedToolset serving(GeneratedToolset offering, ToolSpec tool, Object bean) {
    requireNoneHidden(bean);
    return toolsets.stream()
        .filter(toolset -> toolset.equals(offering) || offering.standsFor(toolset))
        .filter(toolset -> toolset.serves(tool, bean))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "The tool "
                        + tool.name()
                        + " cannot be called, since the bean '"
                        + name
                        + "' is a proxy of interfaces that do not declare it. Put its @Tool on the interface, or set spring.aop.proxy-target-class=true."));
  }

  /** A subclass that was unknown when the tools were listed may override one to add a safeguard. */
  private void requireNoneHidden(Object bean) {
    Class<?> actual = AopProxyUtils.ultimateTargetClass(bean);
    for (GeneratedToolset toolset : TOOLSETS.get(actual)) {
      if (!types.contains(toolset.type())) {
        for (ToolSpec tool : toolset.specs()) {
          boolean approval = isHidden(tool, ToolSpec::requiresApproval);
          if (approval || isHidden(tool, ToolSpec::untrusted)) {
            throw new IllegalStateException(
                "The tool %s %s in %s, which the declared type of the bean '%s' hides. Let its @Bean method return that class."
                    .formatted(
                        tool.name(),
                        approval ? "needs approval" : "is untrusted",
                        toolset.type().getName(),
                        name));
          }
        }
      }
    }
  }

  private boolean isHidden(ToolSpec actual, Predicate<ToolSpec> safeguard) {
    return safeguard.test(actual)
        && specs().stream()
            .noneMatch(spec -> spec.name().equals(actual.name()) && safeguard.test(spec));
  }

  private Toolset bind(GeneratedToolset toolset, ToolSpec spec, BeanFactory beans) {
    Dispatcher lookingUp =
        new Dispatcher() {
          @Override
          public String version() {
            return Version.CURRENT;
          }

          @Override
          public List<ToolSpec> specs() {
            return List.of(spec);
          }

          @Override
          public ToolResult dispatch(@Nullable Object none, String tool, Call call)
              throws Throwable {
            Object bean = beans.getBean(name);
            return serving(toolset, spec, bean).dispatcher().dispatch(bean, tool, call);
          }

          @Override
          public Object owner(@Nullable Object none, String tool) {
            Object bean = beans.getBean(name);
            return serving(toolset, spec, bean).dispatcher().owner(bean, tool);
          }
        };
    return Dispatcher.bind(lookingUp, null);
  }

  private static void addWithSupertypes(@Nullable Class<?> type, Set<Class<?>> types) {
    if (type != null && types.add(type)) {
      addWithSupertypes(type.getSuperclass(), types);
      for (Class<?> implemented : type.getInterfaces()) {
        addWithSupertypes(implemented, types);
      }
    }
  }
}
