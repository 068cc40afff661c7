package dev.tenon.tests.peers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.langchain4j.LangChain4jModels;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.springai.SpringAiModels;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.openai.OpenAiEmbeddingModel;
import org.springframework.ai.openai.OpenAiEmbeddingOptions;

/** The frameworks' real OpenAI clients as embedders, against a scripted server. */
class PeerEmbeddersTest {
  enum Framework {
    LANGCHAIN4J,
    SPRING_AI
  }

  private static final List<String> TWO = List.of("a", "b");

  @AutoClose private final ScriptedApi server = new ScriptedApi(Api.OPENAI);

  private Embedder embedder(Framework framework, String name) {
    return switch (framework) {
      case LANGCHAIN4J ->
          LangChain4jModels.embedder(
              dev.langchain4j.model.openai.OpenAiEmbeddingModel.builder()
                  .baseUrl(server.url())
                  .apiKey(Clients.KEY)
                  .modelName("scripted")
                  .maxRetries(0)
                  .build(),
              name);
      case SPRING_AI ->
          SpringAiModels.embedder(
              OpenAiEmbeddingModel.builder()
                  .options(
                      OpenAiEmbeddingOptions.builder()
                          .baseUrl(server.url())
                          .apiKey(Clients.KEY)
                          .model("scripted")
                          .maxRetries(0)
                          .build())
                  .build(),
              name);
    };
  }

  /** Each vector's one number is its index, plus the offset. */
  private void replies(IntStream indexes, int offset) {
    server.sends(
        indexes
            .mapToObj(
                i -> "{'object':'embedding','index':%s,'embedding':[%s]}".formatted(i, i + offset))
            .collect(
                joining(
                    ",",
                    "{'object':'list','model':'m','usage':{'prompt_tokens':1,'total_tokens':1},'data':[",
                    "]}")));
  }

  private static ModelException failure(Embedder embedder, Cancellation cancellation) {
    return catchThrowableOfType(ModelException.class, () -> embedder.embed(TWO, cancellation));
  }

  @ParameterizedTest
  @EnumSource
  void manyTextsGetTheirVectorsInOrder(Framework framework) {
    List<String> texts = IntStream.range(0, 66).mapToObj(Integer::toString).toList();
    replies(IntStream.range(0, 64), 0);
    replies(IntStream.range(0, 2), 64);

    List<float[]> vectors = embedder(framework, "small").embed(texts);

    assertThat(vectors.stream().map(vector -> Integer.toString((int) vector[0]))).isEqualTo(texts);
    assertThat(server.requests.get(1).path("input").toString()).isEqualTo("[\"64\",\"65\"]");
  }

  @Test
  void springAisVectorsAreSortedByTheirIndexes() {
    replies(IntStream.of(1, 0), 5);

    assertThat(embedder(Framework.SPRING_AI, "small").embed(TWO))
        .containsExactly(new float[] {5}, new float[] {6});
  }

  @ParameterizedTest
  @EnumSource
  void failuresAreTenons(Framework framework) {
    Embedder embedder = embedder(framework, "small");
    server.fails(401, "invalid_api_key", "Not for " + Clients.KEY);
    replies(IntStream.of(0), 0);
    server.fails(400, "invalid_request_error", "The maximum input length is 8192 tokens");
    server.fails(400, "invalid_request_error", "The maximum input length is 8192 tokens");

    ModelException refused = failure(embedder, new Cancellation());

    assertThat(refused.kind()).isEqualTo(Kind.KEY);
    assertThat(refused).hasMessageNotContaining(Clients.KEY);
    assertThat(failure(embedder, new Cancellation())).hasMessageContaining("1 vectors for 2 texts");
    assertThat(failure(embedder, new Cancellation())).hasMessageEndingWith("Shorten text 1 of 2.");
  }

  @ParameterizedTest
  @EnumSource
  void cancellingEndsTheWait(Framework framework) throws InterruptedException {
    Embedder embedder = embedder(framework, "small");
    Cancellation cancellation = new Cancellation();
    server.stalls();

    CompletableFuture<ModelException> waiting =
        CompletableFuture.supplyAsync(() -> failure(embedder, cancellation));
    server.stalled.await();
    cancellation.cancel();

    assertThat(waiting.join().kind()).isEqualTo(Kind.CANCELLED);
  }

  @Test
  void theUserNamesTheEmbedder() {
    assertThat(embedder(Framework.LANGCHAIN4J, "small").name()).isEqualTo("langchain4j:small");
    assertThat(embedder(Framework.SPRING_AI, "small").name()).isEqualTo("spring-ai:small");
    assertThatThrownBy(() -> embedder(Framework.LANGCHAIN4J, " ")).hasMessageContaining("a name");
  }
}
