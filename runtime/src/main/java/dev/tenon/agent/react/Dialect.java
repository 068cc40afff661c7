package dev.tenon.agent.react;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.AnswerFilter;
import dev.tenon.agent.PromptTemplate;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.agent.internal.prompt.RequestEditor;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * How a ReAct loop and its model talk: a prompt, a tool formatter, a parser and a step formatter.
 */
public final class Dialect {
  private static final List<String> VARIABLES = List.of("tools", "tool_names");
  private static final PromptTemplate NATIVE_PROMPT = PromptTemplate.of(ReActPrompts.NATIVE);
  private static final Dialect NATIVE = nativeCalls();

  /** Apart, so that an agent with native calls loads none of their parsers. */
  private static final class Written {
    static final Dialect TEXT = text();
    static final Dialect CONSTRAINED_JSON = constrainedJson();
  }

  private boolean callsNatively;
  private RequestEditor editor = RequestEditor.NONE;
  private PromptTemplate prompt;
  private ToolFormatter toolFormatter = ToolFormatter.withInputs();
  private OutputParser parser;
  private StepFormatter stepFormatter;
  private Function<List<ToolSpec>, List<String>> replySchemas = tools -> List.of();

  private Dialect(PromptTemplate prompt, OutputParser parser, StepFormatter stepFormatter) {
    this.prompt = prompt;
    this.parser = parser;
    this.stepFormatter = stepFormatter;
  }

  static Dialect bestFor(ChatModel model) {
    if (model.supports(Feature.TOOL_CALLS)) {
      return NATIVE.fittedTo(model);
    }
    return model.supports(Feature.REPLY_SCHEMAS)
        ? Written.CONSTRAINED_JSON.editedBy(RequestEditor.forModel(model))
        : Written.TEXT;
  }

  /** The provider's own tool calls. All calls of a turn run. */
  public static Dialect nativeCalls() {
    return new Dialect(NATIVE_PROMPT, OutputParser.nativeCalls(), StepFormatter.nativeCalls())
        .with(dialect -> dialect.callsNatively = true);
  }

  /** Native calls, with an observation, a thought and a status in JSON at each step. */
  public static Dialect status() {
    return nativeCalls()
        .withSystemPrompt(ReActPrompts.STATUS)
        .withParser(OutputParser.status())
        .with(dialect -> dialect.replySchemas = tools -> List.of(StatusParser.SCHEMA));
  }

  /** {@code Thought}, {@code Action}, {@code Action Input} and {@code Final Answer} lines. */
  public static Dialect text() {
    return new Dialect(
        PromptTemplate.of(ReActPrompts.TEXT), OutputParser.text(), StepFormatter.text());
  }

  /** An object with {@code Action} and {@code ActionInput}, or with {@code FinalAnswer}. */
  public static Dialect json() {
    return new Dialect(
        PromptTemplate.of(ReActPrompts.JSON), OutputParser.json(), StepFormatter.text());
  }

  /** As {@link #json}, under a schema that allows only the tools' names and their inputs. */
  public static Dialect constrainedJson() {
    return json().with(dialect -> dialect.replySchemas = StepSchemas::of);
  }

  /** {@code <tool>} and {@code <tool_input>}, or {@code <final_answer>}. */
  public static Dialect xml() {
    return new Dialect(PromptTemplate.of(ReActPrompts.XML), OutputParser.xml(), StepFormatter.xml())
        .withToolFormatter(ToolFormatter.xml());
  }

  /**
   * This dialect with another system prompt.
   *
   * @throws IllegalArgumentException if it lacks {@code {tools}} or {@code {tool_names}}, which
   *     only the native dialects can do without, or has any other variable
   */
  public Dialect withSystemPrompt(String template) {
    PromptTemplate checked =
        PromptTemplate.of(template)
            .checked(
                "system prompt",
                callsNatively ? List.of() : VARIABLES,
                callsNatively ? VARIABLES : List.of());
    return with(dialect -> dialect.prompt = checked);
  }

  /** This dialect with another way to write {@code {tools}}. */
  public Dialect withToolFormatter(ToolFormatter formatter) {
    return with(dialect -> dialect.toolFormatter = requireNonNull(formatter));
  }

  /** This dialect with another parser. */
  public Dialect withParser(OutputParser other) {
    return with(dialect -> dialect.parser = requireNonNull(other));
  }

  /** This dialect with another way to show results. */
  public Dialect withStepFormatter(StepFormatter formatter) {
    return with(dialect -> dialect.stepFormatter = requireNonNull(formatter));
  }

  /** The first request of a run: the prompt, the history, the input, and any tools or schemas. */
  public ChatRequest open(Run run) {
    List<ToolSpec> tools = run.tools();
    String listed = prompt.variables().contains("tools") ? toolFormatter.format(tools) : "";
    String system =
        prompt.render(Map.of("tools", listed, "tool_names", ToolFormatter.names(tools)));
    boolean offersTools = callsNatively && !tools.isEmpty();
    List<Message> history = offersTools ? run.history() : Prompts.withoutCalls(run.history());
    return ChatRequest.of(
            Prompts.opening(
                Texts.paragraphs(system, run.instructions(), run.answerForm()),
                history,
                run.input()))
        .withTools(offersTools ? tools : List.of())
        .withReplySchemas(replySchemas.apply(tools));
  }

  /** Reads the replies. */
  public OutputParser parser() {
    return parser;
  }

  /** Shows the results. */
  public StepFormatter stepFormatter() {
    return stepFormatter;
  }

  RequestEditor.Turns turns(Run run) {
    return editor.turns(run, toolFormatter);
  }

  /** What the reply to this request of the run asks for. */
  Decision read(Message reply, ChatRequest request, Run run, int turn) {
    Decision decision = parser.parse(reply, run.tools());
    return parser instanceof NativeParser own && reply.toolCalls().isEmpty()
        ? own.inContext(decision, reply, request, run, turn)
        : decision;
  }

  /** Picks what to stream out of this run's replies. */
  AnswerFilter filter(Run run) {
    List<ToolSpec> tools = run.tools();
    Predicate<String> namesTool =
        text -> {
          String folded = Names.fold(text);
          return tools.stream().anyMatch(tool -> folded.contains(Names.fold(tool.name())));
        };
    return parser instanceof NativeParser
        ? reply -> NativeParser.answerSoFar(reply, namesTool)
        : parser::answerSoFar;
  }

  /** This dialect, asking for a label before the answer if the model is too small to do without. */
  Dialect fittedTo(ChatModel model) {
    if (!callsNatively || model.supports(Feature.ZERO_SHOT)) {
      return this;
    }
    Dialect prompted =
        prompt.equals(NATIVE_PROMPT) ? withSystemPrompt(ReActPrompts.NATIVE_WITH_LABEL) : this;
    return parser instanceof NativeParser
        ? prompted.withParser(new NativeParser(/* asksForLabel= */ true))
        : prompted;
  }

  boolean callsNatively() {
    return callsNatively;
  }

  private Dialect editedBy(RequestEditor other) {
    return with(
        dialect -> {
          dialect.editor = other;
          dialect.prompt =
              other.prompt(RequestEditor.Purpose.STEP).map(PromptTemplate::of).orElse(prompt);
          dialect.toolFormatter = other.toolFormatter().orElse(toolFormatter);
        });
  }

  private Dialect with(Consumer<Dialect> change) {
    Dialect copy = new Dialect(prompt, parser, stepFormatter);
    copy.callsNatively = callsNatively;
    copy.editor = editor;
    copy.toolFormatter = toolFormatter;
    copy.replySchemas = replySchemas;
    change.accept(copy);
    return copy;
  }
}
