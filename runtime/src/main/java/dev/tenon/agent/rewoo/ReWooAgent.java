package dev.tenon.agent.rewoo;

import static dev.tenon.internal.Checks.atLeast;
import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.ToolAgentBuilder;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.agent.internal.prompt.RequestEditor;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatModel;
import java.util.List;

/**
 * Builds agents that plan once, run independent steps in parallel, and answer from the evidence.
 */
public final class ReWooAgent {
  private ReWooAgent() {}

  /** Starts an agent on this model. */
  public static Builder builder(ChatModel model) {
    return new Builder(model);
  }

  /** The settings of a ReWOO agent. */
  public static final class Builder extends ToolAgentBuilder<Builder> {
    private final RequestEditor editor;
    private String plannerPrompt;
    private String solverPrompt;
    private String plannerInstructions = "";
    private String solverInstructions = "";
    private ToolFormatter toolFormatter;
    private OnToolError onToolError = OnToolError.FAIL;
    private int maxReplans = 2;
    private boolean constrained = true;
    private boolean startEarly;

    private Builder(ChatModel model) {
      super(model, "rewoo");
      editor = RequestEditor.forModel(model);
      plannerPrompt =
          editor.prompt(RequestEditor.Purpose.PLAN).orElse(Planner.PROMPT + "\n\n{expressions}");
      solverPrompt = defaultSolverPrompt();
      toolFormatter = editor.toolFormatter().orElse(ToolFormatter.withInputsAndResults());
    }

    /**
     * Replaces the planner's system prompt. It needs {@code {tools}} and {@code {tool_names}}. With
     * {@code {expressions}}, the planner is also taught expressions, loops and conditions.
     */
    public Builder plannerPrompt(String template) {
      plannerPrompt = requireNonNull(template);
      return this;
    }

    /** Replaces the message to the solver. It needs {@code {plan}} and {@code {task}}. */
    public Builder solverPrompt(String template) {
      solverPrompt = requireNonNull(template);
      return this;
    }

    /** Adds text for the planner alone. {@link #instructions} go to both. */
    public Builder plannerInstructions(String text) {
      plannerInstructions = Texts.paragraphs(plannerInstructions, text);
      return this;
    }

    /** Adds text for the solver alone. {@link #instructions} go to both. */
    public Builder solverInstructions(String text) {
      solverInstructions = Texts.paragraphs(solverInstructions, text);
      return this;
    }

    /** Sets how tools are described. The default shows the schemas of their inputs and results. */
    public Builder toolFormatter(ToolFormatter formatter) {
      toolFormatter = requireNonNull(formatter);
      return this;
    }

    /** Sets what happens when a tool fails. The default is {@link OnToolError#FAIL}. */
    public Builder onToolError(OnToolError policy) {
      onToolError = requireNonNull(policy);
      return this;
    }

    /** Limits the further plans under {@link OnToolError#REPLAN}. The default is 2. */
    public Builder maxReplans(int plans) {
      maxReplans = atLeast(1, plans, "maxReplans");
      return this;
    }

    /**
     * Sends no schema for the plan, as a prompt that asks for {@code #E1 = Tool[input]} lines
     * needs.
     */
    public Builder unconstrained() {
      constrained = false;
      return this;
    }

    /**
     * Starts {@code readOnly} steps while the planner is still writing. If the plan then fails its
     * check, they will have run for nothing.
     */
    public Builder startEarly() {
      startEarly = true;
      return this;
    }

    @Override
    public Agent build() {
      PromptTemplate planning =
          PromptTemplate.of(plannerPrompt)
              .checked("planner prompt", List.of("tools", "tool_names"), List.of("expressions"));
      PromptTemplate solving =
          PromptTemplate.of(solverPrompt)
              .checked("solver prompt", List.of("plan", "task"), List.of());
      PlanForm form =
          new PlanForm(
              editor.equals(RequestEditor.NONE) && planning.variables().contains("expressions"),
              /* readsFull= */ true,
              solverInstructions.isEmpty() && solverPrompt.equals(defaultSolverPrompt()));
      Planner planner =
          new Planner(
              planning, plannerInstructions, form, toolFormatter, constrained, startEarly, editor);
      Solver solver =
          new Solver(solving, solverInstructions, solverPrompt.equals(Solver.PROMPT), editor);
      return assemble(
          new ReWooLoop(planner, solver, onToolError, maxReplans), List.of(), List.of());
    }

    private String defaultSolverPrompt() {
      return editor.prompt(RequestEditor.Purpose.SOLVE).orElse(Solver.PROMPT);
    }
  }
}
