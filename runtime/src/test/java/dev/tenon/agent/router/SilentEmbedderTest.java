package dev.tenon.agent.router;

import static dev.tenon.agent.router.Topics.clear;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SilentEmbedderTest {
  private static final Map<String, List<String>> EXAMPLES =
      Map.of("art", List.of(clear("art")), "bees", List.of(clear("bees")));

  private final Embedder words = ScriptedEmbedder.byWords();
  private final CompletableFuture<Boolean> back = new CompletableFuture<>();
  private final List<Cancellation> held = new CopyOnWriteArrayList<>();
  @TempDir Path cache;

  /** It heeds neither a cancellation nor an interrupt while it holds a text. */
  private class Holding implements Embedder {
    private final String text;

    Holding(String text) {
      this.text = text;
    }

    @Override
    public List<float[]> embed(List<String> texts, Cancellation cancellation) {
      if (texts.contains(text)) {
        held.add(cancellation);
        back.join();
        throw new ModelException(Kind.CANCELLED, "The test is over.");
      }
      return words.embed(texts);
    }

    @Override
    public String name() {
      return words.name();
    }
  }

  @AfterEach
  void release() {
    back.complete(true);
  }

  private Triage triage(Embedder embedder) {
    return new Triage(new ExampleIndex(embedder, cache, EXAMPLES, 250), Set.of(), true);
  }

  private static Finding find(Triage triage, String request) {
    String question = new Question(request, false, List.of(), List.of()).write();
    return Finding.read(triage.find(question, new Cancellation(), identity()));
  }

  @Test
  void theModelGetsRequestsThatAreNotAnsweredAndOnlyOneOfThemGoesOn() {
    Triage triage = triage(new Holding("lost"));
    triage.prepare();

    for (int i = 0; i < 3; i++) {
      assertThat(find(triage, "lost").failure()).contains("does not answer");
    }

    assertThat(held).filteredOn(signal -> !signal.isCancelled()).hasSize(1);
    triage.prepare();
    assertThat(find(triage, clear("art")).branches()).containsExactly("art");
  }

  @Test
  void nobodyWaitsForExamplesThatAreNotAnswered() {
    Triage triage = triage(new Holding(clear("bees")));

    assertThat(find(triage, "first").failure()).contains("does not answer");
    assertThat(find(triage, "second").failure()).contains("does not answer");
    assertThat(held).hasSize(1);
  }

  @Test
  void aDownloadIsWaitedForUnlessTheLastOneFailed() {
    CompletableFuture<Boolean> downloaded = new CompletableFuture<>();
    Embedder slow =
        new Holding("") {
          @Override
          public void prepare(Cancellation cancellation) {
            downloaded.completeOnTimeout(true, 400, TimeUnit.MILLISECONDS).join();
          }
        };
    assertThat(find(triage(slow), clear("art")).branches()).containsExactly("art");

    CompletableFuture<Boolean> tried = new CompletableFuture<>();
    Triage offline =
        triage(
            new Holding("") {
              @Override
              public void prepare(Cancellation cancellation) {
                if (!tried.complete(true)) {
                  back.join();
                }
                throw new ModelException(Kind.UNAVAILABLE, "No hub.");
              }
            });
    assertThat(find(offline, "first").failure()).isEqualTo("No hub.");
    assertThat(find(offline, "second").failure()).contains("does not answer");
  }

  @Test
  void theEmbedderHasTheStateOfTheCallersThread() throws Exception {
    ThreadLocal<String> tenant = new ThreadLocal<>();
    CompletableFuture<String> seen = new CompletableFuture<>();
    Embedder embedder =
        ScriptedEmbedder.answering(
            text -> {
              seen.complete(tenant.get());
              return words.embed(text);
            });
    Agent router =
        Topics.addTo(RouterAgent.builder(ScriptedModel.saying()).embedder(embedder), cache)
            .threadCarrier(
                task -> {
                  String carried = tenant.get();
                  return () -> {
                    tenant.set(carried);
                    task.run();
                  };
                })
            .build();
    tenant.set("acme");

    assertThatRun(router.run(clear("art"))).answered("art");
    assertThat(seen.get(1, SECONDS)).isEqualTo("acme");
  }
}
