package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.internal.Engine;
import dev.tenon.agent.internal.HostedAgents;
import dev.tenon.agent.internal.HostedRun;
import dev.tenon.internal.Disclosure;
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

/** Opens an engine's runs, and does their work on its workers. */
final class EngineAgents implements HostedAgents {
  private final Roster roster;
  private final Function<Map<String, String>, ToolContext> context;
  private final BiPredicate<Map<String, String>, ToolSpec> toolFilter;

  EngineAgents(
      List<Agent> agents,
      Function<Map<String, String>, ToolContext> context,
      BiPredicate<Map<String, String>, ToolSpec> toolFilter) {
    this.roster = new Roster(agents);
    this.context = context;
    this.toolFilter = toolFilter;
  }

  @Override
  public HostedRun open(String order, Engine engine, Journal journal, Cancellation signal) {
    JsonNode json = Json.parse(order);
    Task task = OrderJson.read(json);
    Host host = new EngineHost(engine, roster, task.labels());
    UnaryOperator<Task> requester = requester(task.labels());
    UnaryOperator<Task> complete =
        stored -> requester.apply(stored).withCancellation(signal).withHost(host);
    return new EngineRun(roster.named(json.path("agent").asText()), task, complete, journal, host);
  }

  @Override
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
    ToolContext theirs = contextOf(labels);
    if (!theirs.approvals().isEmpty()) {
      throw new IllegalArgumentException(
          "A context that is made from labels cannot hold an approval, since each worker would use it anew. Let the run wait, and approve the call then.");
    }
    return task -> task.withContext(theirs).withToolFilter(spec -> toolFilter.test(labels, spec));
  }

  private ToolContext contextOf(Map<String, String> labels) {
    try {
      return context.apply(labels);
    } catch (RuntimeException e) {
      // Without its cause, since the engine stores what is thrown.
      throw new IllegalArgumentException(Disclosure.of(e, "A run's context", context.getClass()));
    }
  }
}
