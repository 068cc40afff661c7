package dev.tenon.agent.rewoo;

import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.agent.internal.text.Marker;
import dev.tenon.internal.Texts;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a ReWOO agent says to its planner and its solver. */
record ReWooPrompts(
    PromptTemplate planner,
    PromptTemplate solver,
    String plannerInstructions,
    String solverInstructions,
    ToolFormatter toolFormatter,
    boolean solverReasons,
    boolean constrained,
    boolean small,
    boolean guided) {

  static final String PLANNER =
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

  static final String SOLVER =
      """
      These steps were taken for the request below:

      {plan}

      Request: {task}

      Think step by step before you conclude. If the evidence is not enough, say so. \
      End with "Final Answer:" and your answer to the user.""";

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
            .withReplySchemas(constrained ? schemas(tools, isFirst) : List.of());
    return guided && !tools.isEmpty()
        ? PlanGuide.guide(request, run.input(), tools, isFirst)
        : request;
  }

  private List<String> schemas(List<ToolSpec> tools, boolean isFirst) {
    List<String> schemas = new ArrayList<>(PlanSchemas.of(tools));
    if (small && !guided && isFirst && !tools.isEmpty()) {
      schemas.add(0, PlanSchemas.inOrder(tools));
    }
    return schemas;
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

  /** The answer in a solver's reply, after the reasoning that it was asked for. */
  String answerIn(String reply) {
    String text = ThinkBlocks.strip(reply);
    return answerLabel(text).map(label -> label.value(text, text.length())).orElse(text);
  }

  String answerSoFar(String replySoFar) {
    String text = ThinkBlocks.stripSoFar(replySoFar);
    return answerLabel(text).map(label -> label.valueSoFar(text)).orElse(solverReasons ? "" : text);
  }

  private Optional<Marker> answerLabel(String text) {
    return solverReasons ? Marker.finalAnswerIn(text) : Optional.empty();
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
