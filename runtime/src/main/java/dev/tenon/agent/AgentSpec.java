package dev.tenon.agent;

import dev.tenon.model.ChatModel;
import dev.tenon.tool.ToolSpec;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an agent was built from, but for its {@link Hooks}. A release may add to it, so only
 * builders make one.
 *
 * @param identity its name and description, and whether it only reads
 * @param loop its way of working
 * @param model null if its loop asks none
 * @param instructions the text that was added to its prompts
 * @param limits what one run may spend
 * @param tools its own tools
 * @param members the agents that its loop is known to fork
 * @param conversations where its conversations are kept
 * @param maxHistory how many earlier messages a run sees
 * @param replyAttempts how often in all the model may try to write a usable reply
 * @param warnings settings that are allowed but probably not meant
 */
public record AgentSpec(
    ToolSpec identity,
    Loop loop,
    @Nullable ChatModel model,
    String instructions,
    Limits limits,
    AgentTools tools,
    List<Agent> members,
    ConversationStore conversations,
    int maxHistory,
    int replyAttempts,
    List<String> warnings) {

  /**
   * Its members, the agents among its tools, and then all that its hand-offs lead to. Those may
   * lead back to it.
   */
  public List<Agent> nestedAgents() {
    Stream<Agent> asTools =
        tools.all().specs().stream().flatMap(tool -> tool.tag(Agent.class).stream());
    return Stream.of(members.stream(), asTools, tools.handoffs().reachable().stream())
        .flatMap(agents -> agents)
        .toList();
  }

  /** The names of the untrusted tools that it and its nested agents are known to have. */
  public List<String> untrustedSources() {
    Set<String> names = new LinkedHashSet<>();
    for (AgentSpec agent : withNested()) {
      Stream.concat(Stream.of(agent.identity), agent.tools.all().specs().stream())
          .filter(ToolSpec::untrusted)
          .forEach(tool -> names.add(tool.name()));
    }
    return List.copyOf(names);
  }

  /** Why a limit on cost could not count this agent's own model calls. Empty if it could. */
  public Optional<String> lackOfPrices() {
    return Optional.ofNullable(model)
        .flatMap(own -> own.unpriced().stream().findFirst())
        .map(
            name ->
                "The model %s of the agent %s has no prices. Give them with withPrices, or as prices under llms in a workflow file."
                    .formatted(name, identity.name()));
  }

  /** This agent, and then those at any depth below it. */
  List<AgentSpec> withNested() {
    List<AgentSpec> all = new ArrayList<>();
    addWithNested(all, new HashSet<>());
    return all;
  }

  // Many agents may share one, which is visited once.
  private void addWithNested(List<AgentSpec> all, Set<Agent> visited) {
    all.add(this);
    for (Agent nested : nestedAgents()) {
      if (visited.add(nested)) {
        nested.spec().addWithNested(all, visited);
      }
    }
  }

  /**
   * What a run may spend, together with the runs nested in it.
   *
   * @param steps model calls
   * @param toolCalls tool calls
   * @param tokens null where none was set
   * @param cost null where none was set
   * @param time null where none was set
   * @param concurrentCalls tool calls that are under way at once
   */
  public record Limits(
      int steps,
      int toolCalls,
      @Nullable Long tokens,
      @Nullable BigDecimal cost,
      @Nullable Duration time,
      int concurrentCalls) {
    /** A limit on time that has been lifted. */
    public static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

    static final Limits UNSET =
        new Limits(Integer.MAX_VALUE, Integer.MAX_VALUE, null, null, null, Integer.MAX_VALUE);
  }
}
