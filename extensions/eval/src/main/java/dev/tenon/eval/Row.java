package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.workflow.internal.dataset.Columns;
import java.util.Optional;

/**
 * One question to ask.
 *
 * @param fault why it cannot be asked, or empty
 */
record Row(JsonNode id, String question, ObjectNode fields, Columns columns, String fault) {
  /** A standard column's value. A null or blank one is no value. */
  Optional<JsonNode> get(String standard) {
    return columns.valueIn(fields, standard);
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
