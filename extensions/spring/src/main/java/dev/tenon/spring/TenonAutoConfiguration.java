package dev.tenon.spring;

import dev.tenon.agent.Agent;
import dev.tenon.agent.ThreadCarrier;
import dev.tenon.agent.Tracer;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.otel.GenAiTracer;
import dev.tenon.springai.SpringAiModels;
import io.opentelemetry.api.OpenTelemetry;
import org.slf4j.MDC;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultSingletonBeanRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnSingleCandidate;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.type.AnnotatedTypeMetadata;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;

/** Declares {@link Agents}, the models, and the carriers for whatever is on the class path. */
@AutoConfiguration
@AutoConfigureOrder(Ordered.LOWEST_PRECEDENCE) // To see the beans of other auto-configurations.
@EnableConfigurationProperties(TenonProperties.class)
public final class TenonAutoConfiguration {
  TenonAutoConfiguration() {}

  @Bean
  @ConditionalOnProperty("tenon.model")
  @ConditionalOnMissingBean
  ChatModel tenonModel(TenonProperties properties, ApplicationContext context) {
    ChatModel model =
        ConfiguredModel.of(properties, context.getEnvironment(), context.getClassLoader());
    // Behind its prices, Spring would not see that a local model is to be closed.
    if (properties.prices() != null
        && model instanceof AutoCloseable local
        && context.getAutowireCapableBeanFactory() instanceof DefaultSingletonBeanRegistry beans) {
      beans.registerDisposableBean("tenonLocalModel", local::close);
    }
    return ConfiguredModel.priced(model, properties);
  }

  @Bean
  @ConditionalOnProperty("tenon.embedder")
  @ConditionalOnMissingBean
  Embedder tenonEmbedder(TenonProperties properties, ApplicationContext context) {
    return ConfiguredModel.embedder(properties, context.getEnvironment(), context.getClassLoader());
  }

  @Bean
  ToolBeans tenonToolBeans(ConfigurableListableBeanFactory beans) {
    return new ToolBeans(beans);
  }

  @Bean
  Agents tenonAgents(
      ObjectProvider<ChatModel> model, ObjectProvider<ThreadCarrier> carriers, ToolBeans tools) {
    return new Agents(model, carriers, tools);
  }

  @Bean
  static BeanPostProcessor tenonAgentProtector(ObjectProvider<Agents> agents) {
    return new BeanPostProcessor() {
      @Override
      public Object postProcessAfterInitialization(Object bean, String name) {
        return bean instanceof Agent agent ? agents.getObject().protect(agent) : bean;
      }
    };
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(SpringAiModels.class)
  @Conditional(NoModelProperty.class)
  static class SpringAi {
    @Bean
    @ConditionalOnSingleCandidate(org.springframework.ai.chat.model.ChatModel.class)
    @ConditionalOnMissingBean
    ChatModel tenonSpringAiModel(
        org.springframework.ai.chat.model.ChatModel model, TenonProperties properties) {
      return ConfiguredModel.priced(SpringAiModels.of(model), properties);
    }
  }

  static class NoModelProperty implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return !context.getEnvironment().containsProperty("tenon.model");
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(SecurityContextHolder.class)
  static class Security {
    @Bean
    ThreadCarrier tenonSecurityCarrier(ObjectProvider<SecurityContextHolderStrategy> holder) {
      return new SecurityCarrier(
          holder.getIfUnique(SecurityContextHolder::getContextHolderStrategy));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(MDC.class)
  static class Logging {
    @Bean
    ThreadCarrier tenonMdcCarrier() {
      return new MdcCarrier();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass({GenAiTracer.class, OpenTelemetry.class})
  static class Tracing {
    @Bean
    @ConditionalOnBean(OpenTelemetry.class)
    @ConditionalOnMissingBean
    Tracer tenonTracer(OpenTelemetry openTelemetry, TenonProperties properties) {
      GenAiTracer tracer = GenAiTracer.of(openTelemetry);
      return properties.traceContent() ? tracer.withContent() : tracer;
    }
  }
}
