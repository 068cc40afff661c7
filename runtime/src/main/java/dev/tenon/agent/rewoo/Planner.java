package dev.tenon.agent.rewoo;

import dev.tenon.agent.Event.Note;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.agent.internal.prompt.RequestEditor;
import dev.tenon.agent.rewoo.check.PlanChecker;
import dev.tenon.agent.rewoo.read.PlanParser;
import dev.tenon.agent.rewoo.read.Proposal;
import dev.tenon.agent.rewoo.run.Evidence;
import dev.tenon.agent.rewoo.run.Flows;
import dev.tenon.agent.rewoo.run.HeadStart;
import dev.tenon.agent.rewoo.run.Plan;
import dev.tenon.agent.rewoo.run.Report;
import dev.tenon.agent.rewoo.run.StartedCalls;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Map;

/** Has the model write a plan, reads and checks it, and sends it back until it has no fault. */
record Planner(
    PromptTemplate prompt,
    String instructions,
    PlanForm form,
    ToolFormatter toolFormatter,
    boolean constrained,
    boolean startEarly,
    RequestEditor editor) {

  static final String PROMPT =
      """
      Plan the tool calls that the user's request needs. These are the tools:
      {tools}

      Reply with one JSON object. Each step is one call, about one thing. You will not see the results: \
      someone else will read them, compare them and answer, so plan no step for that. An example, with other tools:
      {"steps": [{"id": "E1", "plan": "The lamp's price", "tool": "price", "input": {"product": "lamp"}}, \
      {"id": "E2", "plan": "The kettle's price", "tool": "price", "input": {"product": "kettle"}}]}

      - The tool is one of {tool_names}.
      - To use an earlier result in an input, write "#E1", alone or inside a longer text. \
      Only a result that is an object or an array has parts, such as "#E1.items[0].price".
      - Steps run at the same time unless one refers to another. To make one wait without using a result, \
      give it "after": ["E1"].
      - If no tool is needed, reply {"steps": []}.""";

  /** The planner for one run. A run that release 0.1.0 began keeps the form that it had. */
  Planner of(Run run) {
    PlanForm kept = run.adopts("programs") ? form : PlanForm.FIRST;
    return new Planner(prompt, instructions, kept, toolFormatter, constrained, startEarly, editor);
  }

  Plan plan(Run run, Evidence evidence) {
    return ask(run, editor.plan(request(run, evidence), run, /* isFirst= */ true), evidence);
  }

  Plan replan(Run run, Evidence evidence, Plan failed) {
    String setback =
        "A step failed. This is how far the work got:\n\n"
            + new Report(evidence).forPlanner()
            + "\n\nWrite a plan for what is left to do. It may refer to the results above, and"
            + " should not repeat their steps. Number its steps from E"
            + evidence.nextNumber()
            + ".";
    ChatRequest request = editor.plan(request(run, evidence), run, /* isFirst= */ false);
    return ask(run, request.followedBy(Prompts.correction(failed.toReply(), setback)), evidence);
  }

  private ChatRequest request(Run run, Evidence evidence) {
    List<ToolSpec> tools = run.tools();
    String rendered =
        prompt.render(
            Map.of(
                "tools", toolFormatter.format(tools),
                "tool_names", ToolFormatter.names(tools),
                "expressions", form.lesson(run)));
    String system = Texts.paragraphs(rendered, run.instructions(), instructions);
    return ChatRequest.of(Prompts.opening(system, evidence.historyForPlanner(), run.input()))
        .withReplySchemas(constrained ? new PlanSchemas(form).of(tools) : List.of());
  }

  private Plan ask(Run run, ChatRequest first, Evidence evidence) {
    StartedCalls started = evidence.finishedCalls();
    ChatRequest request = first;
    for (int attempt = 1; ; attempt++) {
      // After a first try, a step might be one that has already been started.
      boolean early = startEarly && started.isEmpty();
      Step<ChatReply> planning =
          early ? HeadStart.ask(run, request, started) : run.startAsk("plan", request);
      String reply = run.await(planning).text();
      boolean firstRules = !evidence.isEmpty() && !run.adopts(planning, "fresh-evidence");

      Proposal read = form.taken(PlanParser.parse(reply, run, form.readsFull()));
      Proposal checked =
          PlanChecker.check(
              firstRules ? read : evidence.respelt(read),
              run,
              evidence.finishedSteps(),
              evidence.nextNumber(),
              form.readsFull());
      if (checked.faults().isEmpty()) {

        Flows flows = new Flows(run, checked.steps(), evidence);
        return new Plan(planning, checked.steps(), checked.answer(), flows, started, firstRules);
      }
      String faults = checked.describeFaults();
      if (attempt >= run.replyAttempts()) {
        throw run.fail(Status.UNUSABLE_REPLY, faults);
      }
      run.note(Note.Kind.CORRECTION, faults);
      request =
          request.followedBy(Prompts.correction(reply, faults + "\nWrite the whole plan again."));
    }
  }
}
