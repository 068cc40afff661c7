package dev.tenon.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mockwebserver3.RecordedRequest;
import okhttp3.Headers;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelsTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  @AutoClose private final Stub stub = new Stub();

  @ParameterizedTest
  @CsvSource({
    "openai-chat:m, /v1/chat/completions, /v1/chat/completions, Authorization",
    "openai-responses:m, '', /v1/responses, Authorization",
    "openai:m, /v1/, /v1/chat/completions, Authorization",
    "compatible:m, '', /chat/completions, Authorization",
    "compatible:m, /api?tenant=7, /api/chat/completions?tenant=7, Authorization",
    "ollama:qwen3:8b, '', /v1/chat/completions, Authorization",
    "groq:m, '', /openai/v1/chat/completions, Authorization",
    "azure:m, /, /openai/v1/chat/completions, api-key",
    "azure-responses:m, /, /openai/v1/responses, api-key",
    "anthropic:m, '', /v1/messages, x-api-key",
    "anthropic:m, /v1, /v1/messages, x-api-key",
    "anthropic:m, /gateway, /gateway/v1/messages, x-api-key",
    "gemini:models/m, '', /v1beta/models/m:generateContent, x-goog-api-key",
    "gemini:../a?b, /v1, /v1/models/..%2Fa%3Fb:generateContent, x-goog-api-key",
  })
  void aBaseUrlMayBeWrittenInAnyUsualWay(String model, String base, String path, String keyHeader) {
    Stub.failure(() -> stub.builder(model).baseUrl(stub.url(base)).build().chat(HELLO));

    RecordedRequest request = stub.request();
    assertThat(request.getTarget()).isEqualTo(path);
    assertThat(request.getHeaders().get(keyHeader)).endsWith(Stub.KEY);
  }

  @Test
  void azuresDatedApiNamesTheDeployment() {
    stub.send(Wire.CHAT.hi());

    stub.builder("azure:mine").apiVersion("2024-12-01-preview").build().chat(HELLO);

    assertThat(stub.request().getTarget())
        .isEqualTo("/openai/deployments/mine/chat/completions?api-version=2024-12-01-preview");
  }

  @Test
  void geminiStreamsFromAnotherPath() {
    stub.send(Wire.GEMINI.streamHi());

    stub.model("gemini:m").chat(HELLO, Stub.into(new ArrayList<>()));

    assertThat(stub.request().getTarget())
        .isEqualTo("/v1beta/models/m:streamGenerateContent?alt=sse");
  }

  @Test
  void openAiItselfIsAskedThroughResponses() {
    Preset openAi = Presets.named("openai");

    assertThat(openAi.api()).isEqualTo(Preset.Api.RESPONSES);
    assertThat(Address.parse(openAi.baseUrl()).isVendorOf(openAi)).isTrue();
    assertThat(Address.parse("https://eu.api.openai.com/v1").isVendorOf(openAi)).isTrue();
    assertThat(Address.parse("https://myapi.openai.com.example/v1").isVendorOf(openAi)).isFalse();
  }

  @Test
  void theEnvironmentGivesTheKeyAndTheAddress() {
    stub.send(Wire.ANTHROPIC.hi());
    Map<String, String> environment =
        Map.of("ANTHROPIC_API_KEY", " secret\r\n", "ANTHROPIC_BASE_URL", stub.url(""));

    ChatModel model = Models.builder("Anthropic: claude").environment(environment::get).build();
    assertThat(stub.requestCount()).isZero();
    model.chat(HELLO);

    assertThat(model.name()).isEqualTo("anthropic:claude");
    Headers sent = stub.request().getHeaders();
    assertThat(sent.get("x-api-key")).isEqualTo("secret");
    assertThat(sent.get("anthropic-version")).isEqualTo("2023-06-01");
  }

  @Test
  void aVendorNeedsAKeyAndAServerOfOnesOwnDoesNot() {
    ModelException missing =
        Stub.failure(() -> Models.builder("nim:m").environment(name -> "").build());
    stub.send(Wire.CHAT.hi());
    Models.builder("nim:m").environment(name -> null).baseUrl(stub.url("")).build().chat(HELLO);

    assertThat(missing.kind()).isEqualTo(Kind.KEY);
    assertThat(missing).hasMessage("nim:m needs a key. Set NVIDIA_API_KEY.");
    assertThat(stub.request().getHeaders().get("Authorization")).isNull();
  }

  @Test
  void theFirstProviderWithAKeyIsFound() {
    Map<String, String> two =
        Map.of("OPENAI_API_KEY", " ", "GROQ_API_KEY", "a", "GOOGLE_API_KEY", "b");

    assertThat(Models.nameFromEnvironment(two::get)).get().asString().startsWith("gemini:gemini");
    assertThat(Models.nameFromEnvironment(Map.of("VLLM_API_KEY", "a")::get)).isEmpty();
    assertThat(Models.keyVariables("gemini")).containsExactly("GOOGLE_API_KEY", "GEMINI_API_KEY");
  }

  @Test
  void mistakesAreNamed() {
    assertThatThrownBy(() -> Models.of("gpt-4o"))
        .hasMessageContainingAll("provider:name", "ollama");
    assertThatThrownBy(() -> Models.of("openai:")).hasMessageContaining("provider:name");
    assertThatThrownBy(() -> Models.of("antropic:m"))
        .hasMessageContaining("Did you mean anthropic?");
    assertThatThrownBy(() -> Models.builder("azure:m").environment(name -> null).build())
        .hasMessageContaining("AZURE_OPENAI_ENDPOINT");
    assertThatThrownBy(() -> stub.builder("vllm:m").baseUrl("localhost:8000").build())
        .hasMessageContaining("http://");
    assertThatThrownBy(() -> stub.builder("vllm:m").topP(2)).hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> stub.builder("vllm:m").temperature(Double.NaN))
        .hasMessageContaining("temperature");
    assertThatThrownBy(() -> stub.builder("vllm:m").timeout(Duration.ZERO))
        .hasMessageContaining("timeout");
    assertThatThrownBy(() -> stub.builder("vllm:m").bodyField("a", new Object()))
        .hasMessageContaining("java.lang.Object");
    assertThatThrownBy(() -> stub.builder("vllm:m").bodyField("messages", 1).build())
        .hasMessageContaining("messages");
    assertThatThrownBy(() -> stub.builder("openai-responses:m").seed(1).build())
        .hasMessageContaining("openai-chat");
  }

  @Test
  void aModelCanBeSaidToLackAFeature() {
    stub.send(Wire.CHAT.hi());
    ChatModel model = stub.builder("vllm:m").without(Feature.REPLY_SCHEMAS).build();

    model.chat(HELLO.withReplySchemas(List.of("{\"type\":\"object\"}")));

    assertThat(model.supports(Feature.REPLY_SCHEMAS)).isFalse();
    assertThat(model.supports(Feature.TOOL_CALLS)).isTrue();
    assertThat(stub.body().has("response_format")).isFalse();
  }
}
