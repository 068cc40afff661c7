package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalEmbedderTest {
  @TempDir Path folder;
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final Map<String, String> environment = new HashMap<>();
  private LoopbackHub hub;

  @BeforeEach
  void startHub() throws IOException {
    TinyModel.assumeEngineLoads();
    hub = new LoopbackHub();
    environment.put("HF_ENDPOINT", hub.address());
    environment.put("HF_HOME", folder.toString());
    environment.put("TENON_CACHE", folder.resolve("cache").toString());
  }

  @AfterEach
  void stopHub() {
    if (hub != null) {
      hub.close();
    }
  }

  private LocalEmbedder.Builder builder() {
    return new LocalEmbedder.Builder(environment).progress(new PrintStream(screen, true, UTF_8));
  }

  private LocalEmbedder saved(TinyEncoder model, String name) throws IOException {
    return builder().path(model.saveIn(folder.resolve(name))).build();
  }

  @Test
  void downloadsOnFirstUseAndThenWorksOffline() {
    hub.repositories.put("sentence-transformers/all-MiniLM-L6-v2", new TinyEncoder(1).files);
    LocalEmbedder embedder = builder().build();
    assertThat(embedder.name()).isEqualTo("local:sentence-transformers/all-MiniLM-L6-v2");
    assertThat(embedder.embed(List.of())).isEmpty();
    assertThat(hub.requests).isEmpty();
    assertThat(folder).isEmptyDirectory();

    float[] vector = embedder.embed("a b");
    assertThat(screen.toString(UTF_8)).contains("Downloading sentence-transformers/", "100%]");

    environment.put("HF_HUB_OFFLINE", "1");
    assertThat(builder().build().embed("a b")).isEqualTo(vector);
    assertThatThrownBy(builder().name("o/other").build()::download)
        .hasMessageContaining("HF_HUB_OFFLINE");
  }

  @Test
  void givesEachTextAUnitVectorWhateverCameBefore() throws IOException {
    String full = "a b ".repeat(TinyEncoder.LENGTH / 2 - 1);
    List<float[]> vectors =
        saved(new TinyEncoder(1), "m").embed(List.of("a b", full, full + "cafe", "", "b a", "A B"));
    assertThat(vectors.get(5)).isEqualTo(vectors.get(0)).isNotEqualTo(vectors.get(4));
    assertThat(vectors.get(2)).isEqualTo(vectors.get(1));
    for (float[] vector : vectors) {
      assertThat(
              IntStream.range(0, TinyEncoder.HIDDEN).mapToDouble(i -> vector[i] * vector[i]).sum())
          .isCloseTo(1, within(1e-5));
    }
  }

  @Test
  void poolsAsEitherFormOfTheSettingsSays() throws IOException {
    String file = "1_Pooling/config.json";
    float[] flagged =
        saved(new TinyEncoder(1).edit(file, "mean_tokens", "cls_token"), "f").embed("a");
    assertThat(saved(new TinyEncoder(1).put(file, "{\"pooling_mode\":\"cls\"}"), "n").embed("a"))
        .isEqualTo(flagged)
        .isNotEqualTo(saved(new TinyEncoder(1), "mean").embed("a"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          config.json | bert | mpnet | its architecture is "mpnet"
          config.json | gelu | relu | its activation is "relu"
          config.json | { | {"position_embedding_type":"alibi", | "alibi"
          config.json | { | {"is_decoder":true, | it sets is_decoder
          config.json | heads":4 | heads":5 | do not divide
          config.json | size":24 | size":9 | outside the vocab_size
          config.json | type_vocab | other | needs type_vocab_size
          modules.json | }] | },{"type":"sentence_transformers.models.Dense"}] | Pooling+Dense
          modules.json | sentence_transformers.models.T | mine.T | mine.Transformer
          1_Pooling/config.json | false | true | its pooling is "mean+max"
          tokenizer.json | WordPiece | Unigram | its tokenizer is "Unigram"
          tokenizer.json | BertNormalizer | NFKC | its normalizer is "NFKC"
          tokenizer.json | normalized":false | normalized":true | the added word "[SEP]"
          tokenizer.json | "cls" | "other" | between [CLS] and [SEP]
          tokenizer_config.json | { | {"truncation_side":"left" | its truncation_side is "left"
          sentence_bert_config.json | { | {"max_seq_length":2 | leaves no room
          config_sentence_transformers.json | { | {"default_prompt_name":"q" | default_prompt_name
          config_sentence_transformers.json | { | {"truncate_dim":8 | it sets truncate_dim
          """)
  void refusesWhatItWouldEmbedWronglyBeforeTheWeights(
      String file, String from, String to, String reason) {
    hub.repositories.put("o/m", new TinyEncoder(1).edit(file, from, to).files);
    assertThatThrownBy(builder().name("o/m").build()::download)
        .isInstanceOf(ModelException.class)
        .hasMessageContainingAll("Cannot get o/m", reason);
    assertThat(hub.filesAskedFor()).doesNotContain("model.safetensors");
  }

  @Test
  void saysWhatIsNoEmbeddingModel() throws IOException {
    assertThatThrownBy(builder().path(TinyModel.folder(folder.resolve("chat"))).build()::download)
        .hasMessageContaining("not a sentence-transformers model");
    assertThatThrownBy(builder().path(folder.resolve("chat/config.json")).build()::download)
        .hasMessageContaining("Name a folder");
    LocalEmbedder absent = builder().path(folder.resolve("absent")).build();
    assertThat(absent.name()).startsWith("local:absent@");
    assertThatThrownBy(absent::download).hasMessageContaining("does not exist");
    assertThatThrownBy(() -> builder().name("o/m:q8_0")).hasMessageEndingWith("Write owner/repo.");
  }

  @Test
  void otherWeightsOfTheSameSizeAndTimeHaveAnotherName() throws IOException {
    LocalEmbedder first = saved(new TinyEncoder(1), "m");
    String name = first.name();
    float[] vector = first.embed("a");
    assertThat(saved(new TinyEncoder(1), "m").name()).isEqualTo(name);

    Path weights = folder.resolve("m/model.safetensors");
    FileTime time = Files.getLastModifiedTime(weights);
    LocalEmbedder second = saved(new TinyEncoder(2), "m");
    Files.setLastModifiedTime(weights, time);
    assertThat(second.name()).isNotEqualTo(name);
    assertThat(second.embed("a")).isNotEqualTo(vector);
    assertThat(first.name()).isEqualTo(name);
    assertThat(first.embed("a")).isEqualTo(vector);
  }

  @Test
  void neverEmbedsWithOtherFilesThanItWasNamedAfter() throws IOException {
    LocalEmbedder embedder = saved(new TinyEncoder(1), "m");
    assertThat(embedder.name()).startsWith("local:m@");
    new TinyEncoder(2).saveIn(folder.resolve("m"));
    assertThatThrownBy(() -> embedder.embed("a")).hasMessageContaining("its files changed");
  }

  @Test
  void stopsWhenCancelled() throws IOException {
    LocalEmbedder embedder = saved(new TinyEncoder(1), "m");
    assertThat(embedder.embed("a")).hasSize(TinyEncoder.HIDDEN);
    Cancellation stop = new Cancellation();
    stop.cancel();
    assertThatThrownBy(() -> embedder.embed(List.of("a"), stop))
        .isInstanceOfSatisfying(
            ModelException.class, e -> assertThat(e.kind()).isEqualTo(Kind.CANCELLED));
  }

  @Test
  void modelsOnManyThreadsDoNotSpoilEachOther() throws Exception {
    String text = "a b cafe ".repeat(10);
    ChatRequest request =
        ChatRequest.of(Message.user(text.repeat(5)))
            .withReplySchemas(List.of("{\"type\":\"string\",\"maxLength\":20}"));
    Path gguf = TinyModel.gguf(folder);
    List<Callable<Object>> jobs = new ArrayList<>();
    for (int seed = 1; seed <= 2; seed++) {
      LocalEmbedder embedder = saved(new TinyEncoder(seed), "m" + seed);
      LocalModel model = LocalModel.builder().path(gguf).threads(1).contextSize(999 + seed).build();
      jobs.add(() -> embedder.embed(Collections.nCopies(100, text)).toArray());
      jobs.add(() -> model.chat(request).text());
    }
    List<Callable<Object>> twice = new ArrayList<>(jobs);
    twice.addAll(jobs);
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      List<Future<Object>> together = pool.invokeAll(twice);
      for (int i = 0; i < twice.size(); i++) {
        assertThat(together.get(i).get()).isEqualTo(twice.get(i).call());
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void doesNotWaitForAChatModel() throws IOException {
    LocalEmbedder embedder = saved(new TinyEncoder(1), "m");
    List<float[]> meanwhile = new ArrayList<>();
    LocalModel.builder()
        .path(TinyModel.gguf(folder))
        .threads(1)
        .build()
        .chat(
            ChatRequest.of(Message.user("Hi")).withReplySchemas(List.of("{\"const\":1}")),
            ChatCall.streaming(
                new Cancellation(),
                unused ->
                    meanwhile.add(
                        CompletableFuture.supplyAsync(() -> embedder.embed("a")).join())));
    assertThat(meanwhile).contains(embedder.embed("a"));
  }

  @Test
  void letsMainEnd() throws Exception {
    Path model = new TinyEncoder(1).saveIn(folder.resolve("m"));
    Process child = ChildJvm.start(environment, "embed", model.toString());
    try {
      assertThat(child.waitFor()).isZero();
      assertThat(child.inputReader(UTF_8).lines()).containsExactly("64");
    } finally {
      child.destroyForcibly();
    }
  }
}
