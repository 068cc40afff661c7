package dev.tenon.workflow;

import dev.tenon.agent.OnToolError;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Names;
import dev.tenon.workflow.internal.config.Section;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The {@code rewoo_agent} type. */
final class ReWooAgents {
  private static final List<String> SOLVER_VARIABLES = List.of("plan", "task");
  private static final List<String> POLICIES = List.of("fail", "pass_on", "replan");
  private static final int MOST_CALLS = 1000;
  private static final int MOST_REPLIES = 25;

  private ReWooAgents() {}

  static Optional<Part> rewoo(Declaration function) {
    Section options = function.options();
    ReWooAgent.Builder agent = ReWooAgent.builder(function.model());
    List<Part> parts = HandoffOptions.toolsOf(function);
    agent.tools(ToolOptions.toolsOf(parts)).toolAttempts(ToolOptions.attempts(options, parts, 3));
    if (!ToolOptions.showsSchemas(options)) {
      agent.toolFormatter(ToolFormatter.brief());
    }
    if (options.flag("start_early").orElse(false)) {
      agent.startEarly();
    }
    // A prompt of the file's own teaches its own form of plan, which the schema would forbid.
    function.prompt(
        "planner_prompt",
        ToolOptions.PROMPT_VARIABLES,
        List.of("expressions"),
        prompt -> agent.plannerPrompt(prompt).unconstrained());
    Optional<PromptTemplate> plain =
        options
            .text("solver_prompt")
            .map(PromptTemplate::of)
            .filter(prompt -> prompt.variables().isEmpty());
    if (plain.isPresent()) {
      options.warn(
          "solver_prompt",
          "has neither {plan} nor {task}, so it is sent before a message that holds both.");
      agent.solverInstructions(plain.get().render(Map.of()));
    } else {
      function.prompt("solver_prompt", SOLVER_VARIABLES, List.of(), agent::solverPrompt);
    }
    options
        .text(options.spelling("additional_planner_instructions", "additional_instructions"))
        .ifPresent(agent::plannerInstructions);
    options.text("additional_solver_instructions").ifPresent(agent::solverInstructions);
    agent.onToolError(onToolError(options));
    ToolOptions.allowRepeats(function, agent, parts);
    // A file cannot raise the limit, so a loop may extract as often as it may call.
    Cost eachItem = Cost.dearestOf(parts).plus(new Cost(1, 0));
    Cost cost = Cost.ofReplies(MOST_REPLIES).plus(eachItem.times(MOST_CALLS));
    Cost room = HandoffOptions.apply(function, agent);
    return function.agent(agent, "ReWOO Agent Workflow", parts, cost.plus(room));
  }

  private static OnToolError onToolError(Section options) {
    Optional<Boolean> raises = options.flag("raise_tool_call_error");
    String policy = options.text("on_tool_error").orElse(null);
    if (policy == null) {
      return raises.orElse(true) ? OnToolError.FAIL : OnToolError.PASS_ON;
    }
    if (raises.isPresent()) {
      options.warn("raise_tool_call_error", "ignored, since on_tool_error is set.");
    }
    Optional<String> known = Names.match(policy, POLICIES);
    if (known.isEmpty()) {
      options.error("on_tool_error", Names.unknown("policy", policy, POLICIES));
    }
    return OnToolError.valueOf(known.orElse("fail").toUpperCase(Locale.ROOT));
  }
}
