package dev.tenon.spring;

import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Finds the beans that have tools, and checks what it handed out once they have all been made. */
final class ToolBeans implements SmartInitializingSingleton {
  private final ConfigurableListableBeanFactory beans;
  private final Queue<Runnable> checks = new ConcurrentLinkedQueue<>();
  private volatile boolean started;

  ToolBeans(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  Toolset ofType(Class<?> type) {
    String which = type == Object.class ? "" : " of " + type.getName();
    return handOut(which, () -> all().filter(bean -> bean.isA(type)).toList());
  }

  Toolset named(String name) {
    if (!beans.containsBean(name)) {
      throw new NoSuchBeanDefinitionException(name);
    }
    return handOut(" named '" + name + "'", () -> List.of(ToolBean.of(name, beans)));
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
        .map(name -> ToolBean.of(name, beans));
  }

  private Toolset handOut(String which, Supplier<List<ToolBean>> search) {
    List<ToolBean> found = search.get();
    Map<String, String> owners = ownersIn(found);
    if (owners.isEmpty()) {
      throw new IllegalStateException(
          "No bean"
              + which
              + " has tools. Is tenon-processor among the compiler's annotationProcessorPaths, and does each @Bean method return the class with the @Tool methods?");
    }
    if (started) {
      found.forEach(this::requireCallable);
    } else {
      checks.add(() -> found.forEach(this::requireCallable));
      checks.add(() -> requireNoneMissed(owners, ownersIn(search.get())));
    }
    return Toolset.join(found.stream().map(bean -> bean.bind(beans)).toArray(Toolset[]::new));
  }

  /** The name of each tool's bean. */
  private static Map<String, String> ownersIn(List<ToolBean> found) {
    Map<String, String> owners = new HashMap<>();
    for (ToolBean bean : found) {
      for (ToolSpec spec : bean.specs()) {
        String other = owners.putIfAbsent(spec.name(), bean.name());
        if (other != null) {
          throw new IllegalStateException(
              "The beans '%s' and '%s' both have a tool named %s. Rename one with @Tool(name = ...), or take them apart, as in agents.tools(\"%s\").prefixed(...)."
                  .formatted(other, bean.name(), spec.name(), other));
        }
      }
    }
    return owners;
  }

  private void requireCallable(ToolBean bean) {
    if (beans.containsSingleton(bean.name())) {
      bean.specs().forEach(spec -> bean.serving(spec, beans.getBean(bean.name())));
    }
  }

  private static void requireNoneMissed(Map<String, String> before, Map<String, String> now) {
    now.forEach(
        (tool, bean) -> {
          if (!before.containsKey(tool)) {
            throw new IllegalStateException(
                "The tool "
                    + tool
                    + " was missed, since the declared type of the bean '"
                    + bean
                    + "' does not have it. Let its @Bean method return the class with the @Tool methods.");
          }
        });
  }
}
