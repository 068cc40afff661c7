package dev.tenon.spring;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.spi.Call;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.tool.spi.Version;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * One bean's tools, as far as its class is known without making it.
 *
 * @param toolsets those of its class and of all its supertypes, the class's own first
 */
record ToolBean(String name, List<GeneratedToolset> toolsets) {
  private static final ClassValue<List<GeneratedToolset>> TOOLSETS =
      new ClassValue<>() {
        @Override
        protected List<GeneratedToolset> computeValue(Class<?> type) {
          Set<Class<?>> types = new LinkedHashSet<>();
          addWithSupertypes(type, types);
          return types.stream().flatMap(each -> GeneratedToolset.of(each).stream()).toList();
        }
      };

  static ToolBean of(String name, ConfigurableListableBeanFactory beans) {
    String scoped = ScopedProxyUtils.getTargetBeanName(name);
    String target = beans.containsBeanDefinition(scoped) ? scoped : name;
    Set<Class<?>> types = new LinkedHashSet<>();
    Object singleton = beans.containsSingleton(target) ? beans.getSingleton(target) : null;
    if (singleton != null) {
      addWithSupertypes(AopProxyUtils.ultimateTargetClass(singleton), types);
    }
    addWithSupertypes(beans.getType(target, /* allowFactoryBeanInit= */ false), types);
    return new ToolBean(
        name, types.stream().flatMap(type -> GeneratedToolset.of(type).stream()).toList());
  }

  /** A subtype's toolset stands for its supertypes', whose tools it may have renamed or guarded. */
  List<ToolSpec> specs() {
    return toolsets.stream()
        .filter(
            base ->
                toolsets.stream()
                    .noneMatch(
                        other -> !other.equals(base) && base.type().isAssignableFrom(other.type())))
        .flatMap(toolset -> toolset.specs().stream())
        .toList();
  }

  boolean isA(Class<?> type) {
    return toolsets.stream().anyMatch(toolset -> type.isAssignableFrom(toolset.type()));
  }

  /** The tools, which ask the container for the bean at each call and so go through its proxy. */
  Toolset bind(BeanFactory beans) {
    return Toolset.join(specs().stream().map(spec -> bind(spec, beans)).toArray(Toolset[]::new));
  }

  GeneratedToolset serving(ToolSpec tool, Object bean) {
    requireNoneHidden(bean);
    return toolsets.stream()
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

  /** A subclass that was unknown when the tools were listed may override one to need approval. */
  private void requireNoneHidden(Object bean) {
    Class<?> actual = AopProxyUtils.ultimateTargetClass(bean);
    for (GeneratedToolset toolset : TOOLSETS.get(actual)) {
      if (toolsets.stream().noneMatch(known -> known.type().equals(toolset.type()))) {
        for (ToolSpec tool : toolset.specs()) {
          if (tool.requiresApproval() && !needsApproval(tool.name())) {
            throw new IllegalStateException(
                "The tool %s needs approval in %s, which the declared type of the bean '%s' hides. Let its @Bean method return that class."
                    .formatted(tool.name(), toolset.type().getName(), name));
          }
        }
      }
    }
  }

  private boolean needsApproval(String tool) {
    return specs().stream().anyMatch(spec -> spec.name().equals(tool) && spec.requiresApproval());
  }

  private Toolset bind(ToolSpec spec, BeanFactory beans) {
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
            return serving(spec, bean).dispatcher().dispatch(bean, tool, call);
          }

          @Override
          public Object owner(@Nullable Object none, String tool) {
            Object bean = beans.getBean(name);
            return serving(spec, bean).dispatcher().owner(bean, tool);
          }
        };
    return Dispatcher.bind(lookingUp, null);
  }

  private static void addWithSupertypes(@Nullable Class<?> type, Set<Class<?>> types) {
    if (type != null && !type.getName().startsWith("org.springframework.") && types.add(type)) {
      addWithSupertypes(type.getSuperclass(), types);
      for (Class<?> implemented : type.getInterfaces()) {
        addWithSupertypes(implemented, types);
      }
    }
  }
}
