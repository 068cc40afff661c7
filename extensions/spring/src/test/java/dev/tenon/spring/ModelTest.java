package dev.tenon.spring;

import static dev.tenon.spring.Fixtures.APPLICATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.local.LocalEmbedder;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Embedder;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.core.env.StandardEnvironment;

class ModelTest {
  @Test
  void thePropertiesReachTheProvider() throws IOException {
    try (MockWebServer scripted = new MockWebServer()) {
      scripted.start(InetAddress.getLoopbackAddress(), 0);
      scripted.enqueue(
          new MockResponse.Builder()
              .addHeader("Content-Type", "application/json")
              .body(
                  """
                  {"choices":[{"finish_reason":"stop","message":{"content":"Hi"}}],
                   "usage":{"prompt_tokens":111,"completion_tokens":1000,
                            "prompt_tokens_details":{"cached_tokens":10,"cache_write_tokens":100}}}""")
              .build());
      APPLICATION
          .withPropertyValues(
              "tenon.model=vllm:m",
              "tenon.base-url=http://127.0.0.1:" + scripted.getPort() + "/v1",
              "tenon.api-key=key-1",
              "tenon.temperature=0.5",
              "tenon.top-p=0.25",
              "tenon.seed=3",
              "tenon.prices.input=2",
              "tenon.prices.output=8",
              "tenon.prices.cached-input=1",
              "tenon.prices.cache-write=3",
              "tenon.max-output-tokens=70",
              "tenon.context-size=9000",
              "tenon.headers.X-Team=shop",
              "tenon.without=reply-schemas")
          .run(
              context -> {
                Outcome outcome =
                    context.getBean(Agents.class).react().maxCost(1).build().run("Go");
                assertThat(outcome.text()).isEqualTo("Hi");
                assertThat(outcome.cost().orElseThrow()).isEqualByComparingTo("0.008312");
                assertThat(
                        context.getBean(ChatModel.class).supports(ChatModel.Feature.REPLY_SCHEMAS))
                    .isFalse();
                assertThat(context.getBean(ChatModel.class).contextSize()).hasValue(9000);
                RecordedRequest request = scripted.takeRequest();
                assertThat(request.getHeaders().get("Authorization")).isEqualTo("Bearer key-1");
                assertThat(request.getHeaders().get("X-Team")).isEqualTo("shop");
                assertThat(request.getBody().utf8())
                    .contains(
                        "\"model\":\"m\"",
                        "\"temperature\":0.5",
                        "\"top_p\":0.25",
                        "\"seed\":3",
                        "tokens\":70");
              });
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tenon.model=gpt-4o          | tenon.model       | provider:name
          tenon.model=                | tenon.model       | provider:name
          tenon.model=opnai:x         | tenon.model       | Did you mean openai?
          tenon.model=anthropic:x     | ANTHROPIC_API_KEY | tenon.api-key
          tenon.model=local:./no.gguf | tenon.model       | There is no model at
          tenon.temperature=-1        | tenon.temperature | 0 or more
          tenon.temperature=warm      | tenon.temperature | warm
          tenon.temprature=1          | tenon.temprature  | left unbound
          tenon.prices.input=1        | tenon.prices.output | missing
          tenon.prices.input=-1       | tenon.prices.input | from 0
          tenon.prices.input=NaN      | tenon.prices.input | NaN
          tenon.timeout=0             | tenon.timeout     | from 1 ms
          tenon.base-url=nowhere      | tenon.model       | base URL is not a URL
          tenon.api-key=${UNSET_KEY}  | tenon.api-key     | a variable that is not set
          tenon.embedder=groq:x       | tenon.embedder    | groq has no embedding models
          tenon.embedder=mistral:x    | tenon.embedder    | MISTRAL_API_KEY
          """)
  void aWrongPropertyStopsTheStart(String property, String name, String reason) {
    APPLICATION
        .withInitializer(
            context ->
                context
                    .getEnvironment()
                    .getPropertySources()
                    .remove(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME))
        .withPropertyValues("tenon.model=ollama:m", property)
        .run(
            context ->
                assertThat(context)
                    .getFailure()
                    .hasStackTraceContaining(name)
                    .hasStackTraceContaining(reason));
  }

  @ParameterizedTest
  @CsvSource({
    "tenon.seed=1,                   vllm,   /shared/embeddings, Bearer shared",
    "tenon.model=vllm:m,             vllm,   /shared/embeddings, Bearer shared",
    "tenon.model=ollama:m,           vllm,   /own/embeddings,    Bearer own",
    "tenon.model=openai-chat:m,      openai, /shared/embeddings, Bearer shared",
    "tenon.model=openai-responses:m, openai, /shared/embeddings, Bearer shared",
    "tenon.model=compatible:m,       openai, /own/embeddings,    Bearer own"
  })
  void theEmbedderSharesTheAddressAndKeyOnlyOfItsOwnProvider(
      String model, String provider, String path, String key) throws IOException {
    try (MockWebServer scripted = new MockWebServer()) {
      scripted.start(InetAddress.getLoopbackAddress(), 0);
      scripted.enqueue(new MockResponse.Builder().body("{\"data\":[{\"embedding\":[2]}]}").build());
      String server = "http://127.0.0.1:" + scripted.getPort();
      APPLICATION
          .withPropertyValues(
              model,
              "tenon.embedder=" + provider + ":e",
              "tenon.base-url=" + server + "/shared",
              "tenon.api-key=shared",
              "VLLM_BASE_URL=" + server + "/own",
              "VLLM_API_KEY=own",
              "OPENAI_BASE_URL=" + server + "/own",
              "OPENAI_API_KEY=own")
          .run(
              context -> {
                assertThat(context.getBean(Embedder.class).embed("Hi")).containsExactly(2);
                RecordedRequest request = scripted.takeRequest();
                assertThat(request.getTarget()).isEqualTo(path);
                assertThat(request.getHeaders().get("Authorization")).isEqualTo(key);
              });
    }
  }

  @Test
  void thereIsAnEmbedderOnlyIfOneIsNamed() {
    APPLICATION
        .run(context -> assertThat(context).doesNotHaveBean(Embedder.class))
        .withPropertyValues("tenon.embedder=local")
        .run(context -> assertThat(context).hasSingleBean(LocalEmbedder.class));
  }

  @Test
  void theApplicationsOwnModelWins() {
    ChatModel scripted = ScriptedModel.saying("mine");
    APPLICATION
        .withPropertyValues("tenon.model=openai:gpt-4o")
        .withBean(ChatModel.class, () -> scripted)
        .run(context -> assertThat(context).getBean(ChatModel.class).isSameAs(scripted));
  }

  @Test
  void springAisModelServesUnlessOneIsNamed() {
    org.springframework.ai.chat.model.ChatModel scripted =
        prompt -> new ChatResponse(List.of(new Generation(new AssistantMessage("Hi"))));
    APPLICATION
        .withBean(org.springframework.ai.chat.model.ChatModel.class, () -> scripted)
        .run(
            context ->
                assertThat(
                        context
                            .getBean(ChatModel.class)
                            .chat(ChatRequest.of(Message.user("Go")))
                            .text())
                    .isEqualTo("Hi"))
        .withPropertyValues("tenon.model=ollama:m")
        .run(context -> assertThat(context.getBean(ChatModel.class).name()).isEqualTo("ollama:m"));
  }

  @Test
  void withNoModelOnlyAnAgentIsRefused() {
    APPLICATION.run(
        context ->
            assertThatThrownBy(context.getBean(Agents.class)::rewoo)
                .hasMessageStartingWith("There is no model. Set tenon.model"));
  }

  @Test
  void aLocalModelNeedsItsJar() {
    APPLICATION
        .withPropertyValues("tenon.model=local")
        .run(context -> assertThat(context).hasSingleBean(LocalModel.class))
        .withClassLoader(new FilteredClassLoader(LocalModel.class))
        .run(
            context ->
                assertThat(context).getFailure().hasMessageContaining("dev.tenon:tenon-local"));
  }

  @Test
  void everyPropertyIsDescribedForEditors() throws IOException {
    JsonNode metadata =
        Json.parse(
            Files.readString(
                Path.of("target/classes/META-INF/spring-configuration-metadata.json")));

    assertThat(metadata.path("properties"))
        .hasSize(
            TenonProperties.class.getRecordComponents().length
                - 1
                + TenonProperties.Prices.class.getRecordComponents().length)
        .allSatisfy(property -> assertThat(property.path("description").asText()).isNotBlank());
  }
}
