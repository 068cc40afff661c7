package dev.tenon.agent.internal.prompt;

import dev.tenon.agent.Run;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * For the very smallest models, which follow examples but no instructions. Each loop's request gets
 * a short prompt, worked examples, and a schema that makes the model quote before it decides.
 */
final class Guidance implements RequestEditor {
  private static final String ONE_SENTENCE =
      "Answer the question from the evidence, in one sentence.";

  @Override
  public Optional<String> prompt(Purpose purpose) {
    return Optional.of(
        switch (purpose) {
          case STEP -> "Do each task with its own tools, one call at a time.";
          case PLAN ->
              """
              Plan the tool calls that the request needs.
              {tools}
              The first requests are examples. For the last, use only {tool_names}.""";
          case SOLVE -> "Evidence:\n{plan}\n\nQuestion: {task}";
          case ROUTE -> "Choose the branch that best fits the request.";
        });
  }

  @Override
  public Optional<ToolFormatter> toolFormatter() {
    return Optional.of(ToolFormatter.signatures());
  }

  @Override
  public Turns turns(Run run, ToolFormatter formatter) {
    return new StepGuide(run.input(), run.tools(), formatter);
  }

  @Override
  public ChatRequest plan(ChatRequest request, Run run, boolean isFirst) {
    return run.tools().isEmpty() ? request : PlanGuide.edit(request, run.input(), isFirst);
  }

  @Override
  public String evidence(Supplier<String> steps, Supplier<String> results) {
    return results.get();
  }

  @Override
  public ChatRequest solve(ChatRequest request, Run run) {
    return run.answerForm().isEmpty() ? Edits.instructFirst(request, ONE_SENTENCE) : request;
  }

  @Override
  public ChatRequest route(ChatRequest request, List<ToolSpec> branches, String listed) {
    return RouteGuide.edit(request, branches, listed);
  }
}
