package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadTest {
  private static final byte[] WEIGHTS = "0123456789".repeat(100).getBytes(UTF_8);

  @TempDir Path cache;
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final Map<String, String> environment = new HashMap<>();
  private LoopbackHub hub;

  @BeforeEach
  void startHub() throws IOException {
    hub = new LoopbackHub();
    hub.repositories.put("o/one", Map.of("m.gguf", WEIGHTS));
    environment.put("HF_ENDPOINT", hub.address());
    environment.put("TENON_CACHE", cache.toString());
  }

  @AfterEach
  void stopHub() {
    hub.close();
  }

  private LocalModel.Builder builder() {
    return new LocalModel.Builder(environment).progress(new PrintStream(screen, true, UTF_8));
  }

  private Path fetch(String name) {
    return builder().name(name).build().file();
  }

  @Test
  void downloadsOnFirstUseAndNeverAgain() {
    LocalModel model = builder().name("o/one").build();
    assertThat(model.name()).isEqualTo("local:o/one");
    assertThat(hub.requests).isEmpty();

    assertThat(model.file()).hasBinaryContent(WEIGHTS).startsWith(cache.resolve("models"));
    assertThat(screen.toString(UTF_8)).contains("Downloading o/one", "=100%]");

    hub.requests.clear();
    assertThat(fetch("o/one")).isEqualTo(model.file());
    assertThat(hub.requests).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "o/many, m-Q4_K_M.gguf",
    "o/many:q8_0, m.Q8_0.gguf",
    "o/many:m-f16.gguf, m-f16.gguf",
    "o/many:q2_k, big/m-q2_k-00001-of-00002.gguf big/m-q2_k-00002-of-00002.gguf"
  })
  void picksTheFileThatTheNameMeans(String name, String files) {
    Map<String, byte[]> many = new HashMap<>();
    Stream.of(
            "m-Q4_K_M.gguf",
            "m.Q8_0.gguf",
            "m-f16.gguf",
            "m-bf16.gguf",
            "mmproj-q8_0.gguf",
            "big/m-q2_k-00002-of-00002.gguf",
            "big/m-q2_k-00001-of-00002.gguf")
        .forEach(file -> many.put(file, file.getBytes(UTF_8)));
    hub.repositories.put("o/many", many);

    assertThat(fetch(name)).hasContent(files.split(" ", -1)[0]);
    assertThat(String.join(" ", hub.filesAskedFor())).isEqualTo(files);
  }

  @Test
  void listsTheFilesWhenNoneMatches() {
    assertThatThrownBy(() -> fetch("o/one:q5_0"))
        .hasMessage("Cannot get o/one:q5_0: no GGUF file matches q5_0. Name one of: m.gguf.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "one", "../x", "o/one:../../x", "o/one/two", "o/one:", "o/a?b"})
  void refusesANameOfAnotherForm(String name) {
    assertThatThrownBy(() -> builder().name(name))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("owner/repo");
  }

  @Test
  void resumesEachTimeTheConnectionBreaks() {
    hub.mostBytesPerReply = 150;
    assertThat(fetch("o/one")).hasBinaryContent(WEIGHTS);
    assertThat(hub.filesAskedFor()).hasSize(7);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLaterRunGoesOnFromWhereAnEarlierOneFailed(boolean honoursRanges) {
    hub.mostBytesPerReply = 400;
    hub.refusedFrom = 400;
    assertThatThrownBy(() -> fetch("o/one")).hasMessageContaining("answered 503");
    assertThat(cache.resolve("models/o/one/m.gguf")).doesNotExist();

    hub.mostBytesPerReply = Integer.MAX_VALUE;
    hub.refusedFrom = Integer.MAX_VALUE;
    hub.honoursRanges = honoursRanges;
    hub.requests.clear();
    assertThat(fetch("o/one")).hasBinaryContent(WEIGHTS);
    assertThat(hub.requests.get(1).getHeaders().get("Range")).isEqualTo("bytes=400-");
  }

  @Test
  void givesUpOnADownloadThatGetsNoFurther() {
    hub.mostBytesPerReply = 400;
    hub.honoursRanges = false;
    assertThatThrownBy(() -> fetch("o/one")).hasMessageContaining("m.gguf broke off");
  }

  @Test
  void discardsAFileThatDoesNotMatchItsChecksum() {
    hub.corrupts = true;
    assertThatThrownBy(() -> fetch("o/one")).hasMessageContaining("does not match its checksum");
    hub.corrupts = false;
    assertThat(fetch("o/one")).hasBinaryContent(WEIGHTS);
  }

  @Test
  void sendsTheTokenAndNeverShowsIt() {
    environment.put("HF_TOKEN", " hf_secret\r\n");
    assertThatThrownBy(() -> fetch("o/gated"))
        .hasMessageContaining("HF_TOKEN gives no access")
        .hasMessageNotContaining("hf_secret");
    assertThat(hub.requests.get(0).getHeaders().get("Authorization")).isEqualTo("Bearer hf_secret");
  }

  @Test
  void closingCancelsADownload() {
    LocalModel model = builder().name("o/one").build();
    hub.beforeFile = model::close;
    assertThat(catchThrowableOfType(ModelException.class, model::file).kind())
        .isEqualTo(Kind.CANCELLED);
  }

  @Test
  void waitsForAnotherProcessAndUsesItsDownload() throws Exception {
    CompletableFuture<Void> downloading = new CompletableFuture<>();
    CompletableFuture<Void> release = new CompletableFuture<>();
    hub.beforeFile =
        () -> {
          downloading.complete(null);
          release.join();
        };
    CompletableFuture<Path> first = CompletableFuture.supplyAsync(() -> fetch("o/one"));
    downloading.join();
    Process second = ChildJvm.start(environment, "fetch", "o/one");
    try {
      assertThat(second.errorReader(UTF_8).lines().anyMatch(line -> line.startsWith("Waiting")))
          .isTrue();
    } finally {
      release.complete(null);
    }
    assertThat(second.inputReader(UTF_8).readLine()).isEqualTo(first.join().toString());
    assertThat(second.waitFor()).isZero();
    assertThat(hub.filesAskedFor()).containsExactly("m.gguf");
  }

  @Test
  void convertsSafetensorsAndKeepsOnlyTheResult() throws IOException {
    hub.repositories.put("o/raw", TinyModel.files());
    Path file = fetch("o/raw");
    assertThat(Gguf.read(file).architecture()).isEqualTo("llama");
    assertThat(ModelFiles.in(file.getParent()))
        .containsExactlyInAnyOrder("model.gguf", "ready", "lock");
  }

  @Test
  void refusesAnotherArchitectureBeforeFetchingItsWeights() {
    Map<String, byte[]> files = TinyModel.files();
    files.put("config.json", "{\"model_type\":\"gemma3\"}".getBytes(UTF_8));
    hub.repositories.put("o/raw", files);
    assertThatThrownBy(() -> fetch("o/raw")).hasMessageContaining("its architecture is gemma3");
    assertThat(hub.filesAskedFor()).doesNotContain("model.safetensors");
  }

  @Test
  void theDefaultIsQwenAndAnswers(@TempDir Path work) throws IOException {
    TinyModel.assumeEngineLoads();
    hub.repositories.put(
        DefaultSource.PREFERRED.repository(),
        Map.of(
            "qwen2.5-1.5b-instruct-q4_k_m.gguf",
            Files.readAllBytes(TinyModel.gguf(work)),
            "qwen2.5-1.5b-instruct-q4_0.gguf",
            WEIGHTS));
    LocalModel model = builder().build();
    ChatRequest request =
        ChatRequest.of(Message.user("Hi")).withReplySchemas(List.of("{\"const\":1}"));
    assertThat(model.chat(request).text()).isEqualTo("1");
    assertThat(model.name()).isEqualTo("local:Qwen/Qwen2.5-1.5B-Instruct-GGUF");
    assertThat(screen.toString(UTF_8)).doesNotContain("Falling back");
  }

  @Test
  void fallsBackAndSaysSoOnEveryStartWithoutAskingAgain() {
    hub.repositories.put(DefaultSource.FALLBACK.repository(), TinyModel.files());
    LocalModel model = builder().build();
    Path file = model.file();
    assertThat(model.name()).isEqualTo("local:HuggingFaceTB/SmolLM2-135M-Instruct");
    assertThat(screen.toString(UTF_8)).contains("Cannot get Qwen/", "403", "Falling back to");

    screen.reset();
    hub.requests.clear();
    assertThat(builder().build().file()).isEqualTo(file);
    assertThat(screen.toString(UTF_8)).startsWith("Falling back to");
    assertThat(hub.requests).isEmpty();

    hub.repositories.put(DefaultSource.PREFERRED.repository(), Map.of("q.gguf", WEIGHTS));
    Path preferred = fetch(DefaultSource.PREFERRED.toString());
    assertThat(builder().build().file()).isEqualTo(preferred);
  }

  @Test
  void namesBothModelsWhenNeitherCanBeHad() {
    ModelException thrown = catchThrowableOfType(ModelException.class, builder().build()::file);
    assertThat(thrown).hasMessageContainingAll("Qwen2.5", "SmolLM2");
    assertThat(thrown.kind()).isEqualTo(Kind.UNAVAILABLE);
  }
}
