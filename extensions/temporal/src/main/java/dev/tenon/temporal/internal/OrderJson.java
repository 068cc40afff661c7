package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.TaskJson;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A task for an agent on Temporal, to JSON and back. Any client may write it. */
public final class OrderJson {
  private static final List<String> KEYS =
      List.of(
          "agent",
          "input",
          "media",
          "labels",
          "history",
          "conversation",
          "approvalTimeout",
          "untrusted");

  private OrderJson() {}

  public static JsonNode write(String agent, Task task) {
    refuse(!task.context().equals(ToolContext.empty()), "a context. Workers make it from labels");
    refuse(task.toolFilter().isPresent(), "a filter on tools. Workers make it from labels");
    refuse(!task.listeners().isEmpty(), "a listener. Add it to the workers' agent");
    refuse(task.answerStream().isPresent(), "a stream for its answer");
    refuse(task.cancellation().isPresent(), "a signal. Cancel the run through the engine");
    refuse(task.answerType().isPresent(), "a type for its answer");
    refuse(task.conversationStore().isPresent(), "a store. Give it to the workers' agent");
    refuse(task.journal().isPresent(), "a journal. The engine keeps one");
    requireRoomForMedia(task);
    ObjectNode json = Json.object().put("agent", agent).setAll(TaskJson.write(task));
    try {
      WorkJson.requireRoomFor(json);
      return json;
    } catch (WorkJson.TooLarge e) {
      throw new IllegalArgumentException("The task " + e.getMessage(), e);
    }
  }

  static Task read(JsonNode json) {
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      if (!KEYS.contains(field.getKey())) {
        throw new IllegalArgumentException(Names.unknown("key", field.getKey(), KEYS));
      }
    }
    requireText(json, "agent");
    requireText(json, "input");
    Stream.of("conversation", "approvalTimeout")
        .filter(json::has)
        .forEach(key -> requireText(json, key));
    if (json.has("untrusted") && !json.get("untrusted").isArray()) {
      throw new IllegalArgumentException("untrusted must be a list of the sources' names.");
    }
    if (json.has("media") && !json.get("media").isArray()) {
      throw new IllegalArgumentException("media must be a list of objects with a type and data.");
    }
    JsonNode labels = json.path("labels");
    if (json.has("labels") && !labels.isObject()) {
      throw new IllegalArgumentException("labels must be an object.");
    }
    labels.properties().forEach(label -> requireText(labels, label.getKey()));
    try {
      Task task = TaskJson.read(json);
      requireRoomForMedia(task);
      return task;
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException("approvalTimeout must be a duration such as PT2H.", e);
    }
  }

  private static void requireRoomForMedia(Task task) {
    long bytes = task.media().stream().mapToLong(Media::size).sum();
    refuse(
        bytes > WorkJson.MAX_MEDIA_BYTES,
        "more than " + WorkJson.MAX_MEDIA_BYTES + " bytes of media. This one has " + bytes);
  }

  private static void requireText(JsonNode json, String key) {
    if (!json.path(key).isTextual()) {
      throw new IllegalArgumentException(key + " must be given, as a string.");
    }
  }

  private static void refuse(boolean has, String what) {
    if (has) {
      throw new IllegalArgumentException("A task that goes to an engine cannot have " + what + ".");
    }
  }
}
