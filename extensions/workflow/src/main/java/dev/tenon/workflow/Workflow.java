package dev.tenon.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Section;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * An agent with its tools and models, as a file describes it. It is safe to share.
 *
 * <pre>{@code
 * Workflow workflow = Workflow.fromFile(Path.of("config.yml")).tools(OrdersToolset.of(orders)).load();
 * String answer = workflow.agent().run("Where is my order?").text();
 * }</pre>
 */
public final class Workflow implements AutoCloseable {
  private final Agent agent;
  private final Toolset tools;
  private final Llms llms;
  private final Section config;
  private final EffectiveConfig effective;
  private final @Nullable Path file;
  private final String summary;
  private final List<String> warnings;
  private final Connections connections;

  Workflow(
      Agent agent,
      Toolset tools,
      Llms llms,
      Section config,
      EffectiveConfig effective,
      @Nullable Path file,
      String summary,
      List<String> warnings,
      Connections connections) {
    this.agent = agent;
    this.tools = tools;
    this.llms = llms;
    this.config = config;
    this.effective = effective;
    this.file = file;
    this.summary = summary;
    this.warnings = List.copyOf(warnings);
    this.connections = connections;
  }

  /** Starts the workflow in a YAML or JSON file. */
  public static WorkflowBuilder fromFile(Path file) {
    return new WorkflowBuilder(requireNonNull(file), "");
  }

  /**
   * Starts a workflow with no file: one agent over all the tools that the builder is given.
   *
   * @param kind {@code react}, {@code rewoo} or {@code router}
   */
  public static WorkflowBuilder ofAgent(String kind) {
    return new WorkflowBuilder(null, requireNonNull(kind));
  }

  /** The agent under {@code workflow}. */
  public Agent agent() {
    return agent;
  }

  /** Every function and group member as a tool, under the name that the file gives it. */
  public Toolset tools() {
    return tools;
  }

  /**
   * The model under this key of {@code llms}.
   *
   * @throws WorkflowException if there is none, or it lacks its API key
   */
  public ChatModel model(String key) {
    return llms.usable(key);
  }

  /**
   * The model that an agent with no {@code llm_name} gets.
   *
   * @throws WorkflowException if none can be had
   */
  public ChatModel model() {
    return llms.usableAtHand();
  }

  /**
   * A section of the configuration as a JSON object, which is empty if there is none. A number in
   * quotes stays text.
   *
   * @param path such as {@code eval} or {@code general.front_end}
   */
  public String section(String path) {
    JsonNode found = config.json();
    for (String key : path.split("\\.", -1)) {
      found = found.path(key);
    }
    return found.isObject() ? Json.write(found) : "{}";
  }

  /** The file that it was read from. */
  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /** The configuration after bases, variables and overrides, as YAML, with API keys masked. */
  public String effectiveConfig() {
    return effective.of(config.json());
  }

  /**
   * A text that is the same for two workflows whose agents are configured alike and use the same
   * models. Secrets, and sections such as {@code eval}, are no part of it.
   */
  public String fingerprint() {
    ObjectNode agentSections = Json.object();
    for (String key : List.of("llms", "functions", "function_groups", "workflow")) {
      agentSections.set(key, config.json().get(key));
    }
    return summary + "\n" + effective.of(agentSections) + examplesUnder(agent, new HashSet<>());
  }

  /** A digest of the routers' examples, which need not be in the file. Empty if there are none. */
  private static String examplesUnder(Agent agent, Set<Agent> visited) {
    if (!visited.add(agent)) {
      return "";
    }
    StringBuilder digest = new StringBuilder();
    RouterAgent.branchesOf(agent)
        .map(RouterAgent.Branches::examples)
        .filter(examples -> !examples.values().stream().allMatch(List::isEmpty))
        .ifPresent(
            examples -> digest.append(ByteString.encodeUtf8(examples.toString()).sha256().hex()));
    agent.spec().nestedAgents().forEach(nested -> digest.append(examplesUnder(nested, visited)));
    return digest.toString();
  }

  /** A few lines for a person: what it holds, and which models it uses. */
  public String summary() {
    return summary;
  }

  /** What is allowed, but will not do what it says. Each was logged when the workflow was made. */
  public List<String> warnings() {
    return warnings;
  }

  /** Ends its connections to MCP servers, and their processes. Those also end with the JVM. */
  @Override
  public void close() {
    connections.close();
  }

  @Override
  public String toString() {
    return "Workflow[" + agent.name() + "]";
  }
}
