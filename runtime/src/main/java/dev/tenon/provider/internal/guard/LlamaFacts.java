package dev.tenon.provider.internal.guard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tenon.internal.ModelSize;
import dev.tenon.internal.Nodes;
import dev.tenon.model.Cancellation;
import dev.tenon.provider.internal.http.Transport;
import dev.tenon.provider.spi.ServerErrors;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/** What llama-server says of its model. Each route is asked until it has answered. */
final class LlamaFacts {
  private final Transport transport;
  private final String model;
  private final Map<String, JsonNode> answers = new ConcurrentHashMap<>();

  LlamaFacts(Transport transport, String model) {
    this.transport = transport;
    this.model = model;
  }

  /** Whether its template leaves out the tools, or the calls made so far. */
  boolean dropsTools(Cancellation cancellation) {
    JsonNode props = ask("props", cancellation);
    // The capabilities are the default template's, and a request with tools gets the other one.
    if (props.has("chat_template_tool_use")) {
      return false;
    }
    JsonNode capabilities = props.path("chat_template_caps");
    return !capabilities.path("supports_tools").asBoolean(true)
        || !capabilities.path("supports_tool_calls").asBoolean(true);
  }

  ModelSize size(Cancellation cancellation) {
    // Another program may have the port, and the second route is one that they all have.
    if (!ask("props", cancellation).has("model_path")) {
      return ModelSize.LARGE;
    }
    JsonNode served = ask("v1/models", cancellation).path("data");
    for (JsonNode one : served) {
      long count = one.at("/meta/n_params").asLong();
      if (count > 0 && (served.size() == 1 || Nodes.text(one, "id").equals(model))) {
        return ModelSize.of(count);
      }
    }
    return ModelSize.LARGE;
  }

  /** That of one slot, which is what a request has. */
  OptionalInt contextSize(Cancellation cancellation) {
    int tokens = ask("props", cancellation).at("/default_generation_settings/n_ctx").asInt();
    return tokens > 0 ? OptionalInt.of(tokens) : OptionalInt.empty();
  }

  private JsonNode ask(String route, Cancellation cancellation) {
    if (!answers.containsKey(route)) {
      // A server with several models needs the name, and one with a single model ignores it.
      transport
          .get(route, Map.of("model", model), cancellation)
          .filter(answer -> !ServerErrors.mayPass(answer.status()))
          .ifPresent(answer -> answers.put(route, answer.body()));
    }
    return answers.getOrDefault(route, MissingNode.getInstance());
  }
}
