package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.internal.HostedAgents;
import dev.tenon.internal.Json;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;

/** Does the work of runs, on a worker. */
public final class Performer implements Activities {
  private final HostedAgents agents;
  private final int attempts;

  public Performer(HostedAgents agents, Patience patience) {
    this.agents = agents;
    this.attempts = patience.attempts();
  }

  @Override
  public JsonNode model(JsonNode work) {
    return perform(work);
  }

  @Override
  public JsonNode tool(JsonNode work) {
    return perform(work);
  }

  @Override
  public JsonNode conversation(JsonNode work) {
    return perform(work);
  }

  private JsonNode perform(JsonNode work) {
    ActivityExecutionContext activity = Activity.getExecutionContext();
    int attempt = activity.getInfo().getAttempt();
    try (Heartbeat heartbeat = Heartbeat.start(activity)) {
      return Json.parse(agents.perform(Json.write(work), attempt, attempts, heartbeat.unwanted()));
    }
  }
}
