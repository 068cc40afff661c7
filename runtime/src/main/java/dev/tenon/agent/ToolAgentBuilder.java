package dev.tenon.agent;

import static dev.tenon.internal.Checks.atLeast;
import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Names;
import dev.tenon.internal.Schema;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.RetryableException;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The settings of an agent whose model calls tools. Only Tenon extends this class.
 *
 * @param <B> the concrete builder
 */
public abstract class ToolAgentBuilder<B extends ToolAgentBuilder<B>> extends AgentBuilder<B> {
  private final Set<String> polling = new HashSet<>();
  private Toolset tools = Toolset.join();
  private Handoffs handoffs = Handoffs.NONE;
  private int toolAttempts = 1;
  private int maxResultChars = 20_000;
  private int shownTools = Integer.MAX_VALUE;

  /** Starts with a model, and the name to have until one is set. */
  protected ToolAgentBuilder(ChatModel model, String name) {
    super(requireNonNull(model, "model"), name);
  }

  /**
   * Adds tools. Use {@link Agent#asTool} for an agent.
   *
   * @throws IllegalArgumentException if two tools share a name
   */
  public final B tools(Toolset... toolsets) {
    tools = Toolset.join(tools, Toolset.join(toolsets));
    return self();
  }

  /**
   * Adds agents that this one may pass the conversation to. The one that gets it answers this turn
   * and the later ones, until it hands on. The model chooses by their names and descriptions.
   */
  public final B handoffs(Agent... agents) {
    for (Agent agent : agents) {
      handoff(agent.name(), () -> agent);
    }
    return self();
  }

  /**
   * As {@link #handoffs}, for an agent that is built after this one, as one in a circle is.
   *
   * @param agent gives null or throws until the agent is built, and from then on that agent
   */
  public final B handoff(String name, Supplier<@Nullable Agent> agent) {
    handoffs = handoffs.plus(requireNonNull(name), requireNonNull(agent));
    return self();
  }

  /**
   * Sets how often in all a failed call is tried, where that is safe: for a {@code readOnly} or
   * {@code idempotent} tool, and after a {@link RetryableException}. The default is 1.
   */
  public final B toolAttempts(int attempts) {
    toolAttempts = atLeast(1, attempts, "toolAttempts");
    return self();
  }

  /**
   * Limits what one result adds to a prompt, in characters. The default is 20,000. The model is
   * offered a tool that reads the rest.
   */
  public final B maxResultChars(int chars) {
    maxResultChars = atLeast(1, chars, "maxResultChars");
    return self();
  }

  /** Lets these tools be called again and again with the same result, as polling needs. */
  public final B allowRepeats(String... toolNames) {
    polling.addAll(List.of(toolNames));
    return self();
  }

  /**
   * Shows the model only this many tools, those that best match the input. It reaches the others
   * through two more, {@code find_tools} and {@code call_tool}.
   */
  public final B toolSearch(int shown) {
    shownTools = atLeast(0, shown, "toolSearch");
    return self();
  }

  @Override
  final AgentTools ownTools() {
    for (String name : polling) {
      if (tools.spec(name).isEmpty()) {
        List<String> names = tools.specs().stream().map(ToolSpec::name).toList();
        throw new IllegalArgumentException("allowRepeats: " + Names.unknown("tool", name, names));
      }
    }
    tools.specs().forEach(ToolAgentBuilder::requireFreedParameters);
    return new AgentTools(
        tools, toolAttempts, maxResultChars, Set.copyOf(polling), shownTools, handoffs);
  }

  private static void requireFreedParameters(ToolSpec tool) {
    for (String name : tool.acceptsUntrusted()) {
      List<String> names = Schema.parse(tool.inputSchema()).propertyNames();
      if (!names.contains(name)) {
        throw new IllegalArgumentException(
            "acceptsUntrusted of " + tool.name() + ": " + Names.unknown("parameter", name, names));
      }
    }
  }
}
