package dev.tenon.provider;

import static dev.tenon.provider.Stub.json;
import static dev.tenon.provider.Stub.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.provider.Wire.Ending;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Requests that are legal, and that some servers refuse all the same. */
class RefusedFormsTest {
  private static final ToolSpec PAY =
      ToolSpec.builder("pay")
          .description("Pays.")
          .inputSchema(
              Stub.quoted(
                  """
                  {'type':'object','required':['ids[]'],
                   'properties':{
                     'ids[]':{'type':'array','items':{'$ref':'#/$defs/Line'}},
                     'ids':{'type':'string'},
                     'notes':{'type':'object','additionalProperties':{'type':'string'}}},
                   '$defs':{'Line':{'type':'object','properties':{'$sum':{},'名':{}}}}}"""))
          .build();
  private static final String OWN = "{'ids[]':[{'$sum':1.50,'名':2}],'notes':{'sum':'','$sum':''}}";
  private static final String SENT = "{'ids_2':[{'sum':1.50,'p':2}],'notes':{'sum':'','$sum':''}}";
  private static final ToolCall FIRST = ToolCall.of("first", "pay", "{}");
  private static final ToolCall SECOND = ToolCall.of("second", "pay", "{}");
  private static final ChatRequest AFTER_CALLS =
      ChatRequest.of(
              Message.system("Be brief."),
              Message.user("Pay"),
              Message.assistant("", List.of(FIRST, SECOND))
                  .withProviderData(
                      ProviderData.of(
                          "chat-completions/compatible",
                          Stub.quoted("{'fields':{'reasoning':'hm'}}"))),
              Message.toolResult(FIRST, "", false),
              Message.toolResult(SECOND, "Paid", false),
              Message.user("More"))
          .withTools(List.of(PAY));

  @AutoClose private final Stub stub = new Stub();
  private final ChatModel model = stub.builder("compatible:m").maxOutputTokens(9).build();

  private static MockResponse.Builder refusal(String words) {
    return Stub.raw(400, "application/json", "{\"error\":{\"message\":" + Json.quote(words) + "}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          text content blocks must be non-empty           | /messages/2/content           | null
          Bad request                                     | /messages/2/content           | null
          Unknown field: stream_options                   | /stream_options               |
          tool_choice is not supported                    | /tool_choice                  |
          Use 'max_completion_tokens' instead.            | /max_completion_tokens        | 9
          property 'reasoning' is unsupported             | /messages/2/reasoning         |
          reasoning_content is missing in assistant call  | /messages/2/reasoning_content | ""
          System role not supported                       | /messages/0/content           | "Be brief.\\n\\nPay"
          Unexpected role 'user' after role 'tool'        | /messages/5/role              | "assistant"
          function_response.name: Name cannot be empty    | /messages/3/name              | "pay"
          must be a-z, A-Z, 0-9, with a length of 9       | /messages/3/tool_call_id      | "c10000000"
          only supports single tool-calls at once!        | /messages/4/tool_calls/0/id   | "second"
          Property keys should match pattern              | /tools/0/function/parameters/required | ["ids_2"]
          """)
  void theOtherFormIsTriedOnceAndKept(String error, String place, String value) {
    stub.send(refusal(error), Wire.CHAT.streamHi(), Wire.CHAT.streamHi());

    assertThat(model.chat(AFTER_CALLS, Stub.into(new ArrayList<>())).text()).isEqualTo("Hi");
    model.chat(AFTER_CALLS, Stub.into(new ArrayList<>()));

    JsonNode refused = stub.body();
    JsonNode taken = stub.body();
    JsonNode changed = taken.at(place);
    assertThat(changed).isNotEqualTo(refused.at(place));
    assertThat(changed.isMissingNode() ? null : Json.write(changed)).isEqualTo(value);
    assertThat(stub.body()).isEqualTo(taken);
  }

  @Test
  void aServerMayRefuseSeveralFormsInTurn() {
    stub.send(refusal("tool_choice?"), refusal("No"), refusal("System role?"), Wire.CHAT.hi());

    model.chat(AFTER_CALLS);

    stub.request();
    stub.request();
    stub.request();
    JsonNode taken = stub.body();
    assertThat(taken.has("tool_choice")).isFalse();
    assertThat(taken.at("/messages/1/content").isNull()).isTrue();
  }

  @Test
  void aChangeThatDoesNotHelpIsForgottenAndHidesNoError() {
    stub.send(refusal("Bad temperature"), refusal("content must be a string"), Wire.CHAT.hi());

    assertThat(Stub.failure(() -> model.chat(AFTER_CALLS))).hasMessageContaining("Bad temperature");
    model.chat(AFTER_CALLS);

    JsonNode first = stub.body();
    stub.request();
    assertThat(stub.body()).isEqualTo(first);
    assertThat(first.at("/messages/3/content").asText()).isEqualTo("(empty)");
  }

  @ParameterizedTest
  @EnumSource(names = {"ANTHROPIC", "GEMINI"})
  void parametersAreRenamedOnTheWireAlone(Wire wire) {
    stub.send(wire.call(SENT, Ending.WHOLE), wire.hi());
    ChatModel vendor = stub.model(wire.model);
    ChatRequest request = ChatRequest.of(Message.user("Pay")).withTools(List.of(PAY));

    Message asked = vendor.chat(request).message();
    ToolCall call = asked.toolCalls().get(0);
    vendor.chat(request.followedBy(List.of(asked, Message.toolResult(call, "Paid", false))));

    assertThat(call.arguments()).isEqualTo(Stub.quoted(OWN));
    JsonNode tools = stub.body().path("tools");
    assertThat(tools.findValues("properties").stream().flatMap(JsonNode::propertyStream))
        .extracting(property -> property.getKey())
        .containsExactlyInAnyOrder("ids_2", "ids", "notes", "sum", "p");
    assertThat(tools.findValue("required")).isEqualTo(tree("['ids_2']"));
    assertThat(Json.write(tools)).contains("also called ids[]");
    JsonNode again = stub.body();
    assertThat(again.path("tools")).isEqualTo(tools);
    assertThat(again.findValue(wire == Wire.GEMINI ? "args" : "input")).isEqualTo(tree(SENT));
  }

  @ParameterizedTest
  @CsvSource({
    "openai-chat:m, '', , /v1/responses",
    "openai:m, /v1, , /v1/responses",
    "azure:m, '', , /openai/v1/responses",
    "azure:m, '', 2024-10-21, /openai/v1/responses",
    "azure:m, '', 2025-04-01-preview, /openai/responses?api-version=2025-04-01-preview",
    "azure:m, /openai/deployments/m, 2025-04-01-preview, /openai/responses?api-version=2025-04-01-preview"
  })
  void aModelThatTakesToolsOnlyThroughResponsesIsAskedThere(
      String name, String base, String version, String target) {
    stub.send(
        refusal("Function tools with reasoning_effort are not supported. Use /v1/responses."),
        Wire.RESPONSES.hi(),
        Wire.RESPONSES.hi());
    ModelBuilder builder =
        stub.builder(name).baseUrl(stub.url(base)).bodyField("reasoning_effort", "low");
    ChatModel moved = (version == null ? builder : builder.apiVersion(version)).build();

    assertThat(moved.chat(AFTER_CALLS).text()).isEqualTo("Hi");
    moved.chat(AFTER_CALLS);

    String keyHeader = name.startsWith("azure") ? "api-key" : "Authorization";
    stub.request();
    assertThat(stub.body().path("reasoning")).isEqualTo(tree("{'effort':'low'}"));
    RecordedRequest later = stub.request();
    assertThat(later.getTarget()).isEqualTo(target);
    assertThat(later.getHeaders().get(keyHeader)).endsWith(Stub.KEY);
  }

  @Test
  void anthropicsStrictModeGetsRequiredPropertiesFirst() {
    stub.send(json(200, "{'content':[]}"));
    String schema =
        """
        {'type':'object','additionalProperties':false,'required':['query'],
         'properties':{'region':{'type':'string'},'query':{'type':'string'}}}""";
    ToolSpec search = PAY.toBuilder().inputSchema(Stub.quoted(schema)).build();

    stub.model("anthropic:m")
        .chat(
            AFTER_CALLS.withTools(List.of(search)).withReplySchemas(List.of(Stub.quoted(schema))));

    assertThat(stub.body().findValues("properties"))
        .hasSize(2)
        .allSatisfy(
            properties ->
                assertThat(properties.fieldNames())
                    .toIterable()
                    .containsExactly("query", "region"));
  }
}
