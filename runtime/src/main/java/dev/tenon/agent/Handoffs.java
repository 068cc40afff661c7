package dev.tenon.agent;

import static dev.tenon.internal.Checks.require;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The agents that one agent may hand its conversation to. Its model has a tool for each. */
public final class Handoffs {
  static final Handoffs NONE = new Handoffs(List.of());

  private static final String TOOL_PREFIX = "transfer_to_";
  private static final String INPUT =
      """
      {"type":"object","properties":{"reason":{"type":"string",\
      "description":"What is left for that agent to do"}},"additionalProperties":false}""";

  private final List<Target> targets;

  private record Target(String name, Supplier<@Nullable Agent> agent) {
    /** A container such as Spring throws while it is making the agent. */
    Stream<Agent> ifBuilt() {
      try {
        return Stream.ofNullable(agent.get());
      } catch (RuntimeException notYet) {
        return Stream.empty(); // If it still throws when a run starts, that ends the run.
      }
    }
  }

  private Handoffs(List<Target> targets) {
    this.targets = targets;
  }

  Handoffs plus(String name, Supplier<@Nullable Agent> agent) {
    return new Handoffs(
        Stream.concat(targets.stream(), Stream.of(new Target(name, agent))).toList());
  }

  /** Whether there are none. */
  public boolean isEmpty() {
    return targets.isEmpty();
  }

  /** The agents' names. */
  public List<String> names() {
    return targets.stream().map(Target::name).toList();
  }

  /** The name of the agent that a tool of this name hands off to. */
  public Optional<String> targetOf(String tool) {
    return names().stream().filter(name -> tool.equals(TOOL_PREFIX + name)).findAny();
  }

  /** The tools for the agents that pass the test. The run acts on a call that has succeeded. */
  public Toolset tools(Predicate<Agent> offered) {
    return Toolset.join(
        agents().stream()
            .filter(offered)
            .map(agent -> toolOf(agent.name(), agent.description()))
            .toArray(Toolset[]::new));
  }

  /**
   * The owner and all the agents that its conversation can come to, by name.
   *
   * @throws IllegalArgumentException if one of them was never built, or two share a name
   */
  public static Map<String, Agent> teamOf(Agent owner) {
    List<Agent> team = reach(List.of(owner));
    for (Agent agent : team) {
      for (Target target : agent.spec().tools().handoffs().targets) {
        Agent given = target.agent().get();
        require(
            given != null && given.name().equals(target.name()),
            "%s may hand off to %s, but the supplier of that agent gives %s"
                .formatted(agent.name(), target.name(), given));
      }
    }
    return byName(team);
  }

  /** The agents that the conversation can come to, as far as they exist by now. */
  List<Agent> reachable() {
    return reach(agents());
  }

  boolean onlyRead() {
    return agents().stream().filter(agent -> agent.spec().identity().readOnly()).count()
        == targets.size();
  }

  /** Refuses what an agent with this name and these tools cannot have. */
  void check(String owner, Toolset tools) {
    List<String> names = new ArrayList<>();
    for (Target target : targets) {
      String name = target.name();
      require(!name.equals(owner), owner + " cannot hand off to an agent of its own name");
      require(!names.contains(name), owner + " has two hand-offs to the name " + name);
      String tool = toolOf(name, "").specs().get(0).name();
      require(
          tools.spec(tool).isEmpty(),
          "The hand-off to " + name + " needs the name " + tool + ", which a tool has");
      names.add(name);
    }
    require(!byName(reachable()).containsKey(owner), sharedName(owner));
  }

  private List<Agent> agents() {
    return targets.stream().flatMap(Target::ifBuilt).toList();
  }

  // By spec, since an agent inside more hooks is still the same agent.
  private static List<Agent> reach(List<Agent> from) {
    List<Agent> found = new ArrayList<>(from);
    for (int i = 0; i < found.size(); i++) {
      for (Agent agent : found.get(i).spec().tools().handoffs().agents()) {
        if (found.stream().noneMatch(known -> known.spec().equals(agent.spec()))) {
          found.add(agent);
        }
      }
    }
    return found;
  }

  private static Map<String, Agent> byName(List<Agent> team) {
    Map<String, Agent> byName = new LinkedHashMap<>();
    team.forEach(one -> require(byName.put(one.name(), one) == null, sharedName(one.name())));
    return byName;
  }

  private static String sharedName(String name) {
    return "Hand-offs lead to two agents named " + name + ". Give each a name of its own";
  }

  private static Toolset toolOf(String name, String description) {
    String does = "Hands the conversation to " + name + ", which then answers the user. ";
    return Toolset.of(
        ToolSpec.builder(TOOL_PREFIX + name)
            .description((does + description).strip())
            .inputSchema(INPUT)
            .readOnly(true)
            .returnDirect(true)
            .build(),
        (arguments, context) -> ToolResult.ofText("Asked to hand off to " + name + "."));
  }
}
