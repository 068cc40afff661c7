package dev.tenon.server;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a run's models were sent. A request mostly repeats the one before, so each message is
 * kept once, and requests that begin alike share a chain of links to their messages.
 */
final class Requests {
  private final ObjectNode json = Json.object();
  private final ArrayNode messages = json.putArray("messages");
  private final ArrayNode links = json.putArray("links");
  private final ObjectNode last = json.putObject("last");
  private final Map<Part, Integer> indexOfPart = new HashMap<>();
  private final Map<Link, Integer> indexOfLink = new HashMap<>();

  /** A message, or something else that the model was given, such as its tools. */
  record Part(String role, String name, Message content) {
    ObjectNode toJson() {
      ObjectNode json = Json.object().put("role", role);
      if (!name.isEmpty()) {
        json.put("name", name);
      }
      return json.put(
          "text", content.toolCalls().isEmpty() ? content.text() : Steps.textOf(content));
    }
  }

  private record Link(int before, int part) {}

  static List<Part> partsOf(ChatRequest request) {
    List<Part> parts = new ArrayList<>();
    if (!request.tools().isEmpty()) {
      String tools = request.tools().stream().map(Requests::textOf).collect(joining("\n\n"));
      parts.add(new Part("tools", "", Message.system(tools)));
    }
    for (Message message : request.messages()) {
      String tool = message.answeredCall().map(ToolCall::name).orElse("");
      parts.add(new Part(Steps.lower(message.role()), tool, message));
    }
    request.replySchemas().stream()
        .findFirst()
        .ifPresent(schema -> parts.add(new Part("reply schema", "", Message.system(schema))));
    return parts;
  }

  void add(String path, ChatRequest request) {
    int chain = -1;
    for (Part part : partsOf(request)) {
      int index = indexOfPart.computeIfAbsent(part, it -> messages.add(it.toJson()).size() - 1);
      chain = indexOfLink.computeIfAbsent(new Link(chain, index), this::append);
    }
    last.put(path, chain);
  }

  /** The messages, the links as pairs of indexes, and by each call's path its last link. */
  ObjectNode toJson() {
    return json;
  }

  private int append(Link link) {
    links.addArray().add(link.before()).add(link.part());
    return links.size() - 1;
  }

  private static String textOf(ToolSpec tool) {
    return tool.name() + ": " + tool.description() + "\n" + tool.inputSchema();
  }
}
