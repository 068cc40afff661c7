package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SpecJson;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;

/** The routes that list tools and call one without the agent. */
final class ToolRoutes {
  private final Settings settings;
  private final Runs runs;

  ToolRoutes(Settings settings, Runs runs) {
    this.settings = settings;
    this.runs = runs;
  }

  void list(Exchange exchange) {
    ObjectNode body = Json.object();
    ArrayNode tools = body.putArray("tools");
    settings.tools().specs().forEach(spec -> tools.add(SpecJson.of(spec)));
    exchange.send(body);
  }

  /** The body is the arguments, and reaches the toolset as it came. */
  void call(String name, Exchange exchange) {
    String arguments = exchange.body(settings.maxBodyBytes());
    ToolContext context = settings.requesterOf(exchange.headers()).context();
    try (Runs.Slot slot = runs.admit()) {
      ToolResult result =
          new Relay(exchange, slot).call(() -> settings.tools().call(name, arguments, context));
      slot.vacate();
      result
          .failure()
          .ifPresentOrElse(
              failure -> exchange.fail(errorOf(failure, result)),
              () -> exchange.send(Json.object().put("value", result.text())));
    }
  }

  private static HttpError errorOf(ToolResult.Failure failure, ToolResult result) {
    int status = failure == ToolResult.Failure.REFUSED ? 403 : 422;
    return new HttpError(status, "tool_error", result.text(), failure.name());
  }
}
