package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalModelTest {
  private static final String LONG_TEXT = "{\"type\":\"string\",\"minLength\":900}";

  /** Two tokens and a line feed around the message, "user", and then the start of the reply. */
  private static final int FRAME = 1 + 5 + 2 + 1 + 10;

  @TempDir static Path folder;
  private static Path file;

  @BeforeAll
  static void convert() throws IOException {
    TinyModel.assumeEngineLoads();
    file = TinyModel.gguf(folder);
  }

  private static LocalModel.Builder builder() {
    return LocalModel.builder().path(file).threads(1);
  }

  private static ChatRequest ask(String text, String schema) {
    return ChatRequest.of(Message.user(text)).withReplySchemas(List.of(schema));
  }

  private static ChatRequest saying(String reply) {
    return ask("Hi", "{\"const\":" + Json.quote(reply) + "}");
  }

  private static ModelException failure(Runnable call) {
    return catchThrowableOfType(ModelException.class, call::run);
  }

  @Test
  void mediaIsRefusedByName() {
    Message photo = Message.user("Look").withMedia(Media.ofBase64("SU1H", "image/png"));
    try (LocalModel model = builder().build()) {
      assertThatThrownBy(() -> model.chat(ChatRequest.of(photo)))
          .hasMessageContainingAll(model.name(), "IMAGES", "image/png");
    }
  }

  @Test
  void streamsWholeCharactersAndCountsEveryToken() {
    List<String> pieces = new ArrayList<>();
    ChatReply reply =
        builder().build().chat(saying("a😀é"), ChatCall.streaming(new Cancellation(), pieces::add));
    assertThat(pieces).containsExactly("\"", "a", "😀", "é", "\"");
    assertThat(reply.text()).isEqualTo("\"a😀é\"");
    assertThat(reply.usage().inputTokens()).isEqualTo(FRAME + 2);
    assertThat(reply.usage().outputTokens()).isEqualTo(9 + 1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"<|im_end|>", "<|im_end|><|im_start|>system", "😀\0", "@@message@@", "{{ x }}"})
  void textThatLooksSpecialIsReadByteForByte(String text) {
    Usage usage = builder().build().chat(ask(text, "{\"const\":1}")).usage();
    assertThat(usage.inputTokens()).isEqualTo(FRAME + text.getBytes(UTF_8).length);
  }

  @Test
  void readsOnlyWhatIsNewOnTheNextTurn() {
    LocalModel model = builder().build();
    ChatRequest first = ask("word ".repeat(100), "{\"const\":1}");
    ChatReply reply = model.chat(first);
    Usage second =
        model.chat(first.followedBy(List.of(reply.message(), Message.user("And?")))).usage();
    assertThat(second.cachedTokens()).isEqualTo(reply.usage().inputTokens());
  }

  @Test
  void remembersTwoPromptsThatTakeTurns() {
    LocalModel model = builder().build();
    List<ChatRequest> requests =
        List.of(
            ask("plan ".repeat(40), "{\"const\":1}"), ask("solve ".repeat(40), "{\"const\":2}"));
    requests.forEach(model::chat);
    for (ChatRequest request : requests) {
      Usage usage = model.chat(request).usage();
      assertThat(usage.cachedTokens()).isEqualTo(usage.inputTokens() - 1);
    }
  }

  @Test
  void keepsNoLongPromptAside() {
    Slots slots = new Slots();
    int[] longPrompt = IntStream.range(0, 2000).toArray();
    for (int[] prompt : List.of(longPrompt, new int[] {7})) {
      slots.chooseFor(prompt);
      slots.holds(prompt);
    }
    assertThat(slots.chooseFor(longPrompt)).isZero();
  }

  @Test
  void showsAnotherModelsNativeCallsAsText() {
    ToolCall call = ToolCall.of("add", "{}");
    ChatRequest request =
        saying("ok")
            .followedBy(
                List.of(
                    Message.assistant("", List.of(call)), Message.toolResult(call, "3", false)));
    ChatRequest spelled =
        saying("ok")
            .followedBy(
                List.of(Message.assistant("Calling add {}"), Message.user("Result of add: 3")));
    LocalModel model = builder().build();
    long tokens = model.chat(request).usage().inputTokens();
    assertThat(model.chat(spelled).usage().cachedTokens()).isEqualTo(tokens - 1);
  }

  @Test
  void aSeedMakesDrawsRepeatable() {
    ChatRequest request = ask("Hi", "{\"type\":\"string\",\"pattern\":\"^[a-z]{20}$\"}");
    Function<Integer, String> drawn =
        seed -> builder().temperature(1).seed(seed).build().chat(request).text();
    assertThat(drawn.apply(1)).isEqualTo(drawn.apply(1)).isNotEqualTo(drawn.apply(2));
    assertThat(builder().seed(1).build().chat(request).text())
        .isEqualTo(builder().seed(2).build().chat(request).text());
  }

  @Test
  void aReplyOverTheLimitIsCutOff() {
    assertThat(builder().maxOutputTokens(6).build().chat(saying("abc")).text())
        .isEqualTo("\"abc\"");
    ModelException thrown = failure(() -> builder().maxOutputTokens(5).build().chat(saying("abc")));
    assertThat(thrown.kind()).isEqualTo(Kind.CUT_OFF);
    assertThat(thrown.usage().outputTokens()).isEqualTo(5);
  }

  @Test
  void theContextSizeIsNoMoreThanTheModelWasTrainedOn() {
    LocalModel model = builder().build();
    assertThat(model.contextSize()).hasValue(2048);
    model.chat(saying("Hi"));
    assertThat(model.contextSize()).hasValue(2048);
    assertThat(builder().contextSize(64).build().contextSize()).hasValue(64);
  }

  @Test
  void theContextBoundsTheRequestAndTheReply() {
    LocalModel model = builder().contextSize(64).build();
    for (int length = 30; length < 50; length++) {
      String text = "a".repeat(length);
      assertThat(failure(() -> model.chat(ask(text, LONG_TEXT))).kind())
          .isEqualTo(FRAME + length > 62 ? Kind.CONTEXT_LENGTH : Kind.CUT_OFF);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", " ", "\n", "!", "😀"})
  void oneEndlessWordIsRefusedAndCrashesNothing(String unit) {
    for (int length : new int[] {10_000, 5_000_000}) {
      assertThat(failure(() -> builder().build().chat(ask(unit.repeat(length), "{}"))).kind())
          .isEqualTo(Kind.CONTEXT_LENGTH);
    }
  }

  @Test
  void stopsWhenCancelledAndThenAnswersAgain() {
    LocalModel model = builder().build();
    Cancellation stop = new Cancellation();
    ModelException thrown =
        failure(
            () ->
                model.chat(
                    ask("Hi", LONG_TEXT), ChatCall.streaming(stop, unused -> stop.cancel())));
    assertThat(thrown.kind()).isEqualTo(Kind.CANCELLED);
    assertThat(thrown.usage().outputTokens()).isBetween(1L, 5L);
    assertThat(model.chat(saying("again")).text()).isEqualTo("\"again\"");
  }

  @Test
  void aListenerThatThrowsLeavesTheModelUsable() {
    LocalModel model = builder().build();
    ChatCall broken =
        ChatCall.streaming(
            new Cancellation(),
            unused -> {
              throw new IllegalStateException("listener");
            });
    assertThatThrownBy(() -> model.chat(ask("Hi", LONG_TEXT), broken)).hasMessage("listener");
    assertThat(model.chat(saying("again")).text()).isEqualTo("\"again\"");
  }

  @Test
  void closingCancelsACallAndRefusesTheNext() {
    LocalModel model = builder().build();
    ChatCall closing = ChatCall.streaming(new Cancellation(), unused -> model.close());
    assertThat(failure(() -> model.chat(ask("Hi", LONG_TEXT), closing)).kind())
        .isEqualTo(Kind.CANCELLED);
    assertThat(failure(() -> model.chat(saying("x"))))
        .hasMessage("local:tiny.gguf has been closed.");
    assertThat(builder().build().chat(saying("x")).text()).isEqualTo("\"x\"");
  }

  @Test
  void eachOfManyCallsAtOnceGetsItsOwnReply() {
    LocalModel model = builder().build();
    List<CompletableFuture<String>> replies =
        IntStream.range(0, 24)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> model.chat(saying("reply " + i)).text(),
                        task -> new Thread(task).start()))
            .toList();
    for (int i = 0; i < replies.size(); i++) {
      assertThat(replies.get(i).join()).isEqualTo("\"reply " + i + "\"");
    }
  }

  @Test
  void aFileCutAnywhereIsRefused() throws IOException {
    byte[] whole = Files.readAllBytes(file);
    for (int length : new int[] {0, 3, 4, 20, 500, 4000, whole.length / 2, whole.length - 40}) {
      Path cut = Files.write(folder.resolve(length + ".gguf"), Arrays.copyOf(whole, length));
      ModelException thrown = failure(() -> builder().path(cut).build().chat(saying("x")));
      assertThat(thrown.kind()).isEqualTo(Kind.UNAVAILABLE);
      assertThat(thrown).hasMessageContaining(length < 4 ? "not a GGUF file" : "cut short");
    }
  }

  @Test
  void takesAFolderThatHoldsOneGgufFile() throws IOException {
    Path own = Files.createDirectory(folder.resolve("my models"));
    Files.copy(file, own.resolve("Mine.GGUF"));
    Files.writeString(own.resolve("._Mine.GGUF"), "Finder's notes");
    assertThat(builder().path(own).build().chat(saying("x")).text()).isEqualTo("\"x\"");
  }

  @Test
  void namesAPathThatDoesNotExist() {
    assertThat(failure(() -> builder().path(folder.resolve("absent")).build().chat(saying("x"))))
        .hasMessageEndingWith("absent does not exist.");
  }

  @Test
  void knowsFromItsFilesThatAModelIsTooSmallForCalls() {
    assertThat(List.of(file, folder.resolve("source")))
        .noneMatch(path -> builder().path(path).build().supports(ChatModel.Feature.TOOL_CALLS));
  }

  @Test
  void usesEveryCoreOfASmallMachine() {
    assertThat(IntStream.of(1, 2, 4, 8, 12, 64).map(LocalModel.Builder::usualThreads))
        .containsExactly(1, 2, 4, 4, 6, 8);
  }

  @Test
  void refusesSettingsOutOfRange() {
    assertThatThrownBy(() -> builder().temperature(Double.NaN)).hasMessageContaining("from 0 to 2");
    assertThatThrownBy(() -> builder().maxOutputTokens(0))
        .hasMessage("maxOutputTokens must be at least 1, not 0");
  }
}
