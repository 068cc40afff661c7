package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import dev.tenon.tool.Media;
import java.util.LinkedHashSet;
import java.util.Set;

/** What a trace holds: the run, its steps and requests with all their text, and its files. */
final class TraceJson {
  private static final int MOST_BYTES_OF_FILES = 20 << 20;

  private TraceJson() {}

  static ObjectNode of(SavedRun run) {
    ObjectNode json = Json.object();
    json.set("run", summaryOf(run));
    ArrayNode all = json.putArray("steps");
    Steps steps = Steps.whole();
    Requests requests = new Requests();
    for (Event event : run.events()) {
      if (event instanceof Event.ModelStarted call) {
        requests.add(call.path(), call.request());
      }
      for (Steps.Step step : steps.of(event).stream().toList()) {
        // A start has the input already, and a model call's is in its request.
        if (event instanceof Event.Ended || event instanceof Event.ModelStarted) {
          step.payload().withObjectProperty("data").remove("input");
        }
        all.addObject().put("parent", step.parent()).set("payload", step.payload());
      }
    }
    json.set("requests", requests.toJson());
    return json.set("files", filesOf(run));
  }

  private static ObjectNode summaryOf(SavedRun run) {
    ObjectNode json = RunJson.of(run);
    if (json.has("message")) {
      json.put("message", run.outcome().orElseThrow().reasonForClient());
    }
    return json;
  }

  /** By reference, as many as fit. Those of the question and the answer come first. */
  private static ObjectNode filesOf(SavedRun run) {
    Set<Media> files = new LinkedHashSet<>(run.media());
    run.outcome().ifPresent(outcome -> files.addAll(outcome.media()));
    for (Event event : run.events()) {
      if (event instanceof Event.ToolEnded call) {
        files.addAll(call.result().media());
      }
    }
    ObjectNode json = Json.object();
    int room = MOST_BYTES_OF_FILES;
    for (Media file : files) {
      if (file.size() <= room) {
        room -= file.size();
        json.put(file.reference(), file.base64());
      }
    }
    return json;
  }
}
