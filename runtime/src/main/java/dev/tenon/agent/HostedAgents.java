package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Agents whose loops run in an {@link Engine}, and whose calls are made by its workers. This is for
 * extensions such as {@code tenon-temporal}: applications do not need it.
 */
public final class HostedAgents {
  private final Roster roster;
  private final Function<Map<String, String>, ToolContext> context;
  private final BiPredicate<Map<String, String>, ToolSpec> toolFilter;

  /**
   * Takes the agents that runs may name, and how a requester's context and tools follow from the
   * labels of their task. Every worker must be given the same.
   */
  public HostedAgents(
      List<Agent> agents,
      Function<Map<String, String>, ToolContext> context,
      BiPredicate<Map<String, String>, ToolSpec> toolFilter) {
    this.roster = new Roster(agents);
    this.context = context;
    this.toolFilter = toolFilter;
  }

  /**
   * The JSON that asks for a run.
   *
   * @throws IllegalArgumentException if the task holds something that cannot leave this JVM
   */
  public static String order(String agent, Task task) {
    return OrderJson.write(agent, task);
  }

  /**
   * Prepares a run, in the engine. The journal is its own, and need not outlast it.
   *
   * @throws IllegalArgumentException if the order is malformed, or names no agent here
   */
  public HostedRun open(String order, Engine engine, Journal journal, Cancellation signal) {
    JsonNode json = Json.parse(order);
    Task task = OrderJson.read(json);
    Host host = new EngineHost(engine, roster, task.labels());
    UnaryOperator<Task> requester = requester(task.labels());
    UnaryOperator<Task> complete =
        stored -> requester.apply(stored).withCancellation(signal).withHost(host);
    return new HostedRun(roster.named(json.path("agent").asText()), task, complete, journal, host);
  }

  /**
   * Does the work, on a worker, and returns what {@link Engine#perform} is to return. If it throws,
   * the attempt is lost.
   *
   * @param attempt which attempt this is, from 1
   * @param attempts how many the engine will make at most
   */
  public String perform(String work, int attempt, int attempts, Cancellation signal) {
    JsonNode json = Json.parse(work);
    String key = WorkJson.keyOf(json);
    Worker worker;
    try {
      if (json.path("format").asInt() > WorkJson.FORMAT) {
        throw new IllegalArgumentException("This worker has an older Tenon than the run has.");
      }
      Task requester = requester(WorkJson.readLabels(json)).apply(Task.of(""));
      worker = new Worker(json, roster.follow(json.path("agents")), requester, signal);
    } catch (RuntimeException e) {
      return Json.write(Worker.unable(Texts.messageOf(e)).put("for", key));
    }
    ObjectNode done = worker.perform(attempt, attempts).put("for", key);
    try {
      return WorkJson.write(done);
    } catch (WorkJson.TooLarge e) {
      return Json.write(worker.tooLarge(done, Texts.messageOf(e)).put("for", key));
    }
  }

  private UnaryOperator<Task> requester(Map<String, String> labels) {
    ToolContext theirs = context.apply(labels);
    return task -> task.withContext(theirs).withToolFilter(spec -> toolFilter.test(labels, spec));
  }
}
