package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.fixtures.Shop;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ToolSearchTest {
  private final Shop shop = new Shop();

  @Test
  void theListStaysTheSameWhileHiddenToolsAreFoundAndCalled() {
    ScriptedModel model =
        ScriptedModel.calling("find_tools", "{\"query\":\"sending messages\"}")
            .thenCalls(
                "call_tool", "{\"name\":\"send\",\"arguments\":\"{\\\"body\\\":\\\"hi\\\"}\"}")
            .thenCalls("call_tool", "{\"name\":\"refund\",\"arguments\":{\"order\":\"o1\"}}")
            .thenCalls("call_tool", "{\"name\":\"receipt\",\"arguments\":{\"text\":\"r\"}}");

    Outcome outcome =
        ReActAgent.builder(model).tools(shop.tools).toolSearch(1).build().run("What time is it?");

    assertThatRun(outcome)
        .answered("RECEIPT r")
        .calledInOrder("find_tools", "send", "refund", "receipt");
    assertThat(shop.log).containsExactly("send hi");
    assertThat(lastText(model.requests().get(1)))
        .startsWith("- send: Sends a message.")
        .contains("\"body\"");
    assertThat(model.requests())
        .allSatisfy(
            request ->
                assertThat(request.tools())
                    .extracting(ToolSpec::name)
                    .containsExactly("now", "find_tools", "call_tool"));
  }

  @Test
  void aFilteredToolCannotBeFoundOrCalled() {
    ScriptedModel model =
        ScriptedModel.calling("find_tools", "\"send\"")
            .thenCalls("call_tool", "{\"name\":\"send\",\"arguments\":{\"body\":\"x\"}}")
            .thenSays("done");

    ReActAgent.builder(model)
        .tools(shop.tools)
        .toolSearch(1)
        .build()
        .run(Task.of("send").withToolFilter(ToolSpec::readOnly))
        .text();

    assertThat(lastText(model.requests().get(1))).contains("No tool matches");
    assertThat(shop.log).isEmpty();
  }

  /** The ranking is exact, so these are the manual's figures: 94.6%, where 95% was the aim. */
  @Test
  void howOftenTheRightFunctionOfAllOfBfclIsAmongTheTenShown() throws IOException {
    Path data = Path.of(System.getProperty("tenon.shared"), "data/bfcl");
    assumeTrue(Boolean.getBoolean("wide") || Files.exists(data), "BFCL is not beside the project");
    Map<JsonNode, ToolSpec> functions = new LinkedHashMap<>();
    Map<String, List<JsonNode>> questions = new LinkedHashMap<>();
    for (String set :
        List.of(
            "simple_python",
            "simple_java",
            "multiple",
            "parallel",
            "parallel_multiple",
            "irrelevance")) {
      questions.put(set, lines(data.resolve("BFCL_v4_" + set + ".json")));
      questions
          .get(set)
          .forEach(
              item ->
                  item.get("function")
                      .forEach(
                          function ->
                              functions.computeIfAbsent(
                                  function, f -> specOf(f, functions.size()))));
    }
    Toolset all =
        Toolset.join(
            functions.values().stream()
                .map(spec -> Toolset.of(spec, (arguments, context) -> ToolResult.done()))
                .toArray(Toolset[]::new));
    Agent shown =
        Agent.builder(ScriptedModel.saying(), run -> ToolFormatter.names(run.tools()))
            .tools(all)
            .toolSearch(10)
            .build();

    List<String> scores = new ArrayList<>();
    questions.remove("irrelevance");
    for (String set : questions.keySet()) {
      List<JsonNode> answers = lines(data.resolve("possible_answer/BFCL_v4_" + set + ".json"));
      int wanted = 0;
      int found = 0;
      for (int i = 0; i < answers.size(); i++) {
        JsonNode item = questions.get(set).get(i);
        List<String> names =
            List.of(
                shown
                    .run(item.get("question").findValuesAsText("content").toString())
                    .text()
                    .split(", "));
        for (JsonNode function : item.get("function")) {
          if (answers
              .get(i)
              .get("ground_truth")
              .valueStream()
              .anyMatch(call -> call.has(function.get("name").asText()))) {
            wanted++;
            found += names.contains(functions.get(function).name()) ? 1 : 0;
          }
        }
      }
      scores.add("%s: %d of %d".formatted(set, found, wanted));
    }

    assertThat(functions).hasSize(1462);
    assertThat(scores)
        .containsExactly(
            "simple_python: 384 of 400",
            "simple_java: 100 of 100",
            "multiple: 194 of 200",
            "parallel: 197 of 200",
            "parallel_multiple: 446 of 496");
  }

  private static List<JsonNode> lines(Path file) throws IOException {
    return Files.readAllLines(file).stream().map(Json::parse).toList();
  }

  /**
   * BFCL's types are not JSON Schema's, and the search reads only names, descriptions and
   * constants.
   */
  private static ToolSpec specOf(JsonNode function, int number) {
    JsonNode schema = function.get("parameters").deepCopy();
    dropTypes(schema);
    ((ObjectNode) schema).put("type", "object");
    String name =
        Texts.head(function.get("name").asText().replaceAll("\\W", "_"), 58) + "_" + number;
    return ToolSpec.builder(name)
        .description(function.get("description").asText())
        .inputSchema(Json.write(schema))
        .build();
  }

  private static void dropTypes(JsonNode node) {
    if (node.path("type").isTextual()) {
      ((ObjectNode) node).remove("type");
    }
    node.forEach(ToolSearchTest::dropTypes);
  }
}
