package dev.tenon.workflow;

import dev.tenon.agent.OnToolError;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Section;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The types of agent that are a ReAct loop. */
final class ReActAgents {
  private static final int LIMIT = 15;
  private static final int REPLY_ATTEMPTS = 3;
  private static final int MOST_CALLS_IN_A_TURN = 64;

  private ReActAgents() {}

  static Optional<Part> react(Declaration function) {
    Section options = function.options();
    ChatModel model = function.model();
    List<Part> parts = HandoffOptions.toolsOf(function);
    ReActAgent.Builder agent = ReActAgent.builder(model).tools(ToolOptions.toolsOf(parts));
    agent.toolAttempts(ToolOptions.attempts(options, parts, 1));
    ToolOptions.allowRepeats(function, agent, parts);
    boolean callsNatively = chooseDialect(agent, model, options);
    function.prompt(
        "system_prompt",
        callsNatively ? List.of() : ToolOptions.PROMPT_VARIABLES,
        callsNatively ? ToolOptions.PROMPT_VARIABLES : List.of(),
        agent::systemPrompt);
    options.text("additional_instructions").ifPresent(agent::instructions);
    if (!ToolOptions.showsSchemas(options)) {
      agent.toolFormatter(ToolFormatter.brief());
    }
    if (!options.flag("pass_tool_call_errors_to_agent").orElse(true)) {
      agent.onToolError(OnToolError.FAIL);
    }
    options.unsupportedIf("raise_on_parsing_failure", false, ToolOptions.NEVER_AN_ANSWER);
    options.unsupportedIf("normalize_tool_input_quotes", false, "Single quotes are always read.");
    boolean retries =
        options
            .flag(options.spelling("retry_agent_response_parsing_errors", "retry_parsing_errors"))
            .orElse(true);
    int asked =
        options
            .integer(options.spelling("parse_agent_response_max_retries", "max_retries"), 0)
            .orElse(REPLY_ATTEMPTS);
    int attempts = retries ? Math.max(1, asked) : 1;
    int calls =
        options.integer(options.spelling("max_tool_calls", "max_iterations"), 0).orElse(LIMIT);
    Cost cost = Cost.ofReplies(calls + 1L).times(attempts).plus(Cost.dearestOf(parts).times(calls));
    Cost room = HandoffOptions.apply(function, agent);
    return function.agent(
        agent.replyAttempts(attempts), "ReAct Agent Workflow", parts, cost.plus(room));
  }

  static Optional<Part> toolCalling(Declaration function) {
    Section options = function.options();
    List<Part> parts = HandoffOptions.toolsOf(function);
    Set<String> direct = ToolOptions.ownNamed(function, "return_direct", parts);
    Toolset tools =
        ToolOptions.toolsOf(parts)
            .mapSpecs(
                spec ->
                    direct.contains(spec.name())
                        ? spec.toBuilder().returnDirect(true).build()
                        : spec);
    ChatModel model = function.model();
    ReActAgent.Builder agent = ReActAgent.builder(model).tools(tools);
    // This prompt is not a template. A model without native calls still needs to be taught the
    // steps.
    options
        .text("system_prompt")
        .ifPresent(
            prompt -> {
              if (model.supports(ChatModel.Feature.TOOL_CALLS)) {
                agent.systemPrompt(prompt.replace("{", "{{").replace("}", "}}"));
              } else {
                agent.instructions(prompt);
              }
            });
    options.text("additional_instructions").ifPresent(agent::instructions);
    options
        .whole("max_empty_response_retries", 0, 1000)
        .ifPresent(retries -> agent.replyAttempts(retries.intValue() + 1));
    options.unsupported("truncation_retry", "The model is asked once more, for a shorter reply.");
    return byTurns(function, agent, parts, "Tool Calling Agent Workflow");
  }

  static Optional<Part> responsesApi(Declaration function) {
    Section options = function.options();
    List<Part> parts = function.assembly().resolve(options.references("nat_tools"));
    ChatModel model = function.assembly().llms().forResponses(options);
    ReActAgent.Builder agent = ReActAgent.builder(model).tools(ToolOptions.toolsOf(parts));
    return byTurns(function, agent, parts, "Responses API Agent Workflow");
  }

  /** For the types whose limit counts the model's turns, each of which may hold several calls. */
  private static Optional<Part> byTurns(
      Declaration function, ReActAgent.Builder agent, List<Part> parts, String description) {
    Section options = function.options();
    if (!options.flag("handle_tool_errors").orElse(true)) {
      agent.onToolError(OnToolError.FAIL);
    }
    ToolOptions.allowRepeats(function, agent, parts);
    int turns = options.integer("max_iterations", 1).orElse(LIMIT);
    Cost each = Cost.dearestOf(parts);
    Cost turn =
        new Cost(1, 0).plus(new Cost(each.steps(), each.times(MOST_CALLS_IN_A_TURN).calls()));
    Cost cost = turn.times(turns).plus(new Cost(1, 0)).plus(HandoffOptions.apply(function, agent));
    return function.agent(agent, description, parts, cost);
  }

  /** Sets the dialect, and says whether it is that of native calls. */
  private static boolean chooseDialect(ReActAgent.Builder agent, ChatModel model, Section options) {
    boolean able = model.supports(ChatModel.Feature.TOOL_CALLS);
    boolean ownPrompt = options.has("system_prompt");
    // Text is the format's default. A file that names no model leaves the choice to the one at
    // hand.
    Optional<Boolean> asked = options.flag("use_native_tool_calling");
    boolean wanted = asked.orElse(!options.has("llm_name") && !ownPrompt);
    if (asked.orElse(false) && !able) {
      options.warn(
          "use_native_tool_calling", "ignored, since " + model.name() + " makes no native calls.");
    }
    if (able ? !wanted : ownPrompt) {
      agent.dialect(Dialect.text());
    }
    return wanted && able;
  }
}
