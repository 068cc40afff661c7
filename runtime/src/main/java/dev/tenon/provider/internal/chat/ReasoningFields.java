package dev.tenon.provider.internal.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.model.ProviderData;
import dev.tenon.provider.internal.Fragments;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what servers add to a message and want back: reasoning and signatures. */
final class ReasoningFields {
  /** In the provider data: fields of the message. */
  static final String FIELDS = "fields";

  /** In the provider data: fields of each call, by position. */
  static final String CALL_FIELDS = "calls";

  /** In the provider data: the text of Mistral's thinking parts. */
  static final String THINKING = "thinking";

  private static final List<String> TEXTS = List.of("reasoning_content", "reasoning");
  private static final Set<String> GROWING_DETAILS = Set.of("text", "summary", "signature");

  private final Fragments fields = new Fragments(Json.object());
  private final List<Fragments> details = new ArrayList<>();
  private final StringBuilder thinking = new StringBuilder();

  void add(JsonNode message, boolean whole) {
    for (String field : TEXTS) {
      fields.append(field, Nodes.text(message, field));
    }
    if (message.hasNonNull("extra_content")) {
      fields.set("extra_content", message.path("extra_content"));
    }
    for (JsonNode detail : message.path("reasoning_details")) {
      addDetail(detail, whole);
    }
  }

  void addThinking(JsonNode part) {
    part.path("thinking").forEach(piece -> thinking.append(Nodes.text(piece, "text")));
  }

  /** OpenRouter streams a detail in pieces, and its signature holds only for their sum. */
  private void addDetail(JsonNode piece, boolean whole) {
    Fragments last = details.isEmpty() ? null : details.get(details.size() - 1);
    if (whole
        || last == null
        || piece.has("data")
        || !last.get("type").equals(piece.path("type"))
        || !last.get("index").equals(piece.path("index"))) {
      details.add(new Fragments(piece));
      return;
    }
    for (Map.Entry<String, JsonNode> field : piece.properties()) {
      if (GROWING_DETAILS.contains(field.getKey())) {
        last.append(field.getKey(), Nodes.text(piece, field.getKey()));
      } else if (!field.getValue().isNull()) {
        last.set(field.getKey(), field.getValue());
      }
    }
  }

  /** The provider data, or null if the message is plain. */
  @Nullable ProviderData data(String format, List<ObjectNode> callFields) {
    ObjectNode message = fields.joined();
    details.forEach(detail -> message.withArrayProperty("reasoning_details").add(detail.joined()));
    ObjectNode data = Json.object();
    if (!message.isEmpty()) {
      data.set(FIELDS, message);
    }
    if (!thinking.isEmpty()) {
      data.put(THINKING, thinking.toString());
    }
    if (!callFields.stream().allMatch(ObjectNode::isEmpty)) {
      data.putArray(CALL_FIELDS).addAll(callFields);
    }
    return data.isEmpty() ? null : ProviderData.of(format, Json.write(data));
  }
}
