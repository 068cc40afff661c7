package dev.tenon.agent.router;

import static dev.tenon.agent.router.ExampleIndex.PROBE;
import static dev.tenon.agent.router.Topics.clear;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleCacheTest {
  private static final String EXAMPLE = Topics.example("art", 2);
  private static final String REQUEST = clear("dogs") + ".";

  private final Embedder words = ScriptedEmbedder.byWords();
  @TempDir Path cache;

  private RouterAgent.Builder router(Embedder embedder) {
    return Topics.addTo(RouterAgent.builder(embedder), cache);
  }

  /** What a new router has to embed for its first request. */
  private List<String> afterRestart(ScriptedEmbedder embedder) {
    assertThatRun(router(embedder).build().run(REQUEST)).answered("dogs");
    return embedder.texts();
  }

  private static ScriptedEmbedder same() {
    return ScriptedEmbedder.byWords().named("a/../b:c");
  }

  /** Does something whenever one of the examples is embedded. */
  private ScriptedEmbedder atExample(Runnable action) {
    return ScriptedEmbedder.answering(
        text -> {
          if (text.equals(EXAMPLE)) {
            action.run();
          }
          return words.embed(text);
        });
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(cache)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void aRestartEmbedsOnlyWhatIsNewAndNoRequestIsKept() throws IOException {
    List<String> first = afterRestart(same());
    assertThat(first).contains(EXAMPLE).doesNotHaveDuplicates();
    assertThat(files()).hasSize(first.size() - 1);

    ScriptedEmbedder second = same();
    assertThatRun(router(second).examples("art", "paint").build().run(REQUEST)).answered("dogs");
    assertThat(second.texts()).containsExactly(REQUEST, PROBE, "paint");
    assertThat(afterRestart(same().named("another"))).isEqualTo(first);
  }

  @Test
  void damagedFilesAreMadeAgain() throws IOException {
    afterRestart(same());
    // The probe has a folder to itself.
    List<Path> files =
        files().stream().filter(file -> file.getParent().toFile().list().length > 1).toList();
    byte[] bytes = Files.readAllBytes(files.get(0));
    Files.write(files.get(1), bytes);
    Files.write(files.get(2), Arrays.copyOf(bytes, 100));
    Files.write(files.get(3), new byte[bytes.length]);
    bytes[7] ^= 1;
    Files.write(files.get(0), bytes);

    assertThat(afterRestart(same())).hasSize(2 + 4);
    assertThat(afterRestart(same())).containsExactly(REQUEST, PROBE);
  }

  @Test
  void anotherModelUnderTheSameNameIsNoticedAndNoiseIsNot() {
    ScriptedEmbedder first = same();
    assertThatRun(router(first).examples("art", "paint").build().run(REQUEST)).answered("dogs");
    assertThat(afterRestart(scaled(1.02f))).containsExactly(REQUEST, PROBE);

    assertThat(afterRestart(scaled(-1))).contains(EXAMPLE);

    ScriptedEmbedder later = scaled(-1);
    assertThatRun(router(later).examples("art", "paint").build().run(REQUEST)).answered("dogs");
    assertThat(later.texts()).containsExactly(REQUEST, PROBE, "paint");
  }

  private ScriptedEmbedder scaled(float factor) {
    return ScriptedEmbedder.answering(
            text -> {
              float[] vector = words.embed(text);
              for (int i = 0; i < vector.length; i++) {
                vector[i] *= factor;
              }
              return vector;
            })
        .named(same().name());
  }

  @Test
  void aCacheThatCannotBeWrittenFailsNoRun() throws IOException {
    cache = Files.writeString(cache.resolve("file"), "");

    assertThat(afterRestart(same())).contains(EXAMPLE);
  }

  @Test
  void vectorsOfAnotherLengthAreNotMixed() {
    AtomicBoolean shorter = new AtomicBoolean();
    ScriptedEmbedder embedder =
        ScriptedEmbedder.answering(
            text -> Arrays.copyOf(words.embed(text), shorter.get() ? 300 : 512));
    Agent router = router(embedder).build();
    assertThatRun(router.run(REQUEST)).answered("dogs");

    shorter.set(true);

    assertThatRun(router.run(REQUEST)).answered("dogs");
    assertThat(embedder.texts()).filteredOn(EXAMPLE::equals).hasSize(2);
  }

  @Test
  void manyFirstRequestsEmbedTheExamplesOnce() throws IOException {
    cache = Files.writeString(cache.resolve("file"), "");
    CountDownLatch arrived = new CountDownLatch(8);
    Embedder slow = atExample(() -> await(arrived));
    ScriptedEmbedder embedder =
        ScriptedEmbedder.answering(
            text -> {
              if (text.equals(REQUEST)) {
                arrived.countDown();
              }
              return slow.embed(text);
            });
    Agent router = router(embedder).build();

    List<CompletableFuture<Outcome>> runs =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> router.run(REQUEST), job -> new Thread(job).start()))
            .limit(8)
            .toList();

    runs.forEach(run -> assertThatRun(run.join()).answered("dogs"));
    assertThat(embedder.texts()).containsOnlyOnce(EXAMPLE);
  }

  @Test
  void aFailureToEmbedTheExamplesIsNotRemembered() {
    AtomicBoolean down = new AtomicBoolean(true);
    Agent router =
        router(
                atExample(
                    () -> {
                      if (down.get()) {
                        throw new ModelException(ModelException.Kind.RATE, "Too fast.");
                      }
                    }))
            .build();
    assertThatThrownBy(() -> RouterAgent.prepare(router)).hasMessage("Too fast.");
    assertThatRun(router.run(REQUEST)).ended(Status.MODEL_FAILED, "Too fast.");

    down.set(false);

    assertThatRun(router.run(REQUEST)).answered("dogs");
  }

  @Test
  void aCancellationIsNoOutage() {
    Cancellation signal = new Cancellation();
    ScriptedModel model = ScriptedModel.saying();
    Embedder embedder =
        atExample(
            () -> {
              if (!signal.isCancelled()) {
                signal.cancel();
                throw new IllegalStateException("The socket was closed.");
              }
            });
    Agent router = Topics.addTo(RouterAgent.builder(model).embedder(embedder), cache).build();

    assertThatRun(router.run(Task.of(REQUEST).withCancellation(signal))).ended(Status.CANCELLED);
    assertThatRun(router.run(REQUEST)).answered("dogs");
    assertThat(model.requests()).isEmpty();
  }

  @Test
  void nestedRoutersCanBePreparedAtTheStart() {
    ScriptedEmbedder embedder = same();
    Agent outer = SequentialAgent.builder().then(router(embedder).build()).build();
    assertThat(embedder.texts()).isEmpty();

    RouterAgent.prepare(outer);
    int calls = embedder.requests().size();

    assertThatRun(outer.run(REQUEST)).answered("dogs");
    assertThat(embedder.requests().stream().skip(calls)).containsExactly(List.of(REQUEST));
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(60, SECONDS)).isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
