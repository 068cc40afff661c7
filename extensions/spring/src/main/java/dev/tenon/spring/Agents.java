package dev.tenon.spring;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentBuilder;
import dev.tenon.agent.Hooks;
import dev.tenon.agent.ThreadCarrier;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.ModelNames;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.Toolset;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;

/**
 * The bean that starts agents on the application's model and finds its tools.
 *
 * <pre>{@code
 * Agent assistant = agents.react().tools(agents.tools()).build();
 * }</pre>
 *
 * <p>These builders, these toolsets and every bean of type {@link Agent} are protected: they use
 * all {@link ThreadCarrier} beans, which take the security context, the MDC and the trace to tool
 * threads, and they keep the text of database exceptions from the model.
 */
public final class Agents {
  private static final DatabaseErrors DATABASE_ERRORS = new DatabaseErrors();

  private final ObjectProvider<ChatModel> model;
  private final ObjectProvider<ThreadCarrier> carriers;
  private final ToolBeans toolBeans;

  Agents(
      ObjectProvider<ChatModel> model,
      ObjectProvider<ThreadCarrier> carriers,
      ToolBeans toolBeans) {
    this.model = model;
    this.carriers = carriers;
    this.toolBeans = toolBeans;
  }

  /** Starts a ReAct agent, with no tools yet. */
  public ReActAgent.Builder react() {
    return protect(ReActAgent.builder(model()));
  }

  /** Starts a ReWOO agent, with no tools yet. */
  public ReWooAgent.Builder rewoo() {
    return protect(ReWooAgent.builder(model()));
  }

  /** Starts a router. */
  public RouterAgent.Builder router() {
    return protect(RouterAgent.builder(model()));
  }

  /** Protects another builder, such as one on another model. */
  public <B extends AgentBuilder<B>> B protect(B builder) {
    carriers().forEach(builder::threadCarrier);
    return builder.toolInterceptor(DATABASE_ERRORS);
  }

  /**
   * The tools of all beans. No bean is made until its tool is called, so a bean with tools may
   * itself depend on an agent.
   *
   * @throws IllegalStateException if there are none, or two that are each marked share a name
   */
  public Toolset tools() {
    return protect(toolBeans.ofType(Object.class));
  }

  /** As {@link #tools()}, for the beans of one type, or what its {@code @ToolsOf} takes. */
  public Toolset tools(Class<?> beanType) {
    return protect(toolBeans.ofType(beanType));
  }

  /** As {@link #tools()}, for one bean. */
  public Toolset tools(String beanName) {
    return protect(toolBeans.named(beanName));
  }

  Agent protect(Agent agent) {
    return agent.inside(Hooks.of(List.of(DATABASE_ERRORS), carriers()));
  }

  private Toolset protect(Toolset tools) {
    Toolset result = tools.withInterceptor(DATABASE_ERRORS);
    for (ThreadCarrier carrier : carriers()) {
      result = carrier.attachTo(result);
    }
    return result;
  }

  private List<ThreadCarrier> carriers() {
    return carriers.orderedStream().toList();
  }

  private ChatModel model() {
    return model.getIfAvailable(
        () -> {
          throw new IllegalStateException(
              "There is no model. Set tenon.model, as in tenon.model="
                  + ModelNames.EXAMPLE
                  + ", or declare a bean of "
                  + ChatModel.class.getName()
                  + ".");
        });
  }
}
