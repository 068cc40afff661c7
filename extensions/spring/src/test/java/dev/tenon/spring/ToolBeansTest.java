package dev.tenon.spring;

import static dev.tenon.spring.Fixtures.APPLICATION;
import static dev.tenon.spring.Fixtures.call;
import static dev.tenon.spring.Fixtures.logIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.annotations.Tool;
import dev.tenon.model.ChatModel;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.aop.AopAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

class ToolBeansTest {
  private static final ApplicationContextRunner ASSISTED =
      APPLICATION.withUserConfiguration(Assistant.class);

  @AfterEach
  void logOut() {
    SecurityContextHolder.clearContext();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void callsGoThroughTheProxy(boolean ofClass) {
    proxied(ofClass)
        .withBean(JdbcLedger.class)
        .run(
            context -> {
              assertThat(AopUtils.isCglibProxy(context.getBean(Ledger.class))).isEqualTo(ofClass);
              Toolset tools = context.getBean(Agents.class).tools();

              logIn("guest", "GUEST");
              assertThat(call(tools, "book", "{\"amount\":1}").cause())
                  .containsInstanceOf(AccessDeniedException.class);
              logIn("clerk", "CLERK");
              assertThat(call(tools, "book", "{\"amount\":2}").text()).isEqualTo("done");
              assertThat(call(tools, "book", "{\"amount\":300}").text())
                  .isEqualTo("book failed: Too much");

              assertThat(
                      context
                          .getBean(JdbcTemplate.class)
                          .queryForList("select amount from entry", Integer.class))
                  .containsExactly(2);
            });
  }

  @Test
  void aPackagePrivateToolIsGuardedToo() {
    proxied(true)
        .withBean(Vault.class)
        .run(
            context -> {
              logIn("guest", "GUEST");
              assertThat(call(context.getBean(Agents.class).tools(), "open", "{}").cause())
                  .containsInstanceOf(AccessDeniedException.class);
            });
  }

  @Test
  void aToolThatAnInterfaceProxyHidesStopsTheStart() {
    proxied(false)
        .withBean("vault", Vault.class)
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContainingAll("The tool open cannot be called", "'vault'"));
  }

  @Test
  void aToolBeanMayDependOnTheAgentThatHasItsTools() {
    ASSISTED
        .withBean(Introspection.class)
        .run(
            context ->
                assertThat(call(context.getBean(Agents.class).tools(), "agentName", "{}").text())
                    .isEqualTo("react"));
  }

  @Test
  void aClashNamesBothBeansAndTheyCanBeTakenApart() {
    APPLICATION
        .withBean("east", Counter.class)
        .withBean("west", Counter.class)
        .run(
            context -> {
              Agents agents = context.getBean(Agents.class);
              assertThatThrownBy(agents::tools)
                  .hasMessageStartingWith(
                      "The beans 'east' and 'west' both have a tool named count.");

              Toolset tools =
                  Toolset.join(agents.tools("east").prefixed("east_"), agents.tools("west"));
              assertThat(tools.call("east_count", "{}").text()).isEqualTo("1");
              assertThat(tools.call("east_count", "{}").text()).isEqualTo("2");
              assertThat(tools.call("count", "{}").text()).isEqualTo("1");
            });
  }

  @ParameterizedTest
  @CsvSource({"east, true", "west, false"})
  void sequentialCallsTakeTurnsByTheirBean(String second, boolean waits) {
    APPLICATION
        .withBean("east", Turnstile.class)
        .withBean("west", Turnstile.class)
        .run(
            context -> {
              Agents agents = context.getBean(Agents.class);
              context.getBean("east", Turnstile.class).meanwhile =
                  () -> agents.tools(second).call("pass", "{}").text();

              String text = agents.tools("east").call("hold", "{}").text();

              assertThat(text.contains("another sequential call")).as(text).isEqualTo(waits);
            });
  }

  static class Turnstile {
    Supplier<String> meanwhile = () -> "";

    @Tool(value = "Keeps its turn while another thread calls.", sequential = true)
    String hold() {
      return CompletableFuture.supplyAsync(meanwhile, work -> new Thread(work).start()).join();
    }

    @Tool(value = "Waits only briefly.", sequential = true, timeout = "50ms")
    void pass() {}
  }

  @Test
  void toolsAreChosenByTypeAndASubclassStandsForItsBase() {
    APPLICATION
        .withBean(GuardedCounter.class)
        .withBean(Constants.class)
        .run(
            context -> {
              Agents agents = context.getBean(Agents.class);
              assertThat(agents.tools(Counter.class).specs())
                  .extracting(ToolSpec::name)
                  .containsExactly("tally");
              assertThat(agents.tools().call("tally", "{}").awaitedApproval()).isPresent();
              assertThat(agents.tools().call("dozen", "{}").text()).isEqualTo("12");
              assertThatThrownBy(() -> agents.tools(String.class))
                  .hasMessageContainingAll(
                      "No bean of java.lang.String has tools", "tenon-processor");
              assertThatThrownBy(() -> agents.tools("nobody"))
                  .hasMessageContaining("No bean named 'nobody'");
            });
  }

  @Test
  void aScopedBeanIsFoundOnce() {
    ASSISTED
        .withUserConfiguration(Scoped.class)
        .run(
            context -> {
              Toolset tools = context.getBean(Agents.class).tools();
              tools.call("count", "{}");
              assertThat(tools.call("count", "{}").text()).isEqualTo("1");
            });
  }

  @Test
  void aToolThatItsDeclaredTypeHidesStopsTheStart() {
    ASSISTED
        .withBean(Constants.class)
        .withUserConfiguration(Vague.class)
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContainingAll("The tool count was missed", "'something'"));
  }

  @Test
  void anApprovalThatTheDeclaredTypeHidesStopsTheStart() {
    ASSISTED
        .withUserConfiguration(DeclaredAsBase.class)
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasMessageContainingAll("The tool count", "'counter'", "StrictCounter"));
  }

  @Test
  void aLazyBeansHiddenApprovalStopsTheCall() {
    ASSISTED
        .withUserConfiguration(DeclaredAsBase.class)
        .withInitializer(
            context ->
                context.addBeanFactoryPostProcessor(
                    new LazyInitializationBeanFactoryPostProcessor()))
        .run(
            context -> {
              assertThat(context.getBean(Agents.class).tools().call("count", "{}").text())
                  .contains("StrictCounter");
              assertThat(context.getBean(Counter.class).count()).isOne();
            });
  }

  private static ApplicationContextRunner proxied(boolean ofClass) {
    return ASSISTED
        .withConfiguration(AutoConfigurations.of(AopAutoConfiguration.class))
        .withPropertyValues("spring.aop.proxy-target-class=" + ofClass)
        .withUserConfiguration(Database.class);
  }

  interface Ledger {
    @Tool("Books an amount.")
    void book(int amount);
  }

  static class JdbcLedger implements Ledger {
    private final JdbcTemplate jdbc;

    JdbcLedger(JdbcTemplate jdbc) {
      this.jdbc = jdbc;
    }

    @Override
    @Transactional
    @PreAuthorize("hasRole('CLERK')")
    public void book(int amount) {
      jdbc.update("insert into entry values (?)", amount);
      if (amount > 100) {
        throw new IllegalArgumentException("Too much");
      }
    }
  }

  static class Vault implements Runnable {
    @Tool("Opens the vault.")
    @PreAuthorize("hasRole('CLERK')")
    void open() {}

    @Override
    public void run() {}
  }

  record Introspection(Agent agent) {
    @Tool("Names the agent.")
    String agentName() {
      return agent.name();
    }
  }

  static class Counter {
    private int calls;

    @Tool("Counts its calls.")
    int count() {
      return ++calls;
    }
  }

  static class GuardedCounter extends Counter {
    @Override
    @Tool(value = "Counts its calls.", name = "tally", requiresApproval = true)
    int count() {
      return super.count();
    }
  }

  static class StrictCounter extends Counter {
    @Override
    @Tool(value = "Counts its calls.", requiresApproval = true)
    int count() {
      return super.count();
    }
  }

  static class Constants {
    @Tool("Gives a dozen.")
    static int dozen() {
      return 12;
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class Assistant {
    @Bean
    ChatModel scriptedModel() {
      return ScriptedModel.saying();
    }

    @Bean
    Agent assistant(Agents agents) {
      return agents.react().tools(agents.tools()).build();
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class Scoped {
    @Bean
    @Scope(value = "prototype", proxyMode = ScopedProxyMode.TARGET_CLASS)
    Counter counter() {
      return new Counter();
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class DeclaredAsBase {
    @Bean
    Counter counter(Agent madeFirst) {
      return new StrictCounter();
    }
  }

  @Configuration(proxyBeanMethods = false)
  static class Vague {
    @Bean
    Object something(Agent madeFirst) {
      return new Counter();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @EnableTransactionManagement
  @EnableMethodSecurity
  static class Database {
    @Bean
    DataSource dataSource() {
      return new EmbeddedDatabaseBuilder()
          .setType(EmbeddedDatabaseType.H2)
          .generateUniqueName(true)
          .build();
    }

    @Bean
    JdbcTemplate jdbc(DataSource dataSource) {
      JdbcTemplate jdbc = new JdbcTemplate(dataSource);
      jdbc.execute("create table entry (amount int)");
      return jdbc;
    }

    @Bean
    JdbcTransactionManager transactions(DataSource dataSource) {
      return new JdbcTransactionManager(dataSource);
    }
  }
}
