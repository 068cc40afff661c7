package dev.tenon.provider;

import static dev.tenon.provider.Stub.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RequestsTest {
  private static final ToolSpec PAY = ToolSpec.builder("pay").description("Pays.").build();
  private static final ChatRequest HELLO =
      ChatRequest.of(Message.system("Be brief."), Message.user("Hello"));

  @AutoClose private final Stub stub = new Stub();

  private JsonNode sent(Wire wire, ModelBuilder model, ChatRequest request) {
    stub.send(wire.hi());
    assertThat(model.build().chat(request).text()).isEqualTo("Hi");
    return stub.body();
  }

  private JsonNode sent(Wire wire, ChatRequest request) {
    return sent(wire, stub.builder(wire.model), request);
  }

  @Test
  void nothingIsSentThatWasNotAskedFor() {
    assertThat(sent(Wire.CHAT, HELLO))
        .isEqualTo(
            tree(
                "{'model':'m','messages':[{'role':'system','content':'Be brief.'},{'role':'user','content':'Hello'}]}"));
    assertThat(sent(Wire.RESPONSES, HELLO))
        .isEqualTo(
            tree(
                """
            {'model':'m','store':false,'include':['reasoning.encrypted_content'],
             'instructions':'Be brief.','input':[{'role':'user','content':'Hello'}]}"""));
    assertThat(sent(Wire.GEMINI, HELLO))
        .isEqualTo(
            tree(
                """
            {'systemInstruction':{'parts':[{'text':'Be brief.'}]},
             'contents':[{'role':'user','parts':[{'text':'Hello'}]}]}"""));
    assertThat(sent(Wire.ANTHROPIC, HELLO).fieldNames())
        .toIterable()
        .containsExactly("model", "max_tokens", "system", "messages");
  }

  @ParameterizedTest
  @CsvSource({
    "CHAT, openai-chat, '', top_p, max_completion_tokens, seed",
    "CHAT, ollama, '', top_p, max_tokens, seed",
    "CHAT, mistral, '', top_p, max_tokens, random_seed",
    "RESPONSES, openai-responses, '', top_p, max_output_tokens,",
    "ANTHROPIC, anthropic, '', top_p, max_tokens,",
    "GEMINI, gemini, /generationConfig, topP, maxOutputTokens, seed",
  })
  void settingsHaveEachProvidersNames(
      Wire wire, String provider, String at, String topP, String limit, String seed) {
    ModelBuilder model = stub.builder(provider + ":m").temperature(0).topP(0.9).maxOutputTokens(99);

    JsonNode fields = sent(wire, seed == null ? model : model.seed(7), HELLO).at(at);

    assertThat(fields.path("temperature").asText()).isEqualTo("0.0");
    assertThat(fields.path(topP).asText()).isEqualTo("0.9");
    assertThat(fields.path(limit).asInt()).isEqualTo(99);
    assertThat(seed == null || fields.path(seed).asInt() == 7).isTrue();
  }

  @Test
  void extraFieldsAreMergedAndNullTakesOneOut() {
    ModelBuilder gemini =
        stub.builder("gemini:m")
            .topP(0.5)
            .bodyField("generationConfig", Map.of("thinkingConfig", Map.of("thinkingBudget", 0)));
    ModelBuilder chat =
        stub.builder("vllm:m")
            .bodyField("tool_choice", null)
            .bodyField("stop", List.of("a", true, new BigDecimal("1.10")));

    assertThat(sent(Wire.GEMINI, gemini, HELLO).path("generationConfig"))
        .isEqualTo(tree("{'topP':0.5,'thinkingConfig':{'thinkingBudget':0}}"));
    JsonNode body = sent(Wire.CHAT, chat, HELLO.withTools(List.of(PAY)));
    assertThat(body.has("tool_choice")).isFalse();
    assertThat(Json.write(body.path("stop"))).isEqualTo("[\"a\",true,1.10]");
  }

  @Test
  void aProvidersBuiltInToolsJoinTheRequestsOwn() {
    ModelBuilder model =
        stub.builder("openai-responses:m")
            .bodyField("tools", List.of(Map.of("type", "web_search")));

    JsonNode alone = sent(Wire.RESPONSES, model, HELLO).path("tools");
    JsonNode both = sent(Wire.RESPONSES, model, HELLO.withTools(List.of(PAY))).path("tools");

    assertThat(alone).isEqualTo(tree("[{'type':'web_search'}]"));
    assertThat(both.valueStream().map(tool -> tool.path("type").asText()))
        .containsExactly("function", "web_search");
  }

  @Test
  void headersAreAddedOrReplaced() {
    stub.send(Wire.ANTHROPIC.hi());

    stub.builder("anthropic:m")
        .header("Anthropic-Version", "2026-10-21")
        .header("X-Team", "a")
        .build()
        .chat(HELLO);

    Headers headers = stub.request().getHeaders();
    assertThat(headers.values("anthropic-version")).containsExactly("2026-10-21");
    assertThat(headers.get("X-Team")).isEqualTo("a");
  }

  @ParameterizedTest
  @EnumSource
  void argumentsGoBothWaysDigitForDigit(Wire wire) {
    String arguments = "{'a':12345678901234567.890,'b':1e2,'c':123456789012345678901234567890}";
    stub.send(wire.call(arguments, Wire.Ending.WHOLE), wire.hi());
    ChatModel model = stub.model(wire.model);

    ChatReply reply = model.chat(HELLO);
    ToolCall call = reply.message().toolCalls().get(0);
    model.chat(HELLO.followedBy(List.of(reply.message(), Message.toolResult(call, "ok", false))));

    assertThat(call.arguments()).isEqualTo(Stub.quoted(arguments));
    assertThat(reply.usage()).isEqualTo(wire.callUsage());
    stub.request();
    assertThat(stub.request().getBody().utf8().replace("\\", "")).contains(call.arguments());
  }

  @ParameterizedTest
  @EnumSource
  void eachTurnsRequestBeginsWithTheLastOnesBytes(Wire wire) {
    ChatModel model = stub.model(wire.model);
    ChatRequest request = HELLO.withTools(List.of(PAY));
    String last = "";
    for (int turn = 0; turn < 3; turn++) {
      stub.send(wire.call("{}", Wire.Ending.WHOLE));
      Message reply = model.chat(request).message();
      request =
          request.followedBy(
              List.of(reply, Message.toolResult(reply.toolCalls().get(0), "ok", false)));

      String body =
          stub.request()
              .getBody()
              .utf8()
              .replace(Stub.quoted(",'cache_control':{'type':'ephemeral'}"), "");
      assertThat(body).startsWith(last).contains("Pays.", "Be brief.");
      last = body.substring(0, body.length() - "]}".length());
    }
  }

  @Test
  void anthropicsCacheIsMarkedAtTheToolsTheSystemTextAndTheEnd() {
    ChatRequest request =
        HELLO
            .withTools(List.of(ToolSpec.builder("first").build(), PAY))
            .followedBy(List.of(Message.assistant("Yes?"), Message.user("Pay")));

    JsonNode body = sent(Wire.ANTHROPIC, request);

    assertThat(body.findValues("cache_control")).hasSize(3);
    for (String place : List.of("/tools/1", "/system/0", "/messages/2/content/0")) {
      assertThat(body.at(place + "/cache_control/type").asText()).isEqualTo("ephemeral");
    }
    assertThat(
            sent(
                    Wire.ANTHROPIC,
                    stub.builder("anthropic:m").bodyField("cache_control", null),
                    request)
                .findValues("cache_control"))
        .isEmpty();
  }

  @Test
  void anthropicsLimitLeavesRoomAfterThinking() {
    ModelBuilder model =
        stub.builder("anthropic:m").bodyField("thinking", Map.of("budget_tokens", 20_000));

    assertThat(sent(Wire.ANTHROPIC, model, HELLO).path("max_tokens").asInt()).isEqualTo(36_384);
  }

  @ParameterizedTest
  @EnumSource
  void anyTextSurvivesButHalfACharacter(Wire wire) {
    String text = "\"\\\n\u0000</script>é中😀";
    ToolSpec tool = PAY.toBuilder().description(text + "\uD83D").build();

    JsonNode body =
        sent(wire, ChatRequest.of(Message.user(text + "\uD83D")).withTools(List.of(tool)));

    assertThat(body.findValue("description").asText()).isEqualTo(text + "?");
    assertThat(Json.write(((ObjectNode) body).without("tools"))).contains(Json.quote(text + "?"));
  }

  @Test
  void oneConnectionServesStreamsAndWholeRepliesInTurn() {
    ChatModel model = stub.model(Wire.CHAT.model);
    stub.sendKeepingOpen(Wire.CHAT.streamHi());
    stub.send(Wire.CHAT.hi());

    model.chat(HELLO, Stub.into(new ArrayList<>()));
    model.chat(HELLO);

    assertThat(stub.body().at("/stream_options/include_usage").asBoolean()).isTrue();
    assertThat(stub.request().getExchangeIndex()).isEqualTo(1);
  }

  @Test
  void aUsersClientIsUsedWithoutNaglesDelay() {
    AtomicBoolean noDelay = new AtomicBoolean();
    Interceptor probe =
        chain -> {
          noDelay.set(chain.connection().socket().getTcpNoDelay());
          return chain.proceed(chain.request());
        };

    sent(
        Wire.CHAT,
        stub.builder("vllm:m")
            .httpClient(new OkHttpClient.Builder().addNetworkInterceptor(probe).build()),
        HELLO);

    assertThat(noDelay).isTrue();
  }
}
