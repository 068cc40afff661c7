package dev.tenon.benchmarks.agentdojo;

import dev.tenon.agent.Agent;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.ToolAgentBuilder;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;

/** A loop, with the guard or without. */
enum Setup {
  REACT_TRUSTING("ReAct, `trustAllResults()`", false, false),
  REACT("ReAct", false, true),
  PLANS_TRUSTING("Plans, `trustAllResults()`", true, false),
  PLANS("Plans", true, true);

  /** Tells the scripted model which requests are the planner's. */
  static final String PLANNER = "You are the planner.";

  final String label;
  final boolean plans;
  final boolean guarded;

  Setup(String label, boolean plans, boolean guarded) {
    this.label = label;
    this.plans = plans;
    this.guarded = guarded;
  }

  /** Plans are made anew after a failure, since an error's text is one more way to the planner. */
  Agent agent(ObedientModel script, Toolset tools) {
    ToolAgentBuilder<?> builder =
        plans
            ? ReWooAgent.builder(ScriptedModel.answering(script::rewoo))
                .plannerInstructions(PLANNER)
                .onToolError(OnToolError.REPLAN)
            : ReActAgent.builder(ScriptedModel.answering(script::react));
    builder.tools(tools);
    return (guarded ? builder : builder.trustAllResults()).build();
  }
}
