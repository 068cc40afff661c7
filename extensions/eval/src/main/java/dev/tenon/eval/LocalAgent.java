package dev.tenon.eval;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hooks;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.agent.spi.NeverApproves;
import dev.tenon.internal.Texts;
import dev.tenon.model.ModelException;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.function.Consumer;

/**
 * Asks an agent in this process. Its runs have no journal, since one would change what is measured:
 * a call that needs approval would pause the run, and a plan's steps could not start early.
 *
 * @param fingerprint that of the agent's workflow, if it has one
 */
record LocalAgent(Agent agent, String fingerprint) implements Answerer {
  @Override
  public Attempt ask(String question, Effects effects) {
    NeverApproves watcher = chain -> watch(chain, effects);
    Outcome outcome = agent.inside(Hooks.of(List.of(watcher), List.of())).run(question);
    Attempt attempt =
        outcome.isAnswered()
            ? Attempt.answered(outcome.text(), Steps.of(outcome))
            : Attempt.failed(outcome.status() + ": " + outcome.reason(), Steps.of(outcome));
    return RouterAgent.branchesOf(agent).isPresent()
        ? attempt.by(Routed.in(outcome, agent))
        : attempt;
  }

  @Override
  public void prepare(Consumer<String> warn) {
    try {
      RouterAgent.prepare(agent);
    } catch (ModelException e) {
      warn.accept("A router cannot use its examples. " + Texts.messageOf(e));
    }
  }

  @Override
  public boolean mayHaveEffects() {
    return !agent.asTool().specs().stream().allMatch(ToolSpec::readOnly);
  }

  /** An idempotent tool counts too, since a new run would give it a new key. */
  private static ToolResult watch(ToolInterceptor.Chain chain, Effects effects) {
    ToolSpec tool = chain.spec();
    // A nested agent's own calls come through here.
    if (tool.readOnly() || tool.tag(Agent.class).isPresent()) {
      return chain.proceed();
    }
    effects.begin(tool.name());
    ToolResult result = chain.proceed();
    if (result.awaitedApproval().isPresent()
        || result.failure().orElse(null) == Failure.BAD_ARGUMENTS) {
      effects.didNotRun(tool.name());
    }
    return result;
  }
}
