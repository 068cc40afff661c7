package dev.tenon.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.Json;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.provider.spi.SchemaDialect;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Schemas as other SDKs write them, in the loops and the providers' dialects. */
class RemoteSchemaTest {
  @AutoClose private final ScriptedMcpServer server = new ScriptedMcpServer();

  RemoteSchemaTest() throws IOException {}

  record Case(String name, String schema, String good, String bad) {
    @Override
    public String toString() {
      return name;
    }
  }

  static List<Case> cases() {
    return List.of(
        new Case("none", "null", "{}", "{"),
        new Case(
            "a reference to a sibling",
            """
            {"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{
            "from":{"type":"object","properties":{"x":{"type":"integer"}},"required":["x"]},
            "to":{"$ref":"#/properties/from"}},"additionalProperties":false}""",
            "{\"to\":{\"x\":1}}",
            "{\"to\":{\"x\":1.5}}"),
        new Case(
            "definitions, in an allOf",
            """
            {"title":"T","properties":{"title":{"allOf":[{"$ref":"#/definitions/a b"}],"default":"on"}},
            "definitions":{"a b":{"enum":["on","off"]}}}""",
            "{\"title\":\"off\"}",
            "{\"title\":\"dim\"}"),
        new Case(
            "a root that holds itself",
            """
            {"type":"object","properties":{"n":{"type":"integer"},"next":{"$ref":"#"}}}""",
            "{\"next\":{\"next\":{\"n\":1}}}",
            "{\"next\":{\"next\":{\"n\":\"x\"}}}"),
        new Case(
            "a root that is a reference",
            """
            {"$ref":"#/$defs/A","$defs":{"A":{"properties":{"n":{"type":"integer"}},"required":["n"]}}}""",
            "{\"n\":1}",
            "{}"),
        new Case(
            "a root that is a choice",
            """
            {"oneOf":[{"properties":{"kind":{"const":"a"},"n":{"type":"integer"}},"required":["n"]},
            {"properties":{"kind":{"const":"b"}}}]}""",
            "{\"kind\":\"b\"}",
            "{\"kind\":\"c\"}"),
        new Case(
            "draft 4, tuples, and what leads nowhere",
            """
            {"type":"object","properties":{"n":{"type":"number","minimum":0,"exclusiveMinimum":true,
            "required":true},"pair":{"type":"array","items":[{"type":"string"}]},"list":{"type":"array"},
            "any":true,"far":{"$ref":"other.json"},"lost":{"$ref":"#/nothing"}}}""",
            "{\"n\":0.5,\"pair\":[\"a\"],\"far\":[1]}",
            "{\"n\":0}"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void itIsEnforcedAndEveryLoopAndDialectTakesIt(Case given) {
    server.lists("{\"name\":\"t\",\"inputSchema\":" + given.schema() + "}");
    try (McpTools remote = server.client().connect()) {
      Toolset tools = remote.toolset();
      assertThat(tools.call("t", given.bad()).isError()).isTrue();

      JsonNode schema = Json.parse(tools.specs().get(0).inputSchema());
      for (SchemaDialect dialect : SchemaDialect.values()) {
        JsonNode derived = dialect.deriveOrKeep(schema).json();
        assertThat(derived.path("type").asText()).isEqualTo("object");
        assertThat(derived.fieldNames())
            .toIterable()
            .contains("properties")
            .isSubsetOf("type", "properties", "required", "additionalProperties", "$defs");
        assertReferencesResolve(derived);
      }

      Agent react =
          ReActAgent.builder(ScriptedModel.calling("t", given.good()).thenSays("ok"))
              .name("worker")
              .description("Works.")
              .tools(tools)
              .build();
      ScriptedModel planner = ScriptedModel.saying(plan("t", given.good()), "ok");
      assertThat(
              RouterAgent.builder(ScriptedModel.saying("worker"))
                  .branch(react)
                  .build()
                  .run("q")
                  .text())
          .isEqualTo("ok");
      assertThat(ReWooAgent.builder(planner).tools(tools).build().run("q").text()).isEqualTo("ok");
      assertReferencesResolve(Json.parse(planner.requests().get(0).replySchemas().get(0)));
      assertThat(server.calls)
          .map(call -> Json.write(call.at("/params/arguments")))
          .containsExactly(given.good(), given.good());
    }
  }

  @Test
  void aPlanIsCheckedAgainstTheServersOutputSchema() {
    server.lists(
        """
        {"name":"price","inputSchema":{"properties":{"of":{"type":"number"}}},
        "outputSchema":{"type":"object","required":["result"],"properties":{"result":{"$ref":"#/$defs/P"}},
        "$defs":{"P":{"type":"object","properties":{"total":{"type":"number"}},"additionalProperties":false}}}}""");
    server.replies("{\"structuredContent\":{\"result\":{\"total\":19.900000000000000001}}}");
    String steps =
        """
        {"steps":[{"id":"E1","tool":"price","input":{}},{"id":"E2","tool":"price","input":{"of":"#E1.%s"}}]}""";
    ScriptedModel model =
        ScriptedModel.saying(steps.formatted("totl"), steps.formatted("total"), "ok");

    try (McpTools remote = server.client().connect()) {
      Outcome outcome = ReWooAgent.builder(model).tools(remote.toolset()).build().run("q");

      assertThat(outcome.text()).isEqualTo("ok");
      assertThat(server.calls)
          .map(call -> Json.write(call.at("/params/arguments")))
          .containsExactly("{}", "{\"of\":19.900000000000000001}");
    }
  }

  private static String plan(String tool, String input) {
    return "{\"steps\":[{\"id\":\"E1\",\"tool\":\"" + tool + "\",\"input\":" + input + "}]}";
  }

  private static void assertReferencesResolve(JsonNode schema) {
    for (String reference : schema.findValuesAsText("$ref")) {
      assertThat(reference).startsWith("#/$defs/");
      assertThat(schema.at(reference.substring(1)).isObject()).as(reference).isTrue();
    }
  }
}
