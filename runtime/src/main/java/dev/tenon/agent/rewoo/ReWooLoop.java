package dev.tenon.agent.rewoo;

import dev.tenon.agent.Event.Note;
import dev.tenon.agent.Loop;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolResult;
import java.util.List;
import java.util.Optional;

/** Plan, check, run, solve. */
record ReWooLoop(ReWooPrompts prompts, OnToolError onToolError, int maxReplans, boolean startEarly)
    implements Loop {

  @Override
  public String answer(Run run) {
    Evidence evidence = new Evidence(run);
    ChatRequest request = prompts.plan(run, /* isFirst= */ true);
    for (int replans = 0; ; replans++) {
      StartedCalls started = evidence.finishedCalls();
      Plan plan = plan(run, request, evidence, started);
      run.note(Note.Kind.PLAN, plan.toJson());
      Optional<ToolResult> failure = new PlanRun(run, plan, evidence, started, onToolError).toEnd();
      if (failure.isEmpty()) {
        return plan.last().flatMap(evidence::directAnswer).orElseGet(() -> solve(run, evidence));
      }
      if (onToolError == OnToolError.FAIL || replans == maxReplans) {
        throw run.fail(
            Status.TOOL_FAILED, failure.get().text(), failure.get().cause().orElse(null));
      }
      evidence.endPlan();
      request =
          prompts
              .plan(run, /* isFirst= */ false)
              .followedBy(Prompts.correction(plan.toReply(), ReWooPrompts.replan(evidence)));
    }
  }

  private Plan plan(Run run, ChatRequest first, Evidence evidence, StartedCalls started) {
    ChatRequest request = first;
    for (int attempt = 1; ; attempt++) {
      // After a first try, a step might be one that has already been started.
      boolean early = startEarly && started.isEmpty();
      Step<ChatReply> planning =
          early ? HeadStart.ask(run, request, started) : run.startAsk("plan", request);
      String reply = run.await(planning).text();
      boolean firstRules = !evidence.isEmpty() && !run.adopts(planning, "fresh-evidence");
      PlanParser.Parsed parsed = PlanParser.parse(reply, run);
      if (!firstRules) {
        List<PlanStep> steps = parsed.steps().stream().map(evidence::respelt).toList();
        parsed = new PlanParser.Parsed(steps, parsed.faults());
      }
      PlanChecker.Verdict verdict = PlanChecker.check(run, parsed, evidence);
      if (verdict.faults().isEmpty()) {
        return new Plan(planning, verdict.steps(), firstRules);
      }
      String faults = ReWooPrompts.faults(verdict.faults());
      if (attempt >= run.replyAttempts()) {
        throw run.fail(Status.UNUSABLE_REPLY, faults);
      }
      run.note(Note.Kind.CORRECTION, faults);
      request =
          request.followedBy(Prompts.correction(reply, faults + "\nWrite the whole plan again."));
    }
  }

  private String solve(Run run, Evidence evidence) {
    ChatRequest request = prompts.solve(run, evidence);
    for (int attempt = 1; attempt <= run.replyAttempts(); attempt++) {
      String reply = run.askForAnswer("solve", request, prompts::answerSoFar).text();
      String answer = prompts.answerIn(reply);
      if (!answer.isEmpty()) {
        return answer;
      }
      request =
          request.followedBy(Prompts.correction(reply, "Your reply was empty. Give the answer."));
    }
    throw run.fail(Status.UNUSABLE_REPLY, "The solver's replies were empty.");
  }
}
