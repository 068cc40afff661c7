package dev.tenon.agent;

import static dev.tenon.internal.Checks.amount;
import static dev.tenon.internal.Checks.atLeast;
import static dev.tenon.internal.Checks.positive;
import static dev.tenon.internal.Checks.require;
import static java.util.Objects.requireNonNull;

import dev.tenon.agent.AgentSpec.Limits;
import dev.tenon.internal.JacksonVersion;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ModelInterceptor;
import dev.tenon.tool.ErrorWording;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings that every kind of agent has. Limits, listeners, interceptors and carriers also hold
 * for the agents nested in this one.
 *
 * <p>Only Tenon extends this class, and a release may add settings. For a loop of your own, use
 * {@link Agent#builder}.
 *
 * @param <B> the concrete builder
 */
public abstract class AgentBuilder<B extends AgentBuilder<B>> {
  private final @Nullable ChatModel model;
  private final ToolSpec.Builder spec;
  private final List<Listener> listeners = new ArrayList<>();
  private final List<ModelInterceptor> modelInterceptors = new ArrayList<>();
  private final List<ToolInterceptor> toolInterceptors = new ArrayList<>();
  private final List<Guardrail<String>> onInput = new ArrayList<>();
  private final List<Guardrail<ToolCall>> onCalls = new ArrayList<>();
  private final List<Guardrail<String>> onAnswer = new ArrayList<>();
  private final List<ThreadCarrier> carriers = new ArrayList<>();
  private final List<String> instructions = new ArrayList<>();
  private int maxSteps = 50;
  private int maxToolCalls = 1000;
  private int maxConcurrentCalls = 32;
  private int maxHistory = 40;
  private int replyAttempts = 3;
  private @Nullable Long maxTotalTokens;
  private @Nullable BigDecimal maxCost;
  private @Nullable Duration timeLimit;
  private @Nullable Duration toolTimeout;
  private @Nullable ErrorWording errorWording;
  private @Nullable ConversationStore conversations;
  private boolean onCallerThread;
  private boolean trustsAllResults;

  /** Starts with a model, unless the loop asks none, and the name to have until one is set. */
  protected AgentBuilder(@Nullable ChatModel model, String name) {
    JacksonVersion.require();
    this.model = model;
    this.spec = ToolSpec.builder(name);
  }

  /**
   * Makes the agent.
   *
   * @throws IllegalArgumentException if the settings cannot work together
   */
  public abstract Agent build();

  /** Names the agent, in step paths and as a tool or branch. The rule is that of tool names. */
  public final B name(String name) {
    spec.name(name);
    return self();
  }

  /** Says what the agent is good for, to a router or a parent agent. */
  public final B description(String description) {
    spec.description(description);
    return self();
  }

  /** Sets requests that the agent is right for, for a router that has it as a branch. */
  public final B exampleRequests(String... requests) {
    spec.examples(requests);
    return self();
  }

  /** Adds text to the agent's prompts. It is taken as it is, not as a template. */
  public final B instructions(String text) {
    instructions.add(text.strip());
    return self();
  }

  /** Limits the model calls of a run. The default is 50. */
  public final B maxSteps(int steps) {
    maxSteps = atLeast(1, steps, "maxSteps");
    return self();
  }

  /** Limits the tool calls of a run. The default is 1,000. */
  public final B maxToolCalls(int calls) {
    maxToolCalls = atLeast(0, calls, "maxToolCalls");
    return self();
  }

  /**
   * Starts no model call once a run has used this many tokens. The default is 5,000,000 for the
   * outermost agent, and a nested one has only the limits of those above it.
   */
  public final B maxTotalTokens(long tokens) {
    maxTotalTokens = atLeast(1, tokens, "maxTotalTokens");
    return self();
  }

  /** Lifts the limit on tokens. That of an agent above this one still holds. */
  public final B noTokenLimit() {
    return maxTotalTokens(Long.MAX_VALUE);
  }

  /**
   * Starts no model call once a run has cost this much, so the calls under way may take it further.
   * Every model, in nested agents too, needs {@link ChatModel#withPrices}. There is no default.
   */
  public final B maxCost(Number cost) {
    BigDecimal limit = amount(cost, "maxCost");
    require(limit.signum() > 0, "maxCost must be more than 0");
    maxCost = limit;
    return self();
  }

  /**
   * Stops a run that takes longer, not counting waits for approval. The default is an hour for the
   * outermost agent, and a nested one has only the limits of those above it. On Temporal there is
   * no default.
   */
  public final B timeLimit(Duration limit) {
    timeLimit = positive(limit, "timeLimit");
    return self();
  }

  /** Lifts the limit on a run's time. That of an agent above this one still holds. */
  public final B noTimeLimit() {
    return timeLimit(Limits.FOREVER);
  }

  /** Limits the tool calls of a run that are under way at once. The default is 32. */
  public final B maxConcurrentCalls(int calls) {
    maxConcurrentCalls = atLeast(1, calls, "maxConcurrentCalls");
    return self();
  }

  /** Sets the timeout of the tools that declare none and are not agents. The default is 10 min. */
  public final B toolTimeout(Duration timeout) {
    toolTimeout = positive(timeout, "toolTimeout");
    return self();
  }

  /** Lifts the timeout of the tools that declare none. The run's time limit still holds. */
  public final B noToolTimeout() {
    return toolTimeout(Limits.FOREVER);
  }

  /** Sets how often in all the model may try to write a usable reply. The default is 3. */
  public final B replyAttempts(int attempts) {
    replyAttempts = atLeast(1, attempts, "replyAttempts");
    return self();
  }

  /** Limits the earlier messages that a run sees, by dropping whole turns. The default is 40. */
  public final B maxHistory(int messages) {
    maxHistory = atLeast(0, messages, "maxHistory");
    return self();
  }

  /** Sets where conversations are kept. The default is {@link ConversationStore#inMemory}. */
  public final B conversations(ConversationStore store) {
    conversations = requireNonNull(store);
    return self();
  }

  /** Adds a listener to every run. */
  public final B listener(Listener listener) {
    listeners.add(requireNonNull(listener));
    return self();
  }

  /** Adds an interceptor of model calls. The first added is the outermost. */
  public final B modelInterceptor(ModelInterceptor interceptor) {
    modelInterceptors.add(requireNonNull(interceptor));
    return self();
  }

  /** Adds an interceptor of tool calls. The first added is the outermost. */
  public final B toolInterceptor(ToolInterceptor interceptor) {
    toolInterceptors.add(requireNonNull(interceptor));
    return self();
  }

  /**
   * Adds a check of the input, and of each message in {@link Task#withHistory}. It comes before any
   * model, listener or journal is given them.
   */
  public final B inputGuardrail(Guardrail<String> guardrail) {
    onInput.add(requireNonNull(guardrail));
    return self();
  }

  /** Adds a check of each tool call, in nested agents too. It comes before any approval. */
  public final B callGuardrail(Guardrail<ToolCall> guardrail) {
    onCalls.add(requireNonNull(guardrail));
    return self();
  }

  /** Adds a check of the answer, which then reaches a stream in one piece, once it has passed. */
  public final B answerGuardrail(Guardrail<String> guardrail) {
    onAnswer.add(requireNonNull(guardrail));
    return self();
  }

  /** Decides what the model sees of tools' exceptions, in place of each toolset's own wording. */
  public final B errorWording(ErrorWording wording) {
    errorWording = requireNonNull(wording);
    return self();
  }

  /**
   * Takes thread-local state from the caller to the threads that call tools and models. An agent
   * that is built over this one does so too.
   */
  public final B threadCarrier(ThreadCarrier carrier) {
    carriers.add(requireNonNull(carrier));
    return self();
  }

  /** Adds a tracer to every run. Like a carrier, it also holds for an agent built over this one. */
  public final B tracer(Tracer tracer) {
    return threadCarrier(tracer);
  }

  /**
   * Runs every tool on the thread that called {@link Agent#run}, one at a time, as a transaction
   * needs. A tool that ignores an interrupt then holds the run past its timeout.
   */
  public final B toolsOnCallerThread() {
    onCallerThread = true;
    return self();
  }

  /**
   * Asks for no approval because of untrusted text, here and in the agents nested in this one.
   * Whoever wrote such text can then steer their calls. The answer is still marked.
   */
  public final B trustAllResults() {
    trustsAllResults = true;
    return self();
  }

  /** Says that every answer holds what outsiders wrote, as an untrusted tool's result does. */
  public final B untrustedAnswers() {
    spec.untrusted(true);
    return self();
  }

  /** Makes an agent whose loop uses its own tools and these agents, and nothing else. */
  protected final Agent assemble(Loop loop, Collection<Agent> members, List<String> warnings) {
    boolean effects = members.stream().anyMatch(member -> !member.spec().identity().readOnly());
    return assemble(loop, List.copyOf(members), warnings, effects);
  }

  final Agent assemble(
      Loop loop, List<Agent> members, List<String> loopWarnings, boolean mayHaveEffects) {
    AgentTools tools = ownTools();
    List<ToolSpec> specs = tools.all().specs();
    boolean onlyReads =
        !mayHaveEffects
            && tools.handoffs().onlyRead()
            && !tools.all().mayChange()
            && specs.stream().allMatch(ToolSpec::readOnly);
    ToolSpec identity = spec.readOnly(onlyReads).build();
    tools.handoffs().check(identity.name(), tools.all());
    List<String> warnings = new ArrayList<>(loopWarnings);
    if (tools.attempts() > 1 && specs.stream().noneMatch(AgentBuilder::isRetried)) {
      warnings.add("toolAttempts applies to no tool, since none is readOnly or idempotent");
    }
    for (String warning : warnings) {
      System.getLogger("dev.tenon")
          .log(System.Logger.Level.WARNING, () -> identity.name() + ": " + warning);
    }
    Agent agent =
        new Agent(
            new AgentSpec(
                identity,
                loop,
                model,
                String.join("\n\n", instructions),
                new Limits(
                    maxSteps, maxToolCalls, maxTotalTokens, maxCost, timeLimit, maxConcurrentCalls),
                tools,
                members,
                conversations != null ? conversations : ConversationStore.inMemory(),
                maxHistory,
                replyAttempts,
                List.copyOf(warnings)),
            hooks(
                specs,
                Stream.concat(members.stream(), tools.handoffs().reachable().stream()).toList()));
    if (maxCost != null) {
      for (AgentSpec each : agent.spec().withNested()) {
        Optional<String> lack = each.lackOfPrices();
        require(lack.isEmpty(), identity.name() + " has a limit on cost. " + lack.orElse(""));
      }
    }
    return agent;
  }

  @SuppressWarnings("unchecked")
  final B self() {
    return (B) this;
  }

  AgentTools ownTools() {
    return AgentTools.plain(Toolset.join());
  }

  private Hooks hooks(List<ToolSpec> tools, List<Agent> members) {
    Stream<ThreadCarrier> own =
        Stream.concat(carriers.stream(), tools.stream().flatMap(Carriers::of));
    return new Hooks(
        List.copyOf(listeners),
        List.copyOf(modelInterceptors),
        List.copyOf(toolInterceptors),
        Stream.concat(members.stream().flatMap(Carriers::of), own).distinct().toList(),
        errorWording,
        toolTimeout,
        onCallerThread,
        trustsAllResults,
        new Guardrails(onInput, onCalls, onAnswer));
  }

  private static boolean isRetried(ToolSpec tool) {
    return (tool.readOnly() || tool.idempotent()) && tool.tag(Agent.class).isEmpty();
  }
}
