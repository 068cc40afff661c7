package dev.tenon.agent.rewoo;

import dev.tenon.agent.Event.Note;
import dev.tenon.agent.Loop;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.run.Evidence;
import dev.tenon.agent.rewoo.run.Plan;
import dev.tenon.agent.rewoo.run.PlanRun;
import dev.tenon.agent.rewoo.run.PlannedAnswer;
import dev.tenon.tool.ToolResult;

/** Plan, run, solve. The planner gives only a plan that has been read and checked. */
record ReWooLoop(Planner planner, Solver solver, OnToolError onToolError, int maxReplans)
    implements Loop {

  @Override
  public String answer(Run run) {
    Evidence evidence = new Evidence(run);
    Planner planner = this.planner.of(run);
    Plan plan = planner.plan(run, evidence);
    for (int replans = 0; ; replans++) {
      run.note(Note.Kind.PLAN, plan.toJson());
      ToolResult failure = new PlanRun(run, plan, evidence, onToolError).toEnd().orElse(null);
      if (failure == null) {
        PlannedAnswer planned = new PlannedAnswer(run, plan, evidence);
        return planned
            .ofLastStep()
            .or(planned::asWritten)
            .orElseGet(() -> solver.solve(run, evidence, planner.form().offersFull()));
      }
      if (onToolError == OnToolError.FAIL || replans == maxReplans) {
        throw run.fail(Status.TOOL_FAILED, failure.text(), failure.cause().orElse(null));
      }
      evidence.endPlan();
      plan = planner.replan(run, evidence, plan);
    }
  }
}
