package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.model.ChatModel.Feature;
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
    environment.put("HF_HOME", cache.toString());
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
  void convertsAtThePrecisionThatIsNamed() throws IOException {
    hub.repositories.put("o/raw", TinyModel.files());
    assertThat(Files.size(fetch("o/raw:q4_0"))).isLessThan(Files.size(fetch("o/raw:Q8_0")));
    assertThat(Files.size(fetch("o/raw:Q8_0"))).isLessThan(Files.size(fetch("o/raw")));
    assertThatThrownBy(() -> fetch("o/raw:q5_k")).hasMessageContaining("no GGUF file matches");
  }

  @Test
  void theDefaultIsGraniteAndSaysItsSizeAndProgress() {
    TinyModel.assumeEngineLoads();
    hub.repositories.put(DefaultSource.NAME.repository(), TinyModel.graniteFiles());
    LocalModel model = builder().threads(1).build();
    ChatRequest request =
        ChatRequest.of(Message.user("Hi")).withReplySchemas(List.of("{\"const\":1}"));
    assertThat(model.chat(request).text()).isEqualTo("1");
    assertThat(model.name()).isEqualTo("local:ibm-granite/granite-3.3-2b-instruct");
    assertThat(screen.toString(UTF_8))
        .containsSubsequence("granite-3.3-2b-instruct (1 MB)", "100%]", "Converting", "100%]");
  }

  @Test
  void takesNoOtherModelUnaskedEvenIfOneIsCached() {
    String weak = "HuggingFaceTB/SmolLM2-135M-Instruct";
    hub.repositories.put(weak, TinyModel.files());
    fetch(weak);
    ModelException thrown = catchThrowableOfType(ModelException.class, builder().build()::file);
    assertThat(thrown).hasMessageContainingAll("Cannot get ibm-granite/", "HF_ENDPOINT", "API_KEY");
    assertThat(thrown.kind()).isEqualTo(Kind.UNAVAILABLE);
  }

  @ParameterizedTest
  @CsvSource({
    "HuggingFaceTB/SmolLM2-135M-Instruct, false, false",
    "o/Qwen2.5-0.5B-Instruct-GGUF:q8_0, true, false",
    "o-70b/plain, true, false",
    "o/Qwen2.5-7B-Instruct-1M, true, true",
    "o/Mixtral-8x7B, true, true",
    "o/llama-3.3-70b, true, true"
  })
  void knowsWhatAModelCanDoFromItsNameWithNoDownload(String name, boolean calls, boolean alone) {
    LocalModel model = builder().name(name).build();
    assertThat(model.supports(Feature.TOOL_CALLS)).isEqualTo(calls);
    assertThat(model.supports(Feature.ZERO_SHOT)).isEqualTo(alone);
    assertThat(hub.requests).isEmpty();
  }

  @Test
  void triesAgainAfterAPassingError() {
    hub.failures.addAll(List.of(429, 502));
    assertThat(fetch("o/one")).hasBinaryContent(WEIGHTS);
  }

  @Test
  void takesTheTokenOfTheHubsOwnClient() throws IOException {
    Files.writeString(cache.resolve("token"), "hf_saved\n");
    fetch("o/one");
    assertThat(hub.requests.get(0).getHeaders().get("Authorization")).isEqualTo("Bearer hf_saved");
  }

  @Test
  void offlineItUsesTheCacheAndAsksForNothing() {
    Path cached = fetch("o/one");
    hub.requests.clear();
    environment.put("HF_HUB_OFFLINE", "1");
    assertThat(fetch("o/one")).isEqualTo(cached);
    assertThatThrownBy(() -> fetch("o/other")).hasMessageContaining("HF_HUB_OFFLINE");
    assertThat(hub.requests).isEmpty();
  }
}
