package dev.tenon.spring;

import static dev.tenon.spring.Fixtures.APPLICATION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.samples.shop.Shop;

class ExistingBeansTest {
  private static final ApplicationContextRunner SHOP =
      APPLICATION
          .withBean(Shop.Till.class)
          .withBean("cleaningImpl", Shop.CleaningImpl.class)
          .withBean("owners", Proxies.class, () -> new Proxies<>(Shop.Owners.class))
          .withBean("items", Proxies.class, () -> new Proxies<>(Shop.Items.class));

  @Test
  void repositoriesAreCalledThroughTheirProxiesAndSharedNamesAreQualified() {
    SHOP.run(
        context -> {
          Toolset tools = context.getBean(Agents.class).tools();

          assertThat(tools.specs())
              .extracting(ToolSpec::name)
              .containsExactlyInAnyOrder(
                  "till_find", "refuse", "misuseSpring", "owners_find", "clean", "save", "count");
          assertThat(tools.call("till_find", "{\"id\":1}").text()).isEqualTo("till");
          assertThat(tools.call("owners_find", "{\"id\":1}").text()).isEqualTo("proxy");
          assertThat(tools.call("clean", "{}").text()).isEqualTo("proxy");
          assertThat(tools.call("save", "{\"entity\":{\"name\":\"a\"}}").text())
              .isEqualTo("{\"name\":\"a\"}");
        });
  }

  @Test
  void toolsAreChosenByTheTypeThatHasTheToolsOf() {
    SHOP.run(
        context ->
            assertThat(context.getBean(Agents.class).tools(Shop.ItemTools.class).specs())
                .extracting(ToolSpec::name)
                .containsExactlyInAnyOrder("save", "count"));
  }

  @Test
  void springsMessagesAreNotTheApplicationsOwn() {
    SHOP.run(
        context -> {
          Toolset tools = context.getBean(Agents.class).tools();

          assertThat(tools.call("refuse", "{}").text()).endsWith("The till is closed");
          assertThat(tools.call("misuseSpring", "{}").text())
              .contains("see the log")
              .doesNotContain("secret");
        });
  }

  /** Makes a bean of an interface alone, as Spring Data and MyBatis do. */
  record Proxies<T>(Class<T> type) implements FactoryBean<T> {
    @Override
    public T getObject() {
      MethodInterceptor answers =
          call -> call.getMethod().getName().equals("save") ? call.getArguments()[0] : "proxy";
      return ProxyFactory.getProxy(type, answers);
    }

    @Override
    public Class<T> getObjectType() {
      return type;
    }
  }
}
