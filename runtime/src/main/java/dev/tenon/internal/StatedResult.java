package dev.tenon.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.tool.ToolResult;

/** Reads what a person says that a tool call gave, when they confirm that it happened. */
public final class StatedResult {
  private StatedResult() {}

  /** JSON is the value that it writes, with every digit kept. Anything else is a string. */
  public static ToolResult read(String stated) {
    JsonNode value = Json.tryParse(stated).orElse(null);
    if (value == null) {
      return ToolResult.ofText(stated);
    }
    if (value.isNull()) {
      return ToolResult.done();
    }
    return value.isTextual() ? ToolResult.ofText(value.asText()) : ToolResult.ofJson(stated);
  }
}
