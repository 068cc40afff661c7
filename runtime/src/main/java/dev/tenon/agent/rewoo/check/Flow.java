package dev.tenon.agent.rewoo.check;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.agent.rewoo.read.Reach;
import dev.tenon.internal.Sources;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Influence.Kind;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/**
 * How untrusted text passes through one step. Checking and running both go by it.
 *
 * @param influences what the text reaches, freed parameters included
 * @param result the mark of the step's value and of its error
 */
public record Flow(List<Influence> influences, Approval approval, Mark result) {
  /** The flow of any step in a run that trusts all results. */
  public static final Flow NONE = new Flow(List.of(), Approval.NONE, Mark.NONE);

  /** What a person must agree to. */
  public enum Approval {
    NONE,
    /** The step's call. */
    CALL,
    /** The step is an agent. It gets the mark, and holds its own calls with their arguments. */
    INSIDE
  }

  /** The step's flow, given the marks of the steps that it uses. */
  public static Flow of(PlanStep step, Run run, Function<String, Mark> markOf) {
    if (run.tracking().isEmpty()) {
      return NONE;
    }
    Function<Collection<String>, Mark> joined =
        ids -> ids.stream().map(markOf).reduce(Mark.NONE, Mark::and);
    Reach reach = step.reach();
    List<Influence> influences = new ArrayList<>();
    reach
        .arguments()
        .forEach((name, ids) -> joined.apply(ids).on(Kind.ARGUMENT, name).forEach(influences::add));
    joined.apply(reach.when()).on(Kind.CONDITION, "").forEach(influences::add);
    joined.apply(reach.forEach()).on(Kind.ITEMS, "").forEach(influences::add);

    Mark given = joined.apply(step.references());
    ToolSpec tool = step.toolIn(run).orElse(null);
    return tool == null
        ? new Flow(influences, Approval.NONE, given)
        : new Flow(
            influences,
            approval(tool, influences, given),
            given.and(Mark.of(tool.name(), step.id(), sourcesOf(tool))));
  }

  private static Approval approval(ToolSpec tool, List<Influence> influences, Mark given) {
    boolean steered =
        influences.stream()
            .anyMatch(
                one ->
                    one.kind() != Kind.ARGUMENT
                        || !tool.acceptsUntrusted().contains(one.parameter()));
    boolean wayOut = tool.untrusted() && given.joinsResultsFor(tool.name());
    if (!steered || (tool.readOnly() && !wayOut)) {
      return Approval.NONE;
    }
    boolean guardsItself =
        !tool.readOnly()
            && tool.tag(Agent.class).filter(agent -> !agent.hooks().trustsAllResults()).isPresent();
    return guardsItself ? Approval.INSIDE : Approval.CALL;
  }

  private static List<String> sourcesOf(ToolSpec tool) {
    return Sources.union(
        tool.untrusted() ? List.of(tool.name()) : List.of(),
        tool.tag(Agent.class).map(agent -> agent.spec().untrustedSources()).orElse(List.of()));
  }
}
