package dev.tenon.agent.router;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.router.classify.Classifier;
import dev.tenon.agent.router.classify.Ranking;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Once;
import dev.tenon.internal.Patience;
import dev.tenon.internal.Texts;
import dev.tenon.internal.VectorCache;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.model.spi.Embeddings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Ranks requests by the branches' examples, which it embeds when they are first needed. */
final class ExampleIndex {
  private static final int LONGEST_TEXT = 2000;

  private static final int PATIENCE_MILLIS = 5000;

  // Each batch is cached as it comes, and shows that the embedder still answers.
  private static final int BATCH = 64;

  static final String PROBE = "Is this still the model that made these vectors?";

  private record Fitted(int length, Classifier classifier) {}

  private final Embedder embedder;
  private final Path cacheFolder;
  private final Patience patience;
  private final Map<String, List<String>> examples = new LinkedHashMap<>();
  private final Once<Fitted> fitted = new Once<>(ExampleIndex::isCancellation);

  ExampleIndex(Embedder embedder, Path cacheFolder, Map<String, List<String>> examples) {
    this(embedder, cacheFolder, examples, PATIENCE_MILLIS);
  }

  ExampleIndex(
      Embedder embedder, Path cacheFolder, Map<String, List<String>> examples, int patienceMillis) {
    this.patience = new Patience(patienceMillis, ExampleIndex::isCancellation);
    this.embedder = embedder;
    this.cacheFolder = cacheFolder;
    examples.forEach(
        (branch, texts) ->
            this.examples.put(branch, texts.stream().map(ExampleIndex::opening).toList()));
  }

  /** The part of a text that is embedded. */
  static String opening(String text) {
    return Texts.head(text.strip(), LONGEST_TEXT);
  }

  static boolean isCancellation(RuntimeException thrown) {
    return thrown instanceof ModelException failure && failure.kind() == Kind.CANCELLED;
  }

  /** Does work that ranks requests, but does not sit out a silent embedder's own timeouts. */
  <T> T unlessSilent(
      Function<Cancellation, T> work, Cancellation cancellation, UnaryOperator<Runnable> carry) {
    Cancellation own = new Cancellation();
    Cancellation.Registration link = cancellation.onCancel(own::cancel);
    try {
      return patience
          .await(() -> work.apply(own), carry, own::cancel)
          .orElseThrow(
              () -> new ModelException(Kind.TIMEOUT, embedder.name() + " does not answer."));
    } catch (InterruptedException e) {
      Disclosure.admit(e);
      throw cancelled(e);
    } finally {
      link.remove();
    }
  }

  /** Ranks the branches that are not hidden. */
  Ranking rank(String request, List<String> hidden, Cancellation cancellation) {
    // This comes first, since it tells what length the embedder's vectors have today.
    float[] vector = embed(List.of(request), cancellation).get(0);
    return classifier(vector.length, cancellation).rank(vector, name -> !hidden.contains(name));
  }

  private Classifier classifier(int length, Cancellation cancellation) {
    try {
      return fitted
          .get(known -> known.length() == length, () -> fit(length, cancellation))
          .classifier();
    } catch (InterruptedException e) {
      Disclosure.admit(e);
      throw cancelled(e);
    }
  }

  private Fitted fit(int length, Cancellation cancellation) {
    List<String> texts =
        Stream.concat(
                examples.values().stream().flatMap(List::stream), Classifier.BACKGROUND.stream())
            .distinct()
            .toList();
    Map<String, float[]> vectors = vectorsOf(texts, length, cancellation);
    Function<List<String>, List<float[]>> embedded =
        some -> some.stream().map(text -> requireNonNull(vectors.get(text))).toList();
    Map<String, List<float[]>> byBranch = new LinkedHashMap<>();
    examples.forEach((branch, own) -> byBranch.put(branch, embedded.apply(own)));
    try {
      return new Fitted(length, Classifier.fit(byBranch, embedded.apply(Classifier.BACKGROUND)));
    } catch (IllegalArgumentException e) {
      throw unusable(Texts.messageOf(e));
    }
  }

  private Map<String, float[]> vectorsOf(List<String> texts, int length, Cancellation signal) {
    float[] probe = embedAtLength(List.of(PROBE), length, signal).get(0);
    VectorCache cache = new VectorCache(cacheFolder, embedder.name(), probe);
    Map<String, float[]> vectors = new HashMap<>();
    List<String> missing = new ArrayList<>();
    for (String text : texts) {
      cache.get(text).ifPresentOrElse(kept -> vectors.put(text, kept), () -> missing.add(text));
    }
    for (int from = 0; from < missing.size(); from += BATCH) {
      List<String> batch =
          List.copyOf(missing.subList(from, Math.min(missing.size(), from + BATCH)));
      List<float[]> made = embedAtLength(batch, length, signal);
      for (int i = 0; i < batch.size(); i++) {
        vectors.put(batch.get(i), made.get(i));
        cache.put(batch.get(i), made.get(i));
      }
    }
    return vectors;
  }

  private List<float[]> embedAtLength(List<String> texts, int length, Cancellation signal) {
    List<float[]> made = embed(texts, signal);
    if (made.get(0).length != length) {
      throw unusable("Some have " + length + " numbers, and some " + made.get(0).length + ".");
    }
    return made;
  }

  /** Any failure is a {@link ModelException}. */
  private List<float[]> embed(List<String> texts, Cancellation signal) {
    try {
      if (signal.isCancelled()) {
        throw new ModelException(Kind.CANCELLED, "The call was cancelled.");
      }
      embedder.prepare(signal);
      return patience.call(
          () -> Embeddings.checked(embedder.name(), texts.size(), embedder.embed(texts, signal)));
    } catch (Exception | LinkageError e) {
      // A client may report its cancellation as any other failure.
      if (signal.isCancelled()) {
        throw cancelled(e);
      } else if (e instanceof ModelException typed) {
        throw typed;
      }
      String words = Disclosure.of(e, embedder.name(), embedder.getClass());
      throw new ModelException(Kind.UNAVAILABLE, embedder.name() + ": " + words, Usage.NONE, e);
    }
  }

  private ModelException unusable(String why) {
    return new ModelException(
        Kind.BAD_REPLY, "The vectors of " + embedder.name() + " cannot be compared. " + why);
  }

  private static ModelException cancelled(Throwable cause) {
    return new ModelException(Kind.CANCELLED, "The embedding was cancelled.", Usage.NONE, cause);
  }
}
