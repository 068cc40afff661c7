package dev.tenon.agent.rewoo;

import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Map;

/** What a ReWOO agent says to its planner and its solver. */
record ReWooPrompts(
    PromptTemplate planner,
    PromptTemplate solver,
    String plannerInstructions,
    String solverInstructions,
    ToolFormatter toolFormatter,
    boolean constrained,
    boolean guided) {

  static final String PLANNER =
      """
      Plan the tool calls that the user's request needs. You will not see their results: \
      someone else will answer from them. These are the tools:
      {tools}

      Reply with one JSON object:
      {"steps": [{"id": "E1", "plan": "what the step is for", "tool": "a tool's name", "input": {"parameter": "value"}}]}

      - The tool is one of {tool_names}. The ids are E1, E2, and so on.
      - To use an earlier result in an input, write "#E1", or a part of it, such as "#E1.items[0].price". \
      A reference may also stand inside a longer text.
      - Steps run at the same time unless one refers to another. To make one wait without using a result, \
      give it "after": ["E1"].
      - If no tool is needed, reply {"steps": []}.""";

  static final String SOLVER =
      """
      These steps were taken for the request below:

      {plan}

      Answer the request from this evidence, without describing the steps. If the evidence is not enough, say so.

      Request: {task}""";

  static final String GUIDED_PLANNER =
      """
      Plan the tool calls that the request needs.
      {tools}
      The first requests are examples. For the last, use only {tool_names}.""";

  static final String GUIDED_SOLVER =
      """
      Evidence:
      {plan}

      Question: {task}""";

  static final String GUIDED_SOLVER_INSTRUCTIONS =
      "Answer the question from the evidence, in one sentence.";

  ChatRequest plan(Run run, boolean isFirst) {
    List<ToolSpec> tools = run.tools();
    String prompt =
        planner.render(
            Map.of("tools", toolFormatter.format(tools), "tool_names", ToolFormatter.names(tools)));
    String system = Texts.paragraphs(prompt, run.instructions(), plannerInstructions);
    ChatRequest request =
        ChatRequest.of(Prompts.opening(system, Prompts.withoutCalls(run.history()), run.input()))
            .withReplySchemas(constrained ? PlanSchemas.of(tools) : List.of());
    return guided && !tools.isEmpty()
        ? PlanGuide.guide(request, run.input(), tools, isFirst)
        : request;
  }

  ChatRequest solve(Run run, Evidence evidence) {
    String found = guided ? String.join("\n", evidence.results()) : evidence.report();
    String steps =
        evidence.isEmpty()
            ? "(None: the request needs no tool, so answer from what you know.)"
            : found;
    String system =
        Texts.paragraphs(
            guided && run.answerForm().isEmpty() ? GUIDED_SOLVER_INSTRUCTIONS : "",
            run.instructions(),
            run.answerForm(),
            solverInstructions);
    String user = solver.render(Map.of("plan", steps, "task", run.input()));
    return ChatRequest.of(Prompts.opening(system, Prompts.withoutCalls(run.history()), user));
  }

  static String faults(List<String> faults) {
    int shown = Math.min(faults.size(), 20);
    return "The plan cannot run:\n- "
        + String.join("\n- ", faults.subList(0, shown))
        + (faults.size() > shown ? "\n- and " + (faults.size() - shown) + " more" : "");
  }

  static String replan(Evidence evidence) {
    return "A step failed. This is how far the work got:\n\n"
        + evidence.report()
        + "\n\nWrite a plan for what is left to do. It may refer to the results above, and should not repeat"
        + " their steps. Number its steps from E"
        + evidence.nextNumber()
        + ".";
  }
}
