package dev.tenon.workflow;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentBuilder;
import dev.tenon.agent.AnswerFilter;
import dev.tenon.agent.Event;
import dev.tenon.agent.Loop;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.Task;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.internal.Texts;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Section;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types that ask a model once. */
final class ModelFunctions {
  private static final Cost ONE_REPLY = Cost.ofReplies(1);
  private static final String CHAT = "You are a helpful assistant. Answer clearly and accurately.";
  private static final String CODE =
      "Write %s code that does what the user asks. Reply with the code and a short explanation.";
  private static final String REASONING =
      """
      Another agent is about to work on the request below. Write it a short, numbered plan, and do not answer the request yourself.

      The agent: {augmented_function_desc}

      Its tools:
      {tools}

      The request: {input_text}""";
  private static final String INSTRUCTION =
      """
      {input_text}

      Work by this plan:
      {reasoning_output}""";

  private ModelFunctions() {}

  static Optional<Part> chat(Declaration function) {
    String prompt = function.options().text("system_prompt").orElse(CHAT);
    Loop loop =
        run -> {
          boolean callerHasOwn =
              run.history().stream().anyMatch(message -> message.role() == Message.Role.SYSTEM);
          return answer(run, callerHasOwn ? "" : prompt);
        };
    return function.agent(
        new Builder(function.model(), loop, List.of()),
        "Answers with a language model, and no tools.",
        List.of(),
        ONE_REPLY);
  }

  static Optional<Part> code(Declaration function) {
    String language = function.options().text("programming_language").orElse("Python");
    Builder builder =
        new Builder(function.model(), run -> answer(run, CODE.formatted(language)), List.of());
    return function
        .agent(builder, "Writes " + language + " code.", List.of(), ONE_REPLY)
        .map(
            part -> {
              Agent agent = requireNonNull(part.agent());
              Toolset tool =
                  Stages.textTool(
                      part.spec().toBuilder(),
                      "query",
                      "What the code is to do",
                      (query, context) ->
                          ToolResult.ofText(agent.run(Task.of(query).withContext(context)).text()));
              return new Part(tool, agent, part.uses(), part.cost());
            });
  }

  static Optional<Part> reasoning(Declaration function) {
    Section options = function.options();
    ChatModel model = function.model();
    options.require("augmented_fn");
    List<Part> parts =
        function.assembly().resolve(options.reference("augmented_fn").stream().toList());
    if (parts.size() > 1) {
      options.error("augmented_fn", "must be one function, not a group.");
    }
    PromptTemplate reasoning =
        template(
            function,
            "reasoning_prompt_template",
            REASONING,
            List.of("input_text"),
            List.of("augmented_function_desc", "tools"));
    PromptTemplate instruction =
        template(
            function,
            "instruction_prompt_template",
            INSTRUCTION,
            List.of("input_text", "reasoning_output"),
            List.of());
    List<Agent> augmented = parts.stream().map(Stages::asAgent).toList();
    Loop loop =
        run -> {
          Agent agent = augmented.get(0);
          String tools = ToolFormatter.brief().format(parts.get(0).uses());
          String question =
              reasoning.render(
                  Map.of(
                      "input_text",
                      run.input(),
                      "augmented_function_desc",
                      agent.description(),
                      "tools",
                      tools));
          String plan =
              textOf(run, run.await(run.startAsk("reasoning", request(run, "", question))));
          run.note(Event.Note.Kind.THOUGHT, plan);
          return run.handOver(
              agent,
              instruction.render(Map.of("input_text", run.input(), "reasoning_output", plan)));
        };
    return function.agent(
        new Builder(model, loop, augmented),
        "Reasoning Agent",
        parts,
        ONE_REPLY.plus(Cost.sumOf(parts)));
  }

  private static PromptTemplate template(
      Declaration function,
      String key,
      String byDefault,
      List<String> required,
      List<String> optional) {
    PromptTemplate template = PromptTemplate.of(function.options().text(key).orElse(byDefault));
    function.options().attempt(key, () -> template.checked("prompt", required, optional));
    return template;
  }

  private static String answer(Run run, String system) {
    ChatRequest request = request(run, Texts.paragraphs(system, run.answerForm()), run.input());
    return textOf(run, run.askForAnswer("model", request, AnswerFilter.wholeReply()));
  }

  private static ChatRequest request(Run run, String system, String user) {
    return ChatRequest.of(Prompts.opening(system, Prompts.withoutCalls(run.history()), user));
  }

  private static String textOf(Run run, ChatReply reply) {
    String text = ThinkBlocks.strip(reply.text());
    if (text.isEmpty()) {
      throw run.fail(Outcome.Status.UNUSABLE_REPLY, "The model's reply is empty.");
    }
    return text;
  }

  /**
   * Unlike {@link Agent#builder}, it knows that the loop has no effects but those of its members.
   */
  private static final class Builder extends AgentBuilder<Builder> {
    private final Loop loop;
    private final List<Agent> members;

    Builder(ChatModel model, Loop loop, List<Agent> members) {
      super(model, "agent");
      this.loop = loop;
      this.members = members;
    }

    @Override
    public Agent build() {
      return assemble(loop, members, List.of());
    }
  }
}
