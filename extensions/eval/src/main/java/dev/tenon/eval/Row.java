package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import java.util.Optional;

/**
 * One question to ask.
 *
 * @param fault why it cannot be asked, or empty
 */
record Row(JsonNode id, String question, ObjectNode fields, Columns columns, String fault) {
  /** A standard column's value. A null or blank one is no value. */
  Optional<JsonNode> get(String standard) {
    JsonNode value = fields.path(columns.nameOf(standard));
    boolean blank = value.isTextual() && Columns.tidy(value.asText()).isEmpty();
    return blank || value.isNull() || value.isMissingNode() ? Optional.empty() : Optional.of(value);
  }

  /** As {@link #get}, reading a list or object that a CSV cell holds as text. */
  Optional<JsonNode> getStructure(String standard) {
    return get(standard)
        .map(
            value ->
                value.isTextual()
                    ? LooseJson.whole(value.asText())
                        .flatMap(Json::tryParse)
                        .filter(JsonNode::isContainerNode)
                        .orElse(value)
                    : value);
  }

  boolean hasOwnId() {
    return get(Columns.ID).isPresent();
  }

  Row withId(JsonNode other) {
    return new Row(other, question, fields, columns, fault);
  }
}
