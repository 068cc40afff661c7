package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolResult;
import java.util.Set;

/** Holds a result that a person gives in a tool's place to that tool's output schema. */
final class GivenResults {
  private GivenResults() {}

  /**
   * The result as the tool would have given it. Plain words pass for any tool, since a person may
   * know that a call happened and not what it returned.
   *
   * @throws IllegalArgumentException if it is meant as JSON, and does not fit
   */
  static ToolResult fit(ToolResult given, String outputSchema) {
    Schema returned = Schema.parse(outputSchema);
    if (given.isError() || returned.types().isEmpty() || !isMeantAsJson(given, returned)) {
      return given;
    }
    boolean onlyText = Set.of("string", "null").containsAll(returned.types());
    if (onlyText && returned.isFreeText() && !given.text().equals("null")) {
      // Any other JSON is what the string held.
      JsonNode string = Json.tryParse(given.text()).filter(JsonNode::isTextual).orElse(null);
      return ToolResult.ofText(string == null ? given.text() : string.asText());
    }
    return ToolResult.fitting(given.text(), outputSchema);
  }

  private static boolean isMeantAsJson(ToolResult given, Schema returned) {
    String text = given.text().stripLeading();
    boolean looksLikeIt =
        text.startsWith("{") || (text.startsWith("[") && returned.allows("array"));
    return given.json().equals(given.text()) || (looksLikeIt && !returned.isFreeText());
  }
}
