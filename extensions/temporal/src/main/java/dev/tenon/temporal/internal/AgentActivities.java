package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Texts;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;

/** Does the work of runs, on a worker. */
public final class AgentActivities implements Activities {
  private final Roster agents;
  private final int attempts;

  public AgentActivities(Roster agents, ActivityPolicy policy) {
    this.agents = agents;
    this.attempts = policy.attempts();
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
  public JsonNode lookup(JsonNode work) {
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
      return perform(work, attempt, heartbeat);
    }
  }

  private JsonNode perform(JsonNode json, int attempt, Heartbeat heartbeat) {
    String key = WorkJson.keyOf(json);
    Work work;
    try {
      work = new Work(json, agents, heartbeat);
    } catch (RuntimeException e) {
      return Work.unable(Texts.messageOf(e)).put("for", key);
    }
    ObjectNode done = work.perform(attempt, attempts).put("for", key);
    try {
      WorkJson.requireRoomFor(done);
      return done;
    } catch (WorkJson.TooLarge e) {
      return work.tooLarge(done, Texts.messageOf(e)).put("for", key);
    }
  }
}
