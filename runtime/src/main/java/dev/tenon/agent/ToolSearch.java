package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SearchIndex;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.stream.Stream;

/**
 * Shows a model the few tools that match its task, and two fixed ones that reach all the others.
 */
final class ToolSearch {
  private static final int FOUND = 10;
  private static final int NAME_WEIGHT = 3;
  private static final int DESCRIPTION_WEIGHT = 2;

  private static final ToolSpec FIND =
      ToolSpec.builder("find_tools")
          .description(
              "Searches many more tools than are listed here. Gives the best matches and their inputs.")
          .inputSchema(
              """
              {"type":"object","properties":{"query":{"type":"string",\
              "description":"What the tool should do"}},"required":["query"],\
              "additionalProperties":false}""")
          .outputSchema("{\"type\":\"string\"}")
          .readOnly(true)
          .build();

  private static final ToolSpec CALL =
      ToolSpec.builder("call_tool")
          .description("Calls a tool that find_tools found.")
          .inputSchema(
              """
              {"type":"object","properties":{"name":{"type":"string"},"arguments":{"type":"string",\
              "description":"The tool's input, as a JSON object"}},"required":["name","arguments"],\
              "additionalProperties":false}""")
          .build();

  private final SearchIndex<ToolSpec> index;
  private final int shown;

  ToolSearch(Toolset tools, int shown) {
    for (ToolSpec own : List.of(FIND, CALL)) {
      if (tools.spec(own.name()).isPresent()) {
        throw new IllegalArgumentException(
            "toolSearch needs the name " + own.name() + ", which a tool has");
      }
    }
    this.index = new SearchIndex<>(tools.specs(), ToolSearch::wordsOf);
    this.shown = shown;
  }

  /** The inner call of {@code call_tool}, so that the real tool's rules on effects apply to it. */
  static ToolCall unwrap(ToolCall call) {
    if (!call.name().equals(CALL.name())) {
      return call;
    }
    JsonNode outer = Json.tryParse(call.arguments()).orElseGet(Json::object);
    JsonNode name = outer.path("name");
    JsonNode arguments = outer.path("arguments");
    boolean wellFormed =
        name.isTextual()
            && !name.textValue().equals(CALL.name())
            && outer.size() == (arguments.isMissingNode() ? 1 : 2);
    return wellFormed ? ToolCall.of(call.id(), name.textValue(), Json.display(arguments)) : call;
  }

  static ToolCall wrap(ToolCall inner) {
    JsonNode outer = Json.object().put("name", inner.name()).put("arguments", inner.arguments());
    return ToolCall.of(inner.id(), CALL.name(), Json.write(outer));
  }

  List<ToolSpec> shown(Toolset allowed, String input) {
    return Stream.concat(best(allowed, input, shown).stream(), Stream.of(FIND, CALL)).toList();
  }

  Toolset addTo(Toolset allowed) {
    return Toolset.join(
        allowed,
        Toolset.of(
            FIND,
            (arguments, context) -> find(allowed, Json.parse(arguments).path("query").asText())),
        // Only a call that could not be unwrapped gets this far.
        Toolset.of(
            CALL,
            (arguments, context) ->
                ToolResult.error(
                    ToolResult.Failure.BAD_ARGUMENTS,
                    "call_tool takes \"name\", another tool's name, and \"arguments\", and nothing else.")));
  }

  private ToolResult find(Toolset allowed, String query) {
    List<ToolSpec> found = best(allowed, query, FOUND);
    return ToolResult.ofText(
        found.isEmpty()
            ? "No tool matches. Try other words."
            : ToolFormatter.withInputs().format(found));
  }

  private List<ToolSpec> best(Toolset allowed, String query, int count) {
    return index
        .rank(query)
        .filter(spec -> allowed.spec(spec.name()).isPresent())
        .limit(count)
        .toList();
  }

  private static String wordsOf(ToolSpec tool) {
    StringBuilder text = new StringBuilder();
    text.append((tool.name() + " ").repeat(NAME_WEIGHT));
    text.append((tool.description() + " ").repeat(DESCRIPTION_WEIGHT));
    addWords(Json.parse(tool.inputSchema()), text);
    return text.toString();
  }

  private static void addWords(JsonNode schema, StringBuilder text) {
    text.append(schema.path("description").asText()).append(' ');
    schema.path("enum").forEach(constant -> text.append(constant.asText()).append(' '));
    schema.path("properties").fieldNames().forEachRemaining(name -> text.append(name).append(' '));
    for (String keyword : List.of("properties", "anyOf", "$defs")) {
      schema.path(keyword).forEach(inner -> addWords(inner, text));
    }
    if (schema.has("items")) {
      addWords(schema.get("items"), text);
    }
  }
}
