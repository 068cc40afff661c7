package dev.tenon.provider.internal.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.model.Cancellation;
import dev.tenon.provider.internal.http.Transport;
import dev.tenon.provider.internal.http.Transport.Answer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What llama-server says of its chat template. It is asked until it has answered. */
final class LlamaTemplate {
  private final Transport transport;
  private final String model;
  private volatile @Nullable JsonNode props;

  LlamaTemplate(Transport transport, String model) {
    this.transport = transport;
    this.model = model;
  }

  /** Whether the template is known to leave out the tools, or the calls made so far. */
  boolean dropsTools(Cancellation cancellation) {
    if (props == null) {
      // A server with several models needs the name, and one with a single model ignores it.
      transport
          .get("props", Map.of("model", model), cancellation)
          .filter(Answer::isLasting)
          .ifPresent(answer -> props = answer.body());
    }
    JsonNode known = props;
    // The capabilities are the default template's, and a request with tools gets the other one.
    if (known == null || known.has("chat_template_tool_use")) {
      return false;
    }
    JsonNode capabilities = known.path("chat_template_caps");
    return !capabilities.path("supports_tools").asBoolean(true)
        || !capabilities.path("supports_tool_calls").asBoolean(true);
  }
}
