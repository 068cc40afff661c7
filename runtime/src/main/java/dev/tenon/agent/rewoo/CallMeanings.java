package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Run;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Tells when two calls ask for the same, so that a new spelling does not repeat an effect. */
final class CallMeanings {
  private final Run run;
  private final Map<String, Optional<Reader>> readers = new HashMap<>();

  private record Reader(Toolset echo, Schema schema) {}

  CallMeanings(Run run) {
    this.run = run;
  }

  /** The arguments as the tool's schema reads them, or as written where it does not. */
  JsonNode of(ToolCall call) {
    Reader reader = readers.computeIfAbsent(call.name(), this::readerOf).orElse(null);
    if (reader != null) {
      ToolResult read = reader.echo.call(call.name(), call.arguments());
      Optional<JsonNode> arguments = read.isError() ? Optional.empty() : Json.tryParse(read.json());
      if (arguments.isPresent()) {
        return plain(arguments.get(), reader.schema);
      }
    }
    return Json.tryParse(call.arguments()).orElseGet(() -> TextNode.valueOf(call.arguments()));
  }

  private Optional<Reader> readerOf(String tool) {
    String schema = run.tool(tool).orElseThrow().inputSchema();
    try {
      ToolSpec spec = ToolSpec.builder(tool).inputSchema(schema).build();
      Toolset echo = Toolset.of(spec, (arguments, unused) -> ToolResult.ofJson(arguments));
      return Optional.of(new Reader(echo, Schema.parse(schema)));
    } catch (IllegalArgumentException beyondTheReader) {
      return Optional.empty();
    }
  }

  /** With numbers by their value, and without the properties that might as well be left out. */
  private static JsonNode plain(JsonNode value, Schema schema) {
    Schema anything = new Schema(schema.root(), Json.object());
    if (value.isNumber()) {
      return DecimalNode.valueOf(value.decimalValue());
    } else if (value.isArray()) {
      Schema items = schema.items().orElse(anything);
      return Json.array().addAll(value.valueStream().map(item -> plain(item, items)).toList());
    } else if (!value.isObject()) {
      return value;
    }
    ObjectNode object = Json.object();
    for (Map.Entry<String, JsonNode> property : value.properties()) {
      Schema own = schema.property(property.getKey()).orElse(anything);
      JsonNode given = plain(property.getValue(), own);
      boolean saysNothing =
          (given.isNull() && schema.propertyNames().contains(property.getKey()))
              || (own.node().has("default") && given.equals(plain(own.node().get("default"), own)));
      if (!saysNothing) {
        object.set(property.getKey(), given);
      }
    }
    return object;
  }
}
