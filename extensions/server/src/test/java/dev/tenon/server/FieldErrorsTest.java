package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.internal.Json;
import dev.tenon.journal.JournalStore;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A refusal of arguments or of an answer says where each fault is. */
class FieldErrorsTest extends ServerTest {
  @Test
  void aToolsFaultsHaveTheirWholePaths() {
    String properties =
        "{'lines':{'type':'array','items':{'type':'object','additionalProperties':{'type':'integer'}}}}";
    serve(
        AgentServer.builder(Agents.echoing())
            .tools(Agents.tool("total", "Adds.", properties, in -> "0"))
            .toolRoutes(ToolAccess.ALL));
    String odd = "a.b[0]: " + "x".repeat(80);

    Client.Result refusal =
        client.post("/v1/tools/total", "{'lines':[{},{'" + odd + "':1.5,'7':true}],'more':1}");

    assertThat(refusal.status()).isEqualTo(422);
    assertThat(pathsIn(refusal))
        .containsExactlyInAnyOrder("[]", "[\"lines\",1,\"" + odd + "\"]", "[\"lines\",1,\"7\"]");
    assertThat(refusal.json().findValuesAsText("message"))
        .contains("expected an integer, but got 1.5.");
  }

  @Test
  void changedArgumentsHaveTheirFaultsPlaced() {
    serve(
        AgentServer.builder(new Till().agent())
            .journals(JournalStore.inMemory())
            .approverToken(Client.APPROVER_TOKEN));

    Client.Result refusal = decide("approve", "'arguments':{'amount':'much'}", Client.APPROVER);

    assertThat(pathsIn(refusal)).containsExactly("[\"order\"]", "[\"amount\"]");
  }

  @Test
  void anAnswerHasEveryWrongFormatPlaced() {
    serve(AgentServer.builder(asking()).journals(JournalStore.inMemory()));

    assertThat(pathsIn(decide("answer", "'answer':{'seats':0}")))
        .containsExactly("[\"mail\"]", "[\"seats\"]");
    assertThat(pathsIn(decide("answer", "'answer':{'mail':'x','day':'soon'}")))
        .containsExactly("[\"mail\"]", "[\"day\"]");
  }

  /** Asks with a form, and repeats the answer. */
  static Agent asking() {
    String form =
        """
        {"type":"object","required":["mail"],"properties":{
          "mail":{"type":"string","format":"email","title":"Your address"},
          "day":{"type":"string","format":"date"},
          "seats":{"type":"integer","minimum":1,"default":2},
          "room":{"type":"string","oneOf":[{"const":"a","title":"Attic"},{"const":"c","title":"Cellar"}]}}}""";
    Toolset tools =
        Toolset.of(
            ToolSpec.builder("book").description("Books.").readOnly(true).build(),
            (arguments, context) ->
                ToolResult.ofText(context.ask(Question.form("For whom?", form)).text()));
    return Agent.ofTool(tools, "book", input -> "{}");
  }

  private Client.Result decide(String verb, String field, String... headers) {
    Client.Result held = client.post("/generate", Client.HELLO);
    return client.post(
        "/v1/runs/" + held.at("/run/id") + "/" + verb,
        "{'hold':'" + held.at("/run/holds/0/id") + "','by':'eve'," + field + "}",
        headers);
  }

  private static List<String> pathsIn(Client.Result refusal) {
    return refusal.json().path("fields").findValues("path").stream().map(Json::write).toList();
  }
}
