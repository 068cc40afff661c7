package dev.tenon.server;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.Usage;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One reply in the form of OpenAI's Chat Completions. */
final class Completion {
  private static final String CHUNK = "chat.completion.chunk";

  private final Exchange exchange;
  private final String id = "chatcmpl-" + UUID.randomUUID();
  private final long created = Instant.now().getEpochSecond();
  private final String model;
  private final boolean streamsUsage;

  Completion(Exchange exchange, JsonNode request, String agent) {
    this.exchange = exchange;
    this.model = Texts.head(requireNonNullElse(request.path("model").textValue(), agent), 256);
    this.streamsUsage = Tasks.flag(request.path("stream_options"), "include_usage");
  }

  Reply whole() {
    return outcome -> {
      ObjectNode message = Json.object().put("role", "assistant").put("content", outcome.text());
      ObjectNode body = withChoice("chat.completion", "message", message, "stop");
      exchange.send(Reply.withExtras(outcome, body).set("usage", usageOf(outcome.usage())));
    };
  }

  Reply streamed(StepFrames steps) {
    return new Reply.Streamed(exchange, steps) {
      private boolean begun;

      @Override
      ObjectNode frameOf(String text) {
        ObjectNode delta = begun ? Json.object() : Json.object().put("role", "assistant");
        begun = true;
        return withChoice(CHUNK, "delta", delta.put("content", text), null);
      }

      @Override
      public void answer(Outcome outcome) {
        if (!begun) {
          exchange.data(frameOf(""));
        }
        exchange.data(Reply.withExtras(outcome, withChoice(CHUNK, "delta", Json.object(), "stop")));
        if (streamsUsage) {
          exchange.data(envelope(CHUNK, Json.array()).set("usage", usageOf(outcome.usage())));
        }
        exchange.frame("data: [DONE]");
      }
    };
  }

  private ObjectNode withChoice(String kind, String key, JsonNode text, @Nullable String finish) {
    ObjectNode choice = Json.object().put("index", 0).put("finish_reason", finish).set(key, text);
    return envelope(kind, Json.array().add(choice));
  }

  private ObjectNode envelope(String kind, ArrayNode choices) {
    return Json.object()
        .put("id", id)
        .put("object", kind)
        .put("created", created)
        .put("model", model)
        .<ObjectNode>set("choices", choices)
        .putNull("usage")
        .putNull("system_fingerprint")
        .putNull("service_tier");
  }

  private static ObjectNode usageOf(Usage usage) {
    ObjectNode json = Steps.tokensOf(usage);
    json.putObject("prompt_tokens_details")
        .put("cached_tokens", usage.cachedTokens())
        .put("cache_write_tokens", usage.cacheWriteTokens());
    json.putObject("completion_tokens_details").put("reasoning_tokens", usage.reasoningTokens());
    return json;
  }
}
