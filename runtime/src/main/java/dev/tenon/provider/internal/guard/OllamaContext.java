package dev.tenon.provider.internal.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.http.Transport;
import dev.tenon.provider.internal.http.Transport.Answer;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.ServerErrors;
import dev.tenon.tool.Media;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okio.Buffer;

/**
 * Ollama's Chat Completions route drops the start of a prompt that does not fit the context, and
 * cannot be told not to. Its own API can, so that is asked whether a long prompt fits.
 */
final class OllamaContext {
  // No release of Ollama has had a smaller context by default.
  private static final int LEAST_TOKENS = 2048;
  private static final int LEAST_BYTES = 2 * LEAST_TOKENS;

  private final Transport transport;
  private final String model;
  private volatile boolean hasVision;

  OllamaContext(Transport transport, String model) {
    this.transport = transport;
    this.model = model;
  }

  /** Asks for one token with nothing cut. The server's cache saves it reading the prompt twice. */
  void requireRoomFor(ChatRequest request, Buffer body, Cancellation cancellation) {
    if (!hasVision && showsImage(request)) {
      requireVision(cancellation);
    }
    // A cloud model refuses a long prompt itself, and would charge for the trial.
    if (body.size() < LEAST_BYTES || model.endsWith("cloud")) {
      return;
    }
    Optional<Answer> refusal =
        transport
            .post("api/chat", trialOf(Json.parse(body.copy().readUtf8())), cancellation)
            .filter(answer -> answer.status() >= 400)
            .filter(no -> ServerErrors.of(no.status(), no.body()).kind() == Kind.CONTEXT_LENGTH);
    if (refusal.isPresent()) {
      throw tooLong("the request is too long for Ollama's context")
          .quoting(Nodes.text(refusal.get().body(), "error"));
    }
  }

  private static boolean showsImage(ChatRequest request) {
    return request.hasMedia()
        && request.messages().stream()
            .flatMap(message -> MediaSupport.sentOf(message).stream())
            .anyMatch(file -> file.kind() == Media.Kind.IMAGE);
  }

  /** Some releases leave out the images for a model that cannot see, and it answers anyway. */
  private void requireVision(Cancellation cancellation) {
    Optional<Answer> about =
        transport.post("api/show", Json.object().put("model", model), cancellation);
    JsonNode able = about.map(answer -> answer.body().path("capabilities")).orElseGet(Json::array);
    hasVision = able.valueStream().anyMatch(it -> it.asText().equals("vision"));
    if (!able.isEmpty() && !hasVision) {
      throw new Fault(Kind.BAD_REQUEST, "the model lacks IMAGES, as Ollama says")
          .advising("Use a model with vision, or leave the images out.");
    }
  }

  /** Catches a cut that the trial cannot: by an older server, or to make room for the reply. */
  void requireNothingCut(Buffer body, List<Message> sent, Usage usage, Cancellation cancellation) {
    if (body.size() >= LEAST_BYTES && PromptSize.of(sent).exceeds(usage.inputTokens())) {
      throw tooLong("Ollama read only " + usage.inputTokens() + " tokens of a longer request");
    }
    if (usage.totalTokens() > LEAST_TOKENS && usage.totalTokens() > size(cancellation)) {
      throw tooLong("Ollama dropped a part of the request to make room for the reply");
    }
  }

  private long size(Cancellation cancellation) {
    return transport.get("api/ps", Map.of(), cancellation).stream()
        .flatMap(answer -> answer.body().path("models").valueStream())
        .filter(loaded -> isThisModel(Nodes.text(loaded, "name")))
        .mapToLong(loaded -> loaded.path("context_length").asLong())
        .filter(tokens -> tokens > 0)
        .findFirst()
        .orElse(Long.MAX_VALUE);
  }

  private boolean isThisModel(String name) {
    return name.equalsIgnoreCase(model) || name.equalsIgnoreCase(model + ":latest");
  }

  private ObjectNode trialOf(JsonNode request) {
    for (JsonNode message : request.path("messages")) {
      if (message instanceof ObjectNode own && own.has("reasoning")) {
        own.set("thinking", own.remove("reasoning"));
      }
      if (message instanceof ObjectNode own
          && own.get("content") instanceof ArrayNode parts
          && parts.path(0).has("text")) {
        own.set("content", parts.get(0).get("text"));
        for (String url : parts.findValuesAsText("url")) {
          own.withArrayProperty("images").add(url.substring(url.indexOf(',') + 1));
        }
      }
      for (JsonNode call : message.path("tool_calls")) {
        ObjectNode function = call.withObjectProperty("function");
        function.set("arguments", Json.parse(Nodes.text(function, "arguments")));
      }
    }
    ObjectNode trial = Nodes.copy(request).retain("model", "messages", "tools");
    trial.put("stream", false).put("truncate", false).putObject("options").put("num_predict", 1);
    return trial;
  }

  private static Fault tooLong(String happened) {
    return new Fault(Kind.CONTEXT_LENGTH, happened)
        .advising("Start Ollama with a larger OLLAMA_CONTEXT_LENGTH, or shorten the input.");
  }
}
