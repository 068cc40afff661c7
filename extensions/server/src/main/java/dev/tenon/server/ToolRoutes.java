package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.internal.Labels;
import dev.tenon.internal.Schema;
import dev.tenon.server.internal.SpecJson;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The routes that list tools, and call one with no model but through the agent's hooks. */
final class ToolRoutes {
  static final String PATH = "/v1/tools";

  private final Settings settings;
  private final Runs runs;

  ToolRoutes(Settings settings, Runs runs) {
    this.settings = settings;
    this.runs = runs;
  }

  /** Those of the given tools, or else of the agent's, that clients get. */
  static Toolset offered(Agent agent, @Nullable Toolset given, ToolAccess access) {
    Toolset own = DirectCalls.toolsOf(agent);
    Toolset tools = given == null ? own : given.withInterceptorsOf(own);
    return tools.filter(
        spec -> {
          Optional<ToolSpec> twin = own.spec(spec.name());
          if (!spec.requiresApproval() && twin.filter(ToolSpec::requiresApproval).isPresent()) {
            return false; // This copy would be a way around the approval.
          }
          return switch (access) {
            case NONE -> false;
            case READ_ONLY -> spec.readOnly() && twin.filter(ToolSpec::readOnly).isPresent();
            case ALL -> true;
          };
        });
  }

  void list(Exchange exchange) {
    ObjectNode body = Json.object();
    ArrayNode tools = body.putArray("tools");
    settings.tools().specs().forEach(spec -> tools.add(SpecJson.of(spec)));
    exchange.send(body);
  }

  /** The body is the arguments, and but for its media reaches the toolset as it came. */
  void call(String name, Exchange exchange) {
    String id = Journals.newId();
    Task task =
        taskOf(name, exchange.body(settings.bodyLimits()))
            .withContext(settings.requesterOf(exchange.headers()).context())
            .withLabel(Labels.LOGGED_AS, Log.nameOf(id));
    Agent caller = DirectCalls.callerOf(settings.agent(), settings.tools(), name);
    try (Runs.Slot slot = runs.admit()) {
      Reply reply = ValueReplies.whole(exchange);
      Outcome outcome = new Relay(exchange, slot).run(caller::run, task, reply);
      slot.vacate();
      if (outcome.isAnswered()) {
        reply.answer(outcome);
      } else {
        Failure.log(id, outcome);
        exchange.fail(errorOf(outcome));
      }
    }
  }

  /** Files become the task's, so that hooks, events and logs have references and no base64. */
  private Task taskOf(String tool, String body) {
    String schema = settings.tools().spec(tool).map(ToolSpec::inputSchema).orElse("{}");
    List<Media> files = new ArrayList<>();
    Optional<JsonNode> lifted =
        schema.contains("\"media\"")
            ? Json.tryParse(body)
                .map(
                    given ->
                        MediaJson.lifted(
                            given, Schema.parse(schema), "arguments", List.of(), files))
            : Optional.empty();
    String arguments = files.isEmpty() ? body : Json.write(lifted.orElseThrow());
    settings.bodyLimits().checkText(arguments.length());
    return MediaJson.taskOf(arguments, files);
  }

  private static HttpError errorOf(Outcome outcome) {
    Optional<ToolResult> result =
        outcome.events(Event.ToolEnded.class).stream()
            .reduce((nested, outer) -> outer)
            .map(Event.ToolEnded::result);
    ToolResult.Failure failure =
        result.flatMap(ToolResult::failure).orElse(ToolResult.Failure.FAILED);
    int status = failure == ToolResult.Failure.REFUSED ? 403 : 422;
    return new HttpError(status, "tool_error", Failure.reasonOf(outcome), failure.name())
        .at(result.map(ToolResult::faults).orElse(List.of()));
  }
}
