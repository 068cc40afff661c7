package dev.tenon.provider;

import static dev.tenon.provider.Stub.json;
import static dev.tenon.provider.Stub.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.net.ConnectException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Endings, errors and defaults as the vendors' own clients have them. */
class VendorsTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  @AutoClose private final Stub stub = new Stub();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          nim              | 410 | {'detail':'It reached its end of life'}                         | BAD_REQUEST    | the model is gone
          anthropic        | 404 | {'error':{'type':'not_found_error','message':'model: m'}}       | BAD_REQUEST    | the model is gone
          groq             | 400 | {'error':{'code':'model_decommissioned','message':'No'}}        | BAD_REQUEST    | the model is gone
          anthropic        | 200 | {'content':[],'stop_reason':'schema_enforcement_failed'}        | MALFORMED_CALL | schema_enforcement_failed
          anthropic        | 200 | {'content':[],'stop_reason':'refusal','stop_details':{'category':'bio','explanation':'No'}} | REFUSAL | No (bio)
          anthropic        | 429 | {'error':{'type':'rate_limit_error','details':{'error_code':'enforced_spend_limit_reached'}}} | QUOTA | used up
          openai-responses | 403 | {'error':{'code':'misalignment_policy_violation'}}              | REFUSAL        | declined
          openai-chat      | 400 | {'error':{'code':'cyber_policy'}}                               | REFUSAL        | declined
          openai-responses | 200 | {'output':[],'error':{'code':'bio_policy'}}                     | REFUSAL        | declined
          openai-responses | 200 | {'output':[],'status':'incomplete','incomplete_details':{'reason':'reasoning_deadline_exceeded'}} | CUT_OFF | less reasoning
          gemini           | 200 | {'candidates':[{'finishReason':'ESCALATION'}]}                  | REFUSAL        | ESCALATION
          gemini           | 200 | {'candidates':[{'finishReason':'PUP_LIMITED_DISABLED'}]}        | REFUSAL        | PUP_LIMITED
          gemini           | 200 | {'candidates':[{'finishReason':'CONTINUATION'}]}                | CUT_OFF        | cut off
          """)
  void aFinalWordIsNamedAndNotAskedAgain(
      String provider, int status, String body, Kind kind, String said) {
    stub.send(json(status, body));
    ChatRequest request = HELLO.withReplySchemas(List.of("{\"type\":\"object\"}"));

    ModelException failure = Stub.failure(() -> stub.model(provider + ":m").chat(request));

    assertThat(failure.kind()).isEqualTo(kind);
    assertThat(failure).hasMessageContaining(said);
    assertThat(stub.requestCount()).isOne();
  }

  @Test
  void geminiGoesOnFromItsToken() {
    stub.send(
        Stub.events(
            "{'candidates':[{'content':{'parts':[{'text':'Oh, '}]},'finishReason':'CONTINUATION',"
                + "'continuationToken':'t1'}],'usageMetadata':{'promptTokenCount':3,"
                + "'toolUsePromptTokenCount':4,'candidatesTokenCount':2}}"),
        Wire.GEMINI.streamHi());
    List<String> pieces = new ArrayList<>();

    ChatReply reply = stub.model("gemini:m").chat(HELLO, Stub.into(pieces));

    assertThat(reply.text()).isEqualTo("Oh, Hi").isEqualTo(String.join("", pieces));
    assertThat(reply.usage()).isEqualTo(Usage.of(7, 2));
    JsonNode contents = stub.body().path("contents");
    JsonNode second = stub.body();
    assertThat(second.path("contents")).isEqualTo(contents);
    assertThat(second.path("continuationToken").asText()).isEqualTo("t1");
  }

  @Test
  void anthropicGetsAPausedTurnBack() {
    String blocks = "[{'type':'text','text':'Oh, '},{'type':'server_tool_use','id':'s'}]";
    stub.send(
        json(200, "{'stop_reason':'pause_turn','content':" + blocks + "}"), Wire.ANTHROPIC.hi());

    assertThat(stub.model("anthropic:m").chat(HELLO).text()).isEqualTo("Oh, Hi");

    stub.request();
    assertThat(stub.body().at("/messages/1"))
        .isEqualTo(tree("{'role':'assistant','content':" + blocks + "}"));
  }

  @Test
  void aReplyThatPausesForEverIsCutOffWithItsCost() {
    for (int i = 0; i < 16; i++) {
      stub.send(json(200, "{'stop_reason':'pause_turn','content':[],'usage':{'input_tokens':1}}"));
    }

    ModelException failure = Stub.failure(() -> stub.model("anthropic:m").chat(HELLO));

    assertThat(failure.kind()).isEqualTo(Kind.CUT_OFF);
    assertThat(failure.usage().inputTokens()).isEqualTo(16);
  }

  @Test
  void geminisVariablesAreThoseOfGooglesClient() {
    stub.send(Wire.GEMINI.hi());
    Map<String, String> environment =
        Map.of(
            "GEMINI_API_KEY", "a", "GOOGLE_API_KEY", "b", "GOOGLE_GEMINI_BASE_URL", stub.url(""));

    Models.builder("gemini:m").environment(environment::get).build().chat(HELLO);

    assertThat(stub.request().getHeaders().get("x-goog-api-key")).isEqualTo("b");
  }

  @Test
  void retiredModelsAreNotTheDefault() {
    assertThat(Models.nameFromEnvironment(Map.of("NVIDIA_API_KEY", "k")::get))
        .hasValue("nim:nvidia/nemotron-3.5-lightning-30b-a3b");
    assertThat(Models.nameFromEnvironment(Map.of("DEEPSEEK_API_KEY", "k")::get))
        .hasValue("deepseek:deepseek-flash");
  }

  @Test
  void llamaServerIsLookedForAtItsNewPortAndThenAtItsOld() {
    stub.send(Wire.CHAT.hi(), Wire.CHAT.hi());
    List<Integer> ports = new ArrayList<>();
    // Neither port is dialled: one is refused here, and the other leads to the stub.
    Interceptor onlyTheOld =
        chain -> {
          ports.add(chain.request().url().port());
          if (chain.request().url().port() != 8080) {
            throw new ConnectException("refused");
          }
          return chain.proceed(chain.request().newBuilder().url(HttpUrl.get(stub.url(""))).build());
        };
    ChatModel model =
        Models.builder("llama-server:m")
            .environment(name -> null)
            .httpClient(new OkHttpClient.Builder().addInterceptor(onlyTheOld).build())
            .build();

    model.chat(HELLO);
    model.chat(HELLO);

    assertThat(ports).containsExactly(9931, 8080, 8080);
  }
}
