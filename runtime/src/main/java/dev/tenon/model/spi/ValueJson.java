package dev.tenon.model.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.GrowingList;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.model.Usage;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;

/** Values to JSON and back, as journals, conversations and Temporal's histories store them. */
public final class ValueJson {
  // No more than the parser takes back.
  private static final int MAX_CHARS = 64 << 20;

  private static final Map<String, String> SIGNATURES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private ValueJson() {}

  /** The JSON as text that will come back from UTF-8, which has no half of a surrogate pair. */
  public static String storable(JsonNode value) {
    String json = Json.write(value);
    if (json.length() > MAX_CHARS) {
      throw new IllegalArgumentException("more than 64 Mi characters cannot be stored as one");
    }
    if (json.codePoints().noneMatch(c -> Character.getType(c) == Character.SURROGATE)) {
      return json;
    }
    StringBuilder text = new StringBuilder(json.length());
    json.codePoints()
        .forEach(
            c -> {
              if (Character.getType(c) == Character.SURROGATE) {
                text.append(String.format("\\u%04x", c));
              } else {
                text.appendCodePoint(c);
              }
            });
    return text.toString();
  }

  public static <T> ArrayNode list(List<T> values, Function<T, JsonNode> write) {
    return Json.array().addAll(values.stream().map(write).toList());
  }

  public static <T> List<T> readList(JsonNode array, Function<JsonNode, T> read) {
    List<T> values = new ArrayList<>();
    array.forEach(item -> values.add(read.apply(item)));
    return List.copyOf(values);
  }

  /** The object with its mark, if it has one. */
  public static ObjectNode marked(ObjectNode json, List<String> sources) {
    return sources.isEmpty() ? json : json.set("untrusted", list(sources, TextNode::valueOf));
  }

  public static List<String> readMark(JsonNode json) {
    return readList(json.path("untrusted"), JsonNode::asText);
  }

  /** The object with its files, if it has any. */
  public static ObjectNode withFiles(ObjectNode json, List<Media> files) {
    return files.isEmpty() ? json : json.set("media", list(files, ValueJson::file));
  }

  public static List<Media> readFiles(JsonNode json) {
    return readList(json.path("media"), ValueJson::readFile);
  }

  private static ObjectNode file(Media file) {
    ObjectNode json = Json.object().put("type", file.mediaType()).put("id", file.id());
    file.name().ifPresent(name -> json.put("name", name));
    return json.put("data", file.bytes());
  }

  /** Its data is base64, or the file that a journal has read from an earlier record. */
  public static Media readFile(JsonNode json) {
    Media file =
        json.path("data") instanceof POJONode read
            ? (Media) read.getPojo()
            : Media.ofBase64(json.path("data").asText(), json.path("type").asText());
    return file.withName(json.path("name").asText());
  }

  /** The object with how untrusted text reached its call, if any did. */
  public static ObjectNode influenced(ObjectNode json, List<Influence> influences) {
    return influences.isEmpty()
        ? json
        : json.set("influences", list(influences, ValueJson::influence));
  }

  public static List<Influence> readInfluences(JsonNode json) {
    return readList(
        json.path("influences"),
        one ->
            new Influence(
                Influence.Kind.valueOf(one.path("kind").asText()),
                one.path("parameter").asText(),
                one.path("source").asText(),
                one.path("step").asText()));
  }

  private static ObjectNode influence(Influence influence) {
    return Json.object()
        .put("kind", influence.kind().name())
        .put("parameter", influence.parameter())
        .put("source", influence.source())
        .put("step", influence.step());
  }

  public static ObjectNode call(ToolCall call) {
    return Json.object()
        .put("id", call.id())
        .put("name", call.name())
        .put("arguments", call.arguments());
  }

  public static ToolCall readCall(JsonNode json) {
    return ToolCall.of(
        json.path("id").asText(), json.path("name").asText(), json.path("arguments").asText());
  }

  public static ObjectNode result(ToolResult result) {
    ObjectNode json = Json.object().put("text", result.text());
    result.failure().ifPresent(failure -> json.put("failure", failure.name()));
    if (result.equals(ToolResult.done())) {
      json.put("form", "done");
    } else if (result.hasOwnText()) {
      json.put("value", result.json());
    } else if (result.json().equals(result.text())) {
      json.put("form", "json");
    }
    return marked(withFiles(json, result.media()), result.untrustedSources());
  }

  public static ToolResult readResult(JsonNode json) {
    return readUnmarked(json).withMedia(readFiles(json)).withUntrustedSources(readMark(json));
  }

  private static ToolResult readUnmarked(JsonNode json) {
    String text = json.path("text").asText();
    if (json.has("failure")) {
      return ToolResult.error(ToolResult.Failure.valueOf(json.get("failure").asText()), text);
    }
    if (json.has("value")) {
      return ToolResult.ofJson(json.get("value").asText(), text);
    }
    return switch (json.path("form").asText()) {
      case "done" -> ToolResult.done();
      case "json" -> ToolResult.ofJson(text);
      default -> ToolResult.ofText(text);
    };
  }

  public static ObjectNode message(Message message) {
    ObjectNode json = Json.object().put("role", message.role().name()).put("text", message.text());
    if (!message.toolCalls().isEmpty()) {
      json.set("calls", list(message.toolCalls(), ValueJson::call));
    }
    message
        .answeredCall()
        .ifPresent(call -> json.put("error", message.isError()).set("answers", call(call)));
    message
        .providerData()
        .ifPresent(
            data ->
                json.putObject("provider").put("format", data.format()).put("data", data.json()));
    message.holder().ifPresent(holder -> json.put("holder", holder));
    return marked(withFiles(json, message.media()), message.untrustedSources());
  }

  public static Message readMessage(JsonNode json) {
    String text = json.path("text").asText();
    Message message =
        switch (Message.Role.valueOf(json.path("role").asText())) {
          case SYSTEM -> Message.system(text);
          case USER -> Message.user(text);
          case ASSISTANT ->
              Message.assistant(text, readList(json.path("calls"), ValueJson::readCall));
          case TOOL ->
              Message.toolResult(
                  readCall(json.path("answers")), text, json.path("error").asBoolean());
        };
    message = message.withMedia(readFiles(json));
    message = message.withHolder(json.path("holder").asText()).withUntrustedSources(readMark(json));
    JsonNode data = json.path("provider");
    return data.isObject()
        ? message.withProviderData(
            ProviderData.of(data.path("format").asText(), data.path("data").asText()))
        : message;
  }

  public static ObjectNode usage(Usage usage) {
    ObjectNode json =
        Json.object()
            .put("input", usage.inputTokens())
            .put("output", usage.outputTokens())
            .put("cached", usage.cachedTokens())
            .put("reasoning", usage.reasoningTokens());
    usage.cost().ifPresent(cost -> json.put("cost", cost.toPlainString()));
    if (usage.isIncomplete()) {
      json.put("incomplete", true);
    }
    return usage.cacheWriteTokens() > 0 ? json.put("cacheWrite", usage.cacheWriteTokens()) : json;
  }

  public static Usage readUsage(JsonNode json) {
    Usage tokens =
        Usage.of(json.path("input").asLong(), json.path("output").asLong())
            .withCachedTokens(json.path("cached").asLong())
            .withCacheWriteTokens(json.path("cacheWrite").asLong())
            .withReasoningTokens(json.path("reasoning").asLong());
    if (json.has("cost")) {
      return tokens.withCost(new BigDecimal(json.get("cost").asText()));
    }
    return json.path("incomplete").asBoolean() ? tokens.incomplete() : tokens;
  }

  /** Only what differs from the request before it, so that a journal grows in step with its run. */
  public static ObjectNode request(ChatRequest request, ChatRequest before) {
    List<Message> messages = request.messages();
    int kept = GrowingList.sharedStart(messages, before.messages());
    ObjectNode json = Json.object().put("kept", kept);
    json.set("messages", list(messages.subList(kept, messages.size()), ValueJson::message));
    if (!request.tools().equals(before.tools())) {
      json.set("tools", list(request.tools(), ValueJson::tool));
    }
    if (!request.replySchemas().equals(before.replySchemas())) {
      json.set("schemas", list(request.replySchemas(), TextNode::valueOf));
    }
    return json;
  }

  public static ChatRequest readRequest(JsonNode json, ChatRequest before) {
    int kept = json.path("kept").asInt();
    // A request that only adds to the one before shares its messages, or memory grows as a square.
    ChatRequest start =
        kept == before.messages().size()
            ? before
            : ChatRequest.of(before.messages().subList(0, kept));
    return start
        .followedBy(readList(json.path("messages"), ValueJson::readMessage))
        .withTools(
            json.has("tools") ? readList(json.get("tools"), ValueJson::readTool) : before.tools())
        .withReplySchemas(
            json.has("schemas")
                ? readList(json.get("schemas"), JsonNode::asText)
                : before.replySchemas());
  }

  /** What a schema allows, without the words that describe it. Each schema is parsed once. */
  public static String signature(String schema) {
    return SIGNATURES.computeIfAbsent(
        schema,
        text -> {
          JsonNode tree = Json.parse(text);
          dropDescriptions(tree);
          return Json.write(tree);
        });
  }

  private static void dropDescriptions(JsonNode node) {
    if (node.path("description").isTextual()) {
      ((ObjectNode) node).remove("description");
    }
    node.forEach(ValueJson::dropDescriptions);
  }

  private static ObjectNode tool(ToolSpec tool) {
    return Json.object()
        .put("name", tool.name())
        .put("description", tool.description())
        .put("input", tool.inputSchema());
  }

  private static ToolSpec readTool(JsonNode json) {
    return ToolSpec.builder(json.path("name").asText())
        .description(json.path("description").asText())
        .inputSchema(json.path("input").asText())
        .build();
  }
}
