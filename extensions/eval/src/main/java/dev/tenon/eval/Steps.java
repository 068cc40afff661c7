package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Checks;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** A run's model and tool calls, as the NeMo Agent Toolkit writes its intermediate steps. */
final class Steps {
  static final String MODEL = "LLM_END";
  static final String TOOL = "TOOL_END";
  static final Set<String> KEPT = Set.of(MODEL, TOOL);

  private Steps() {}

  static List<JsonNode> of(Outcome outcome) {
    List<JsonNode> steps = new ArrayList<>();
    Map<String, String> models = new HashMap<>();
    for (Event event : outcome.events()) {
      if (event instanceof Event.ModelStarted start) {
        models.put(start.path(), start.model());
      } else if (event instanceof Event.ModelEnded end) {
        String name = models.getOrDefault(end.path(), "model");
        ObjectNode payload = payloadOf(end, MODEL, name, end.failure().isPresent());
        payload.putObject("data").put("output", end.reply().map(ChatReply::text).orElse(""));
        payload.putObject("usage_info").set("token_usage", tokensOf(end.usage()));
        steps.add(around(payload));
      } else if (event instanceof Event.ToolEnded end) {
        ObjectNode payload = payloadOf(end, TOOL, end.call().name(), end.result().isError());
        payload
            .putObject("data")
            .put("input", end.call().arguments())
            .put("output", end.result().text());
        steps.add(around(payload));
      }
    }
    return steps;
  }

  /** A step with this payload. */
  static JsonNode around(JsonNode payload) {
    ObjectNode step = Json.object().put("parent_id", "root");
    step.putObject("function_ancestry")
        .put("function_id", payload.path("UUID").asText())
        .put("function_name", payload.path("name").asText());
    return step.set("payload", payload);
  }

  static String typeOf(JsonNode step) {
    return step.at("/payload/event_type").asText();
  }

  static Usage usageOf(List<JsonNode> steps) {
    return ofType(steps, MODEL).map(Steps::usageIn).reduce(Usage.NONE, Usage::plus);
  }

  private static ObjectNode tokensOf(Usage usage) {
    ObjectNode json =
        Json.object()
            .put("prompt_tokens", usage.inputTokens())
            .put("completion_tokens", usage.outputTokens())
            .put("total_tokens", usage.totalTokens())
            .put("cached_tokens", usage.cachedTokens())
            .put("cache_write_tokens", usage.cacheWriteTokens());
    usage.cost().ifPresent(cost -> json.put("cost", cost));
    return json;
  }

  private static Usage usageIn(JsonNode payload) {
    JsonNode used = payload.at("/usage_info/token_usage");
    Usage tokens =
        Usage.of(used.path("prompt_tokens").asLong(), used.path("completion_tokens").asLong())
            .withCachedTokens(used.path("cached_tokens").asLong())
            .withCacheWriteTokens(used.path("cache_write_tokens").asLong());
    JsonNode cost = used.path("cost");
    if (cost.isNumber() && Checks.isAmount(cost.decimalValue())) {
      return tokens.withCost(cost.decimalValue());
    }
    return payload.at("/metadata/failed").asBoolean() ? tokens : tokens.incomplete();
  }

  /** In the order in which they began. */
  static List<ToolCall> callsIn(List<JsonNode> steps) {
    return ofType(steps, TOOL)
        .sorted(
            Comparator.comparingDouble(payload -> payload.path("span_event_timestamp").asDouble()))
        .map(payload -> ToolCall.of(payload.path("name").asText(), textAt(payload, "/data/input")))
        .toList();
  }

  static List<String> resultsIn(List<JsonNode> steps) {
    return ofType(steps, TOOL)
        .filter(payload -> !payload.at("/metadata/failed").asBoolean())
        .map(payload -> textAt(payload, "/data/output"))
        .toList();
  }

  /** The payloads of one type. */
  static Stream<JsonNode> ofType(List<JsonNode> steps, String type) {
    return steps.stream()
        .filter(step -> typeOf(step).equals(type))
        .map(step -> step.path("payload"));
  }

  private static String textAt(JsonNode payload, String pointer) {
    JsonNode value = payload.at(pointer);
    return value.isNull() || value.isMissingNode() ? "" : Json.display(value);
  }

  private static ObjectNode payloadOf(Event.Ended end, String type, String name, boolean failed) {
    ObjectNode payload =
        Json.object()
            .put("event_type", type)
            .put("event_timestamp", secondsOf(end.time()))
            .put("span_event_timestamp", secondsOf(end.time().minus(end.duration())))
            .put("name", name)
            .put("UUID", UUID.randomUUID().toString());
    payload.putObject("metadata").put("path", end.path()).put("failed", failed);
    return payload;
  }

  private static BigDecimal secondsOf(Instant time) {
    return BigDecimal.valueOf(time.getEpochSecond(), 0).add(BigDecimal.valueOf(time.getNano(), 9));
  }
}
