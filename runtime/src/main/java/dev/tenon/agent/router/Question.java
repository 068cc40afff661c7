package dev.tenon.agent.router;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Run;
import dev.tenon.internal.Json;
import dev.tenon.internal.References;
import dev.tenon.model.Message.Role;
import dev.tenon.model.spi.ValueJson;
import java.util.List;

/**
 * What a router asks of its examples. Temporal stores its JSON, so that is a format.
 *
 * @param inConversation whether anything was said before
 * @param earlier the user's last requests, the oldest first
 * @param hidden the branches that the task's filter leaves out
 */
record Question(String request, boolean inConversation, List<String> earlier, List<String> hidden) {
  private static final int MOST_EARLIER = 20;

  static Question of(Run run, List<Agent> hidden) {
    List<String> earlier =
        run.history().stream()
            .filter(message -> message.role() == Role.USER && !message.text().isBlank())
            .map(message -> References.withoutList(message.text()))
            .map(ExampleIndex::opening)
            .toList();
    return new Question(
        ExampleIndex.opening(References.withoutList(run.input())),
        run.history().stream().anyMatch(message -> message.role() != Role.SYSTEM),
        earlier.subList(Math.max(0, earlier.size() - MOST_EARLIER), earlier.size()),
        hidden.stream().map(Agent::name).toList());
  }

  static Question read(String text) {
    JsonNode json = Json.parse(text);
    return new Question(
        json.path("request").asText(),
        json.path("inConversation").asBoolean(),
        ValueJson.readList(json.path("earlier"), JsonNode::asText),
        ValueJson.readList(json.path("hidden"), JsonNode::asText));
  }

  String write() {
    ObjectNode json = Json.object().put("request", request).put("inConversation", inConversation);
    earlier.forEach(json.putArray("earlier")::add);
    hidden.forEach(json.putArray("hidden")::add);
    return Json.write(json);
  }
}
