package dev.tenon.spring;

import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.function.SingletonSupplier;

/** Finds the beans that have tools, and checks what it handed out once they have all been made. */
final class ToolBeans implements SmartInitializingSingleton {
  private final ConfigurableListableBeanFactory beans;
  private final Queue<Runnable> checks = new ConcurrentLinkedQueue<>();
  private final Supplier<List<GeneratedToolset>> ofHolders;
  private volatile boolean started;

  ToolBeans(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
    this.ofHolders =
        SingletonSupplier.of(() -> GeneratedToolset.ofHolders(beans.getBeanClassLoader()));
  }

  Toolset ofType(Class<?> type) {
    String which = type == Object.class ? "" : " of " + type.getName();
    return handOut(which, () -> withoutFragments(all().map(bean -> bean.selectedBy(type))));
  }

  Toolset named(String name) {
    if (!beans.containsBean(name)) {
      throw new NoSuchBeanDefinitionException(name);
    }
    return handOut(
        " named '" + name + "'", () -> List.of(ToolBean.of(name, beans, ofHolders.get())));
  }

  @Override
  public void afterSingletonsInstantiated() {
    started = true;
    checks.forEach(Runnable::run);
    checks.clear();
  }

  private Stream<ToolBean> all() {
    return Stream.of(
            beans.getBeanNamesForType(
                Object.class, /* includeNonSingletons= */ true, /* allowEagerInit= */ false))
        .filter(
            name ->
                !ScopedProxyUtils.isScopedTarget(name)
                    && !BeanFactoryUtils.isFactoryDereference(name))
        .map(name -> ToolBean.of(name, beans, ofHolders.get()));
  }

  private static List<ToolBean> withoutFragments(Stream<ToolBean> beans) {
    List<ToolBean> found = beans.filter(bean -> !bean.toolsets().isEmpty()).toList();
    return found.stream().filter(bean -> found.stream().noneMatch(bean::isFragmentOf)).toList();
  }

  private Toolset handOut(String which, Supplier<List<ToolBean>> search) {
    List<ToolBean> found = search.get();
    Toolset tools = joined(found);
    if (tools.specs().isEmpty()) {
      throw new IllegalStateException(
          "No bean"
              + which
              + " has tools. Is tenon-processor among the compiler's annotationProcessorPaths, and does each @Bean method return the class with the @Tool methods?");
    }
    if (started) {
      found.forEach(this::requireCallable);
    } else {
      checks.add(() -> found.forEach(this::requireCallable));
      checks.add(() -> requireNoneMissed(found, search.get()));
    }
    return tools;
  }

  private Toolset joined(List<ToolBean> found) {
    Set<String> seen = new HashSet<>();
    Set<String> shared = new HashSet<>();
    found.stream()
        .flatMap(bean -> bean.specs().stream())
        .map(ToolSpec::name)
        .filter(name -> !seen.add(name))
        .forEach(shared::add);
    Map<String, String> owners = new HashMap<>();
    List<Toolset> tools = new ArrayList<>();
    for (ToolBean bean : found) {
      for (Toolset tool : bean.bind(beans, shared)) {
        tools.add(tool);
        ToolSpec spec = tool.specs().get(0);
        String other = owners.putIfAbsent(spec.name(), bean.name());
        if (other != null) {
          throw new IllegalStateException(
              "The beans '%s' and '%s' both have a tool named %s. Rename one with @Tool(name = ...), or take them apart, as in agents.tools(\"%s\").prefixed(...)."
                  .formatted(other, bean.name(), spec.name(), other));
        }
      }
    }
    return Toolset.join(tools.toArray(Toolset[]::new));
  }

  private void requireCallable(ToolBean bean) {
    if (beans.containsSingleton(bean.name())) {
      bean.requireCallable(beans.getBean(bean.name()));
    }
  }

  private static void requireNoneMissed(List<ToolBean> before, List<ToolBean> now) {
    Set<List<String>> known = new HashSet<>();
    before.forEach(
        bean -> bean.specs().forEach(tool -> known.add(List.of(bean.name(), tool.name()))));
    for (ToolBean bean : now) {
      for (ToolSpec tool : bean.specs()) {
        if (!known.contains(List.of(bean.name(), tool.name()))) {
          throw new IllegalStateException(
              "The tool %s was missed, since the declared type of the bean '%s' does not have it. Let its @Bean method return the class with the @Tool methods."
                  .formatted(tool.name(), bean.name()));
        }
      }
    }
  }
}
