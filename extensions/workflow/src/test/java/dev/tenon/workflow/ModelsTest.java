package dev.tenon.workflow;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelsTest extends WorkflowFixture {
  private static final String CHAT = "workflow: {_type: chat_completion}\n";
  private static final String CHAT_REPLY =
      """
      {"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":"ok"}}]}""";
  private static final String RESPONSES_REPLY =
      """
      {"status":"completed","output":[{"type":"message","content":[{"type":"output_text","text":"ok"}]}]}""";

  @AutoClose final MockWebServer server = new MockWebServer();

  @BeforeEach
  void start() throws IOException {
    server.start(InetAddress.getLoopbackAddress(), 0);
    environment.put("URL", "http://127.0.0.1:" + server.getPort());
  }

  private RecordedRequest requestOf(String yaml, String reply) throws Exception {
    server.enqueue(
        new MockResponse.Builder()
            .addHeader("Content-Type", "application/json")
            .body(reply)
            .build());
    assertThat(from(yaml).load().agent().run("hi").isAnswered()).isTrue();
    return server.takeRequest();
  }

  private static JsonNode bodyOf(RecordedRequest request) {
    return Json.parse(request.getBody().utf8());
  }

  @Test
  void aModelHasTheContextSizeThatItIsGiven() throws IOException {
    String llms =
        "llms: {m: {_type: nim, model: nvidia/llama-3.3-nemotron-super-49b-v1,"
            + " base_url: '${URL}/v1', api_key: k, thinking: yes, context_size: 8000}}";

    assertThat(requireNonNull(from(CHAT + llms).load().agent().spec().model()).contextSize())
        .hasValue(8000);
  }

  @Test
  void optionsReachTheRequest() throws Exception {
    RecordedRequest request =
        requestOf(
            CHAT
                + """
        llms:
          m:
            _type: nim
            model: nvidia/llama-3.3-nemotron-super-49b-v1
            base_url: ${URL}/v1
            api_key: 007
            temperature: "0.5"
            top_p: .9
            max_tokens: 1_024
            context_size: 8000
            seed: 3
            thinking: yes
            apikey: hush
            guided_regex: a+
            default_headers: {X-Team: blue}
            chat_template_kwargs: {enable_thinking: no}
        """,
            CHAT_REPLY);
    ObjectNode body = (ObjectNode) bodyOf(request);
    assertThat(body.remove("messages").at("/0/content").asText())
        .startsWith("detailed thinking on\n");
    assertThat(body)
        .isEqualTo(
            Json.parse(
                """
        {"model":"nvidia/llama-3.3-nemotron-super-49b-v1","temperature":0.5,"top_p":0.9,"max_tokens":1024,"seed":3,
         "guided_regex":"a+","chat_template_kwargs":{"enable_thinking":false}}"""));
    assertThat(request.getHeaders().get("Authorization")).isEqualTo("Bearer 007");
    assertThat(request.getHeaders().get("X-Team")).isEqualTo("blue");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      _type: openai, model_name: m, base_url: '${URL}/v1'                | /v1/chat/completions
      _type: litellm, model: openai/m, api_base: '${URL}/v1'             | /v1/chat/completions
      _type: litellm, model: team/m, api_base: '${URL}/v1'               | /v1/chat/completions
      _type: vllm, model: m, base_url: '${URL}/v1'                       | /v1/chat/completions
      _type: azure_openai, azure_deployment: m, azure_endpoint: '${URL}' | /openai/deployments/m/chat/completions?api-version=2025-04-01-preview
      """)
  void eachTypeFindsItsRoute(String options, String route) throws Exception {
    assertThat(requestOf(CHAT + "llms: {m: {api_key: k, " + options + "}}", CHAT_REPLY).getTarget())
        .isEqualTo(route);
  }

  @Test
  void azureTakesResponsesToo() throws Exception {
    String llm = "_type: azure_openai, model: m, api_type: responses, azure_endpoint: '${URL}'";

    assertThat(
            requestOf(CHAT + "llms: {m: {api_key: k, " + llm + "}}", RESPONSES_REPLY).getTarget())
        .isEqualTo("/openai/responses?api-version=2025-04-01-preview");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      nim    | nvidia/nemotron-3.5-lightning-30b-a3b | {"chat_template_kwargs":{"enable_thinking":false,"a":1}}
      vllm   | nvidia/NVIDIA-Nemotron-3-Nano-30B     | {"chat_template_kwargs":{"enable_thinking":false,"a":1}}
      ollama | nemotron-3-nano                       | {"chat_template_kwargs":{"a":1},"reasoning_effort":"none"}
      """)
  void laterNemotronsAreToldNotToThinkByAField(String type, String model, String fields)
      throws Exception {
    String llm =
        "llms: {m: {_type: %s, model: %s, base_url: '${URL}', thinking: no, retry_max_wait: 5, chat_template_kwargs: {a: 1}}}";

    ObjectNode body = (ObjectNode) bodyOf(requestOf(CHAT + llm.formatted(type, model), CHAT_REPLY));

    assertThat(Json.write(body.remove("messages"))).doesNotContain("think");
    assertThat(body.remove(List.of("model"))).isEqualTo(Json.parse(fields));
  }

  @Test
  void theResponsesAgentSendsTheProvidersOwnTools() throws Exception {
    JsonNode body =
        bodyOf(
            requestOf(
                """
        llms:
          m: {_type: openai, model_name: m, api_type: responses, base_url: "${URL}/v1"}
        workflow:
          _type: responses_api_agent
          llm_name: m
          nat_tools: [shout]
          builtin_tools: [{type: code_interpreter, container: {type: auto}}]
          mcp_tools: [{server_label: docs, server_url: "https://docs.invalid"}]
        """,
                RESPONSES_REPLY));
    assertThat(body.path("tools").valueStream().map(tool -> tool.path("type").asText()))
        .containsExactlyInAnyOrder("function", "code_interpreter", "mcp");
    assertThat(body.path("parallel_tool_calls").asText()).isEqualTo("false");
  }

  @ParameterizedTest
  @CsvSource({"num_retries: 2, 2", "max_retries: 1, 2", "do_auto_retry: false, 1"})
  void retriesAreCounted(String option, int requests) throws IOException {
    for (int i = 0; i < 4; i++) {
      server.enqueue(new MockResponse.Builder().code(503).addHeader("Retry-After", "0").build());
    }
    Agent agent =
        from(CHAT + "llms: {m: {_type: openai, model: m, base_url: '${URL}', " + option + "}}")
            .load()
            .agent();
    assertThat(agent.run("hi").status()).isEqualTo(Outcome.Status.MODEL_FAILED);
    assertThat(server.getRequestCount()).isEqualTo(requests);
  }

  @Test
  void theModelAtHandIsAKeysProviderElseLocalAndIsNamed() throws IOException {
    assertThat(from(CHAT).load().summary())
        .containsPattern("Model: local:.* since no provider's key is set");
    environment.put("GOOGLE_API_KEY", "k");
    assertThat(from(CHAT).load().summary())
        .containsPattern("Model: gemini:.* \\(since GOOGLE_API_KEY is set\\)");
  }

  @Test
  void aChosenModelReplacesTheFilesAndNeedsNoneOfTheirKeys() throws IOException {
    Path gguf = write("tiny.gguf", "");
    WorkflowBuilder builder = from(CHAT + "llms: {m: {_type: nim, model: m}}");
    assertThat(builder.model("local:" + gguf).load().model("m").name())
        .isEqualTo("local:tiny.gguf");
    assertThat(builder.model("local:owner/repo").load().summary())
        .contains("Model: local:owner/repo (in place of");
    assertThatThrownBy(builder.model("opnai:x")::load)
        .hasMessageStartingWith("--model: ")
        .hasMessageContaining("openai?");
    assertThatThrownBy(builder.model("anthropic:x")::load)
        .hasMessageContaining("ANTHROPIC_API_KEY");
    assertThat(from(CHAT + "llms: {m: {_type: local, path: tiny.gguf}}").load().model().name())
        .isEqualTo("local:tiny.gguf");
  }

  @Test
  void theOlderTavilyFunctionTakesAQuestion() throws Exception {
    String yaml = "workflow: {_type: tavily_internet_search, base_url: '${URL}', max_results: 4}";
    assertThat(from(yaml).load().warnings()).singleElement().asString().contains("TAVILY_API_KEY");
    environment.put("TAVILY_API_KEY", "k");
    assertThat(Json.write(bodyOf(requestOf(yaml, "{\"results\":[]}"))))
        .isEqualTo("{\"query\":\"hi\",\"max_results\":4}");
  }
}
