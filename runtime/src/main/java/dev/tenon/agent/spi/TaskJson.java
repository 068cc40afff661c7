package dev.tenon.agent.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.model.spi.ValueJson;
import java.time.Duration;
import java.util.Map;

/** The parts of a task that can be stored, to JSON and back. This is part of the stored format. */
public final class TaskJson {
  private TaskJson() {}

  public static ObjectNode write(Task task) {
    ObjectNode json = Json.object().put("input", task.input());
    task.labels().forEach(json.putObject("labels")::put);
    json.set("history", ValueJson.list(task.history(), ValueJson::message));
    task.conversation().ifPresent(id -> json.put("conversation", id));
    task.approvalTimeout().ifPresent(time -> json.put("approvalTimeout", time.toString()));
    return ValueJson.marked(ValueJson.withFiles(json, task.media()), task.untrustedSources());
  }

  public static Task read(JsonNode json) {
    Task task =
        Task.of(json.path("input").asText())
            .withUntrustedSources(ValueJson.readMark(json))
            .withMedia(ValueJson.readFiles(json))
            .withHistory(ValueJson.readList(json.path("history"), ValueJson::readMessage));
    for (Map.Entry<String, JsonNode> label : json.path("labels").properties()) {
      task = task.withLabel(label.getKey(), label.getValue().asText());
    }
    if (json.has("conversation")) {
      task = task.withConversation(json.get("conversation").asText());
    }
    return json.has("approvalTimeout")
        ? task.withApprovalTimeout(Duration.parse(json.get("approvalTimeout").asText()))
        : task;
  }
}
