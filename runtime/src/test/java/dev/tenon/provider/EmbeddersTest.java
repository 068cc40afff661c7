package dev.tenon.provider;

import static dev.tenon.provider.Stub.failure;
import static dev.tenon.provider.Stub.json;
import static dev.tenon.provider.Stub.tree;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmbeddersTest {
  private static final List<String> TWO = List.of("a", "b");

  @AutoClose private final Stub stub = new Stub();

  private EmbedderBuilder builder(String name) {
    return Embedders.builder(name)
        .environment(unset -> null)
        .baseUrl(stub.url(""))
        .apiKey(Stub.KEY);
  }

  /** A reply in both formats, with the vectors [from] to [to - 1]. */
  private static MockResponse.Builder counting(int from, int to) {
    String items =
        IntStream.range(from, to)
            .mapToObj(n -> "{'index':%s,'embedding':[%s],'values':[%2$s]}".formatted(n - from, n))
            .collect(joining(","));
    return json(200, "{'data':[" + items + "],'embeddings':[" + items + "]}");
  }

  private static List<String> texts(int count) {
    return IntStream.range(0, count).mapToObj(n -> "t" + n).toList();
  }

  private static void assertCounts(List<float[]> vectors, int count) {
    assertThat(vectors.stream().map(vector -> "t" + (int) vector[0])).isEqualTo(texts(count));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          openai:m          | /v1             |            | /v1/embeddings | authorization
          openai-chat:m     | ''              |            | /v1/embeddings | authorization
          ollama:m          | ''              |            | /v1/embeddings | authorization
          openrouter:a/m    | ''              |            | /api/v1/embeddings | authorization
          compatible:m      | /x/embeddings/  |            | /x/embeddings  | authorization
          azure:m           | ''              |            | /openai/v1/embeddings | api-key
          azure-responses:m | ''              |            | /openai/v1/embeddings | api-key
          azure:m           | ''              | 2024-10-21 | /openai/deployments/m/embeddings?api-version=2024-10-21 | api-key
          gemini:m          | ''              |            | /v1beta/models/m:batchEmbedContents | x-goog-api-key
          gemini:models/m   | /proxy          |            | /proxy/v1beta/models/m:batchEmbedContents | x-goog-api-key
          """)
  void eachProviderIsAskedAtItsAddressWithItsKey(
      String name, String base, String version, String target, String keyHeader) {
    EmbedderBuilder builder = builder(name).baseUrl(stub.url(base));
    stub.send(counting(7, 8));

    Embedder embedder = (version == null ? builder : builder.apiVersion(version)).build();

    assertThat(embedder.embed("a")).containsExactly(7);
    RecordedRequest request = stub.request();
    assertThat(request.getTarget()).isEqualTo(target);
    assertThat(request.getHeaders().get(keyHeader)).endsWith(Stub.KEY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          openai:m      | {'model':'m','dimensions':1,'input':['é `猫`']}
          mistral:m     | {'model':'m','output_dimension':1,'input':['é `猫`']}
          nim:m         | {'model':'m','dimensions':1,'truncate':'END','input_type':'query','input':['é `猫`']}
          nim:m-passage | {'model':'m-passage','dimensions':1,'truncate':'END','input':['é `猫`']}
          gemini:m      | {'requests':[{'model':'models/m','outputDimensionality':1,'content':{'parts':[{'text':'é `猫`'}]}}]}
          """)
  void eachProviderIsAskedInItsOwnWords(String name, String body) {
    stub.send(counting(0, 1));

    builder(name).dimensions(1).build().embed("é \"猫\"");

    assertThat(stub.body()).isEqualTo(tree(body));
  }

  @Test
  void bodyFieldsChangeTheOptionsButNotTheTexts() {
    stub.send(counting(0, 1), counting(0, 2));

    builder("nim:m")
        .bodyField("input_type", "passage")
        .bodyField("truncate", null)
        .build()
        .embed("a");
    builder("gemini:m").bodyField("taskType", "CLUSTERING").build().embed(TWO);

    assertThat(stub.body()).isEqualTo(tree("{'model':'m','input_type':'passage','input':['a']}"));
    assertThat(stub.body().findValuesAsText("taskType"))
        .containsExactly("CLUSTERING", "CLUSTERING");
    assertThatThrownBy(builder("openai:m").bodyField("input", "x")::build)
        .hasMessageContaining("input holds the texts");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'index':1,'embedding':[3,4e-1]},{'index':0,'embedding':[1,-2.5]}",
        "{'embedding':[1,-2.5]},{'index':1,'embedding':[3,0.4]}",
        "{'index':null,'embedding':[1,-2.5]},{'index':null,'embedding':[3,0.4]}"
      })
  void vectorsComeInTheOrderOfTheirTexts(String data) {
    stub.send(json(200, "{'data':[" + data + "]}"));

    assertThat(builder("openai:m").build().embed(TWO))
        .containsExactly(new float[] {1, -2.5f}, new float[] {3, 0.4f});
  }

  @ParameterizedTest
  @ValueSource(strings = {"openai:m", "gemini:m"})
  void manyTextsAreSentInBatches(String name) {
    stub.send(counting(0, 64), counting(64, 128), counting(128, 130));

    assertCounts(builder(name).build().embed(texts(130)), 130);

    assertThat(Json.write(stub.body())).contains("\"t0\"", "\"t63\"").doesNotContain("\"t64\"");
    assertThat(Json.write(stub.body())).contains("\"t64\"", "\"t127\"").doesNotContain("\"t63\"");
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 413, 422})
  void aBatchThatIsRefusedIsHalved(int status) {
    stub.send(json(status, "{'message':'Too many tokens in batch.'}"));
    stub.send(counting(0, 2), counting(2, 4), counting(4, 5));

    assertCounts(builder("mistral:m").build().embed(texts(5)), 5);

    assertThat(Stream.generate(stub::body).limit(4).map(body -> body.path("input").size()))
        .containsExactly(5, 2, 2, 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          400 | maximum context length is 8192 tokens
          400 | maximum input length is 8192 tokens
          400 | Input length 704 exceeds maximum allowed token size 512
          500 | input (726 tokens) is too large to process
          """)
  void theTextThatIsTooLongIsNamed(int status, String said) {
    String error = "{'error':{'message':'" + said + "'}}";
    stub.send(json(status, error), counting(0, 1), json(status, error));

    ModelException failure = failure(() -> builder("openai:m").build().embed(texts(3)));

    assertThat(failure.kind()).isEqualTo(Kind.CONTEXT_LENGTH);
    assertThat(failure).hasMessageContaining(said).hasMessageEndingWith("Shorten text 2 of 3.");
  }

  @Test
  void nothingIsSentForNoTextsOrABlankOne() {
    Embedder embedder = builder("openai:m").batchSize(1).build();

    assertThat(embedder.embed(List.of())).isEmpty();
    assertThat(failure(() -> embedder.embed(List.of("a", " \n"))))
        .hasMessage("openai:m: text 2 of 2 is blank. Leave it out.");
    assertThat(failure(() -> embedder.embed("")).kind()).isEqualTo(Kind.BAD_REQUEST);
    assertThat(stub.requestCount()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          openai:m | {'data':[{'embedding':[1]}]}                                     | 1 vectors for 2 texts
          gemini:m | {'embeddings':[{'values':[1]},{'values':[1]},{'values':[1]}]}    | 3 vectors for 2 texts
          openai:m | {'data':[{'embedding':[1]},{'embedding':[1,2]}]}                 | both 1 and 2 numbers
          openai:m | {'data':[{'embedding':[]},{'embedding':[]}]}                     | an empty vector
          openai:m | {'data':[{'embedding':[1]},{'embedding':[1e99]}]}                | Infinity
          openai:m | {'data':[{'embedding':[1]},{'embedding':[null]}]}                | not a list of numbers
          gemini:m | {'embeddings':[{'values':[1]},{'values':['NaN']}]}               | not a list of numbers
          openai:m | {'data':[{'embedding':[1]},{'embedding':[NaN]}]}                 | not valid JSON
          openai:m | {'data':[{'embedding':[1]},{}]}                                  | not a list of numbers
          openai:m | {'data':[{'embedding':[1]},{'index':0,'embedding':[2]}]}         | repeat or skip
          openai:m | {'data':[{'embedding':[1]},{'index':2,'embedding':[2]}]}         | repeat or skip
          openai:m | {'choices':[]}                                                   | not a reply
          openai:m | data: {'choices':[]}                                             | not a reply
          openai:m | data: [DONE]                                                     | not a reply
          gemini:m | <title>Sign in</title>                                           | Sign in
          """)
  void aReplyThatDoesNotFitTheTextsIsRefused(String name, String reply, String reason) {
    stub.send(json(200, reply));

    ModelException failure = failure(() -> builder(name).attempts(1).build().embed(TWO));

    assertThat(failure.kind()).isEqualTo(Kind.BAD_REPLY);
    assertThat(failure).hasMessageStartingWith(name).hasMessageContaining(reason);
  }

  @Test
  void lengthsMustMatchTheSettingAndOtherBatches() {
    stub.send(counting(0, 1), counting(0, 1), json(200, "{'data':[{'embedding':[1,2]}]}"));

    assertThat(failure(() -> builder("vllm:m").dimensions(8).build().embed("a")))
        .hasMessageContaining("1 numbers, not 8");
    assertThat(failure(() -> builder("vllm:m").batchSize(1).build().embed(TWO)))
        .hasMessageContaining("both 1 and 2 numbers");
  }

  @Test
  void onlyTheBatchThatFailedIsTriedAgain() {
    stub.send(counting(0, 1), json(429, "{}"), json(503, "{}"), counting(1, 2));

    assertCounts(builder("openai:m").batchSize(1).build().embed(texts(2)), 2);

    assertThat(Stream.generate(stub::body).limit(4).map(body -> body.at("/input/0").asText()))
        .containsExactly("t0", "t1", "t1", "t1");
  }

  @ParameterizedTest
  @CsvSource({"401, KEY", "404, BAD_REQUEST"})
  void aWrongKeyOrModelFailsAtOnceAndShowsNoKey(int status, Kind kind) {
    stub.send(json(status, "{'error':{'message':'Not for " + Stub.KEY + "'}}"));

    ModelException failure = failure(() -> builder("openai:m").build().embed(TWO));

    assertThat(failure.kind()).isEqualTo(kind);
    assertThat(failure).hasMessageContaining("Not for [hidden]");
    assertThat(stub.requestCount()).isOne();
  }

  @Test
  void aSilentServerIsLeftOnCancellationOrTimeout() {
    MockResponse.Builder silence = new MockResponse.Builder();
    stub.send(silence.onResponseStart(SocketEffect.Stall.INSTANCE), silence);
    Embedder patient = builder("openai:m").build();
    Embedder hasty = builder("openai:m").timeout(Duration.ofMillis(50)).attempts(1).build();
    Cancellation cancellation = new Cancellation();

    CompletableFuture<ModelException> waiting =
        CompletableFuture.supplyAsync(() -> failure(() -> patient.embed(TWO, cancellation)));
    stub.request();
    cancellation.cancel();

    assertThat(waiting.join().kind()).isEqualTo(Kind.CANCELLED);
    assertThat(failure(() -> hasty.embed(TWO)).kind()).isEqualTo(Kind.TIMEOUT);
  }

  @Test
  void whateverMayChangeTheVectorsChangesTheName() {
    assertThat(
            Stream.of(
                    builder("openai:m"),
                    builder("openai:n"),
                    builder("nim:m"),
                    builder("openai:m").dimensions(8),
                    builder("openai:m").dimensions(9),
                    builder("openai:m").baseUrl("http://127.0.0.1:1"),
                    builder("openai:m").baseUrl(stub.url("/path-secret")),
                    builder("openai:m").baseUrl(stub.url("?deployment=b")),
                    builder("openai:m").apiVersion("2024-10-21"),
                    builder("openai:m").header("X-Deployment", "b"),
                    builder("openai:m").bodyField("task", "body-secret"))
                .map(builder -> builder.build().name()))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("(openai|nim):[mn]#[0-9a-f]{16}"));
  }

  @Test
  void keysAndPatienceLeaveTheNameAlone() {
    EmbedderBuilder other =
        builder("openai:m")
            .apiKey("")
            .baseUrl(stub.url("/?key=another"))
            .header("X-Token", "another")
            .batchSize(2)
            .attempts(1);

    assertThat(other.build().name()).isEqualTo(builder("openai:m").build().name());
  }

  @Test
  void theKeyAndTheAddressComeFromTheEnvironment() {
    Map<String, String> environment =
        Map.of("MISTRAL_API_KEY", "key-1", "MISTRAL_BASE_URL", stub.url(""));
    stub.send(counting(0, 1));

    Embedders.builder("mistral:m").environment(environment::get).build().embed("a");

    assertThat(stub.request().getHeaders().get("Authorization")).isEqualTo("Bearer key-1");
    assertThat(failure(Embedders.builder("openai:m").environment(environment::get)::build))
        .hasMessage("openai:m needs a key. Set OPENAI_API_KEY.");
  }

  @ParameterizedTest
  @CsvSource({
    "anthropic:m, anthropic has no embedding models",
    "Groq:m,      groq has no embedding models",
    "deepseek:m,  deepseek has no embedding models",
    "opnai:m,     Did you mean openai?",
    "openai,      such as openai:text-embedding-3-small"
  })
  void aNameThatGivesNoEmbedderIsExplained(String name, String reason) {
    assertThatThrownBy(() -> Embedders.of(name))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(reason);
  }
}
