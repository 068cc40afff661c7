package dev.tenon.benchmarks.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One question of the Berkeley Function Calling Leaderboard.
 *
 * @param truth the function to call, with the accepted values of each parameter
 */
record BfclItem(String request, JsonNode functions, JsonNode truth) {
  private static final Map<String, String> TYPES =
      Map.of("dict", "object", "float", "number", "tuple", "array");

  static BfclItem of(JsonNode row) {
    return new BfclItem(
        row.required("request").asText(), row.required("functions"), row.required("truth"));
  }

  /** Tools that end the run with the call that reached them, as {@code {"name": arguments}}. */
  Toolset tools() {
    return Toolset.join(functions.valueStream().map(BfclItem::tool).toArray(Toolset[]::new));
  }

  boolean isRight(JsonNode call) {
    Map.Entry<String, JsonNode> wanted = truth.properties().iterator().next();
    return fits(call.path(legal(wanted.getKey())), wanted.getValue());
  }

  private static Toolset tool(JsonNode function) {
    String name = legal(function.required("name").asText());
    ToolSpec spec =
        ToolSpec.builder(name)
            .description(function.required("description").asText())
            .inputSchema(Json.write(schema(function.required("parameters"))))
            .readOnly(true)
            .returnDirect(true)
            .build();
    return Toolset.of(
        spec,
        (arguments, context) ->
            ToolResult.ofText(Json.write(Json.object().set(name, Json.parse(arguments)))));
  }

  private static String legal(String name) {
    return name.replace('.', '_');
  }

  /** BFCL writes Python's types. Its defaults go, since many do not fit their own types. */
  private static ObjectNode schema(JsonNode written) {
    ObjectNode schema = written.deepCopy();
    schema.remove(List.of("optional", "default"));
    String type = written.path("type").asText("any");
    if (type.equals("any")) {
      schema.remove("type");
    } else {
      schema.put("type", TYPES.getOrDefault(type, type));
    }
    if (written.has("items")) {
      schema.set("items", schema(written.get("items")));
    }
    if (written.has("properties")) {
      ObjectNode properties = schema.put("additionalProperties", false).putObject("properties");
      written.get("properties").forEachEntry((key, value) -> properties.set(key, schema(value)));
    }
    return schema;
  }

  private static boolean fits(JsonNode given, JsonNode wanted) {
    if (wanted.isObject()) {
      return given.isObject()
          && given.propertyStream().allMatch(entry -> wanted.has(entry.getKey()))
          && wanted
              .propertyStream()
              .allMatch(entry -> fitsOneOf(given.path(entry.getKey()), entry.getValue()));
    } else if (wanted.isArray()) {
      return given.isArray()
          && given.size() == wanted.size()
          && IntStream.range(0, wanted.size()).allMatch(i -> fits(given.get(i), wanted.get(i)));
    } else if (wanted.isNumber()) {
      return given.isNumber() && given.decimalValue().compareTo(wanted.decimalValue()) == 0;
    } else if (wanted.isTextual()) {
      // An empty text stands for a parameter that may be left out.
      return given.isMissingNode()
          ? wanted.asText().isEmpty()
          : given.isTextual() && plain(given).equals(plain(wanted));
    }
    return given.equals(wanted);
  }

  private static boolean fitsOneOf(JsonNode given, JsonNode accepted) {
    return accepted.isArray()
        ? accepted.valueStream().anyMatch(value -> fits(given, value))
        : fits(given, accepted);
  }

  private static String plain(JsonNode text) {
    return text.asText().replaceAll("[ ,./_*^-]", "").toLowerCase(Locale.ROOT);
  }
}
