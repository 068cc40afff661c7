package dev.tenon.provider;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SchemaRequestsTest {
  private static final String CLOSED =
      "{'type':'object','properties':{'%s':{'type':'string'}},'required':['%s'],'additionalProperties':false}";
  private static final String TIGHT = schema("tight");
  private static final String LOOSE = schema("loose");
  private static final String OPEN = Stub.quoted("{'type':'object','properties':{'open':{}}}");
  private static final String LIST = Stub.quoted("{'type':'array','items':{'type':'integer'}}");
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  @AutoClose private final Stub stub = new Stub();

  private static String schema(String property) {
    return Stub.quoted(CLOSED.replace("%s", property));
  }

  private static ToolSpec tool(String name, String schema) {
    return ToolSpec.builder(name).inputSchema(schema).build();
  }

  private static MockResponse.Builder refusal() {
    return Stub.json(400, "{'error':{'message':'Request contains an invalid argument.'}}");
  }

  private JsonNode sent(Wire wire, ModelBuilder model, ChatRequest request) {
    stub.send(wire.hi());
    model.build().chat(request);
    return stub.body();
  }

  /** The property of the next request's only schema. */
  private String nextSchema() {
    JsonNode properties = stub.body().findPath("properties");
    return properties.isEmpty() ? "none" : properties.fieldNames().next();
  }

  @ParameterizedTest
  @CsvSource({
    "CHAT, /response_format/json_schema/schema",
    "RESPONSES, /text/format/schema",
    "ANTHROPIC, /output_config/format/schema",
    "GEMINI, /generationConfig/responseJsonSchema"
  })
  void theFirstSchemaIsSentBesideTools(Wire wire, String place) {
    ChatRequest request =
        HELLO.withTools(List.of(tool("a", LOOSE))).withReplySchemas(List.of(TIGHT, LOOSE));

    assertThat(sent(wire, stub.builder(wire.model), request).at(place))
        .isEqualTo(Json.parse(TIGHT));
  }

  @ParameterizedTest
  @EnumSource
  void aRefusedSchemaGivesWayToTheNextThenToNoneAndIsRemembered(Wire wire) {
    stub.send(refusal(), wire.hi(), refusal(), wire.hi(), wire.hi());
    ChatModel model = stub.model(wire.model);

    for (int i = 0; i < 3; i++) {
      assertThat(model.chat(HELLO.withReplySchemas(List.of(TIGHT, LOOSE))).text()).isEqualTo("Hi");
    }

    assertThat(Stream.generate(this::nextSchema).limit(5))
        .containsExactly("tight", "loose", "loose", "none", "none");
  }

  @Test
  void aRefusalThatHadAnotherCauseIsReportedAndNotHeldAgainstTheSchema() {
    stub.send(
        refusal(),
        Stub.json(400, "{'error':{'message':'temperature is not supported'}}"),
        Wire.CHAT.hi());
    ChatModel model = stub.model("vllm:m");
    ChatRequest request = HELLO.withReplySchemas(List.of(TIGHT));

    assertThat(Stub.failure(() -> model.chat(request))).hasMessageContaining("temperature");
    model.chat(request);

    assertThat(Stream.generate(this::nextSchema).limit(3))
        .containsExactly("tight", "none", "tight");
  }

  @Test
  void aServerThatCrashesOnASchemaIsAskedWithout() {
    stub.send(
        Stub.json(500, "{'error':{'message':'JSON schema conversion failed'}}"), Wire.CHAT.hi());

    stub.model("llama-server:m").chat(HELLO.withReplySchemas(List.of(TIGHT)));

    assertThat(Stream.generate(this::nextSchema).limit(2)).containsExactly("tight", "none");
  }

  @Test
  void anUnknownModelIsNotAskedAgain() {
    stub.send(Stub.json(400, "{'error':{'code':'model_not_found','message':'No such model'}}"));

    Stub.failure(
        () -> stub.model("openai-responses:m").chat(HELLO.withReplySchemas(List.of(TIGHT))));

    assertThat(stub.requestCount()).isEqualTo(1);
  }

  @Test
  void openAiGetsASchemaThatItEnforcesOrElseOneThatItShows() {
    Function<List<String>, JsonNode> format =
        schemas ->
            sent(
                    Wire.RESPONSES,
                    stub.builder("openai-responses:m"),
                    HELLO.withReplySchemas(schemas))
                .at("/text/format");

    assertThat(format.apply(List.of(OPEN, LOOSE)))
        .isEqualTo(
            Stub.tree(
                "{'type':'json_schema','name':'reply','strict':true,'schema':" + LOOSE + "}"));
    assertThat(format.apply(List.of(LIST, OPEN)))
        .isEqualTo(
            Stub.tree(
                "{'type':'json_schema','name':'reply','strict':false,'schema':" + OPEN + "}"));
    assertThat(format.apply(List.of(LIST)).isMissingNode()).isTrue();
  }

  @Test
  void aSchemaThatWouldShutOutToolCallsIsNotSent() {
    ChatRequest request =
        HELLO.withTools(List.of(tool("a", LOOSE))).withReplySchemas(List.of(TIGHT));

    assertThat(sent(Wire.CHAT, stub.builder("vllm:m"), request).has("response_format")).isFalse();
  }

  @ParameterizedTest
  @EnumSource(names = {"CHAT", "RESPONSES", "ANTHROPIC"})
  void strictModeIsDecidedToolByTool(Wire wire) {
    ChatRequest request =
        HELLO.withTools(List.of(tool("a", TIGHT), tool("open", OPEN), tool("excused", TIGHT)));

    JsonNode tools =
        sent(
                wire,
                stub.builder(wire.model).strictTools(tool -> !tool.name().equals("excused")),
                request)
            .path("tools");

    assertThat(tools.valueStream().map(tool -> tool.findPath("strict").asBoolean()))
        .containsExactly(true, false, false);
  }

  @Test
  void anthropicsStrictToolsStayWithinItsLimits() {
    String optional =
        Stub.quoted(
            "{'type':'object','properties':{'a':{'type':'string'},'b':{'type':'string'}},'additionalProperties':false}");
    Function<String, Integer> strictOf25 =
        schema -> {
          List<ToolSpec> tools =
              IntStream.range(0, 25).mapToObj(i -> tool("t" + i, schema)).toList();
          return sent(Wire.ANTHROPIC, stub.builder("anthropic:m"), HELLO.withTools(tools))
              .findValues("strict")
              .size();
        };

    assertThat(strictOf25.apply(TIGHT)).isEqualTo(20);
    assertThat(strictOf25.apply(optional)).isEqualTo(12);
  }

  @Test
  void refusedStrictToolsAreSentPlainFromThenOnAndTheReplySchemaReturns() {
    stub.send(refusal(), refusal(), Wire.ANTHROPIC.hi(), Wire.ANTHROPIC.hi());
    ChatModel model = stub.model("anthropic:m");
    ChatRequest request =
        HELLO.withTools(List.of(tool("a", LOOSE))).withReplySchemas(List.of(TIGHT));

    model.chat(request);
    model.chat(request);

    assertThat(
            Stream.generate(stub::body)
                .limit(4)
                .map(body -> body.has("output_config") + " " + body.findPath("strict").asBoolean()))
        .containsExactly("true true", "false true", "false false", "true false");
  }

  @Test
  void aToolWithABrokenSchemaIsNamed() {
    assertThat(
            Stub.failure(
                () -> stub.model("vllm:m").chat(HELLO.withTools(List.of(tool("odd", "{"))))))
        .hasMessageContaining("the schema of the tool odd");
  }
}
