package dev.tenon.agent.internal.window;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.internal.Texts;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tool that reads back what was cut: how a request offers it, and how a reply calls it. */
record Reader(String name) {
  private static final String PURPOSE = "Reads text that was cut to save room, a page at a time.";
  private static final String INPUT =
      """
      {"type":"object","properties":{"id":{"type":"string"},"from":{"type":"integer",\
      "description":"The character to start at, from 0"}},"required":["id","from"],\
      "additionalProperties":false}""";
  private static final String IN_TEXT =
      """
      There is also the tool %s. %s To call it, reply with only this:
      {"Thought": "why", "Action": "%1$s", "ActionInput": {"id": "r1", "from": 0}}""";

  /** The action of any dialect. */
  private static final Pattern ACTION =
      Pattern.compile("(?:\\bAction[\"*]*+\\s*+:|<tool>)[\\s\"*`]*+(\\w++)");

  /** How a stub tells the model to read on. */
  String call(String id, int from) {
    return name + " {\"id\":\"" + id + "\",\"from\":" + from + "}";
  }

  /** A request that has no native tools may be for a model that cannot take any. */
  ChatRequest offeredIn(ChatRequest request) {
    if (!request.tools().isEmpty()) {
      List<ToolSpec> tools = new ArrayList<>(request.tools());
      tools.add(
          ToolSpec.builder(name).description(PURPOSE).inputSchema(INPUT).readOnly(true).build());
      return request.withTools(tools);
    }
    List<Message> messages = new ArrayList<>(request.messages());
    boolean hasSystem = !messages.isEmpty() && messages.get(0).role() == Message.Role.SYSTEM;
    String system = hasSystem ? messages.remove(0).text() : "";
    messages.add(0, Message.system(Texts.paragraphs(system, IN_TEXT.formatted(name, PURPOSE))));
    return request
        .withMessages(messages)
        .withReplySchemas(request.replySchemas().stream().map(this::allowedBy).toList());
  }

  /** The reply's calls of this tool. One in text has the rest of the text as its arguments. */
  List<ToolCall> callsIn(Message reply) {
    if (!reply.toolCalls().isEmpty()) {
      return reply.toolCalls().stream().filter(call -> call.name().equals(name)).toList();
    }
    String text = ThinkBlocks.strip(reply.text());
    Matcher action = ACTION.matcher(text);
    return action.find() && action.group(1).equals(name)
        ? List.of(ToolCall.of(name, text.substring(action.end())))
        : List.of();
  }

  private String allowedBy(String schema) {
    JsonNode root = Json.parse(schema);
    // The JSON dialect's flat schema is for providers that take no union at the root.
    if (root.at("/properties/Action/anyOf/0") instanceof ObjectNode names && names.has("enum")) {
      names.withArrayProperty("enum").add(name);
      return Json.write(root);
    }
    ObjectNode call = Json.object().set("Thought", SchemaDefs.type("string"));
    call.set("Action", SchemaDefs.oneOf(List.of(name)));
    call.set("ActionInput", Json.parse(INPUT));
    SchemaDefs defs = new SchemaDefs();
    ObjectNode given = defs.embed(schema);
    ObjectNode union =
        given.size() == 1 && given.has("anyOf") ? given : SchemaDefs.anyOf(List.of(given));
    union.withArrayProperty("anyOf").add(SchemaDefs.object(call));
    return defs.write(union);
  }
}
