package dev.tenon.tool.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolResult;
import java.util.Set;

/** Holds a result that a person gives in a tool's place to that tool's output schema. */
public final class GivenResults {
  private GivenResults() {}

  /**
   * The result as the tool would have given it. Plain words pass for any tool, since a person may
   * know that a call happened and not what it returned.
   *
   * @throws IllegalArgumentException if it is meant as JSON, and does not fit
   */
  public static ToolResult fit(ToolResult given, String outputSchema) {
    if (given.isError() || given.json().equals("null")) {
      return given;
    }
    Set<String> types = dev.tenon.internal.Schema.parse(outputSchema).types();
    if (types.contains("string") && Set.of("string", "null").containsAll(types)) {
      return ToolResult.ofText(given.text());
    }
    boolean isJson = given.json().equals(given.text());
    boolean looksLikeJson = given.text().matches("(?s)\\s*+[{\\[].*");
    if (types.isEmpty() || !(isJson || (looksLikeJson && !types.contains("string")))) {
      return given;
    }
    Schema schema;
    try {
      schema = Schema.of(Json.parse(outputSchema));
    } catch (IllegalArgumentException beyondOurReader) {
      return given;
    }
    Faults faults = new Faults("result", false);
    JsonNode read = new SchemaReader().read(new Node(faults, faults.parse(given.text())), schema);
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(
          "That is not what the tool returns. " + faults.describe(null, null));
    }
    return ToolResult.ofJson(Json.write(read));
  }
}
