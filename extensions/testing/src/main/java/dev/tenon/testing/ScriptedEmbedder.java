package dev.tenon.testing;

import dev.tenon.model.Cancellation;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for an embedder, for tests: it gives the vectors that it was told to, and keeps the
 * texts. Each has a name of its own, so that a cache never answers one test with another's vectors.
 */
public final class ScriptedEmbedder implements Embedder {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");
  private static final int DIMENSIONS = 512;

  private final Function<String, float[]> script;
  private final List<List<String>> requests = new ArrayList<>();
  private volatile String name = "scripted:" + UUID.randomUUID();
  private volatile @Nullable ModelException failure;

  private ScriptedEmbedder(Function<String, float[]> script) {
    this.script = script;
  }

  /** An embedder for which texts are as near as the words that they share, whatever their case. */
  public static ScriptedEmbedder byWords() {
    return answering(ScriptedEmbedder::sumOfWords);
  }

  /** An embedder that knows these texts. Any other gets a vector of zeros, and is near nothing. */
  public static ScriptedEmbedder of(Map<String, float[]> vectors) {
    Map<String, float[]> known = Map.copyOf(vectors);
    float[] zeros = new float[known.values().stream().mapToInt(one -> one.length).max().orElse(1)];
    return answering(text -> known.getOrDefault(text, zeros));
  }

  /** An embedder that works out each vector from its text. */
  public static ScriptedEmbedder answering(Function<String, float[]> vector) {
    return new ScriptedEmbedder(vector);
  }

  /** Sets the name, so that two embedders share what is cached. */
  public ScriptedEmbedder named(String name) {
    this.name = name;
    return this;
  }

  /** Makes every call from now on fail. */
  public ScriptedEmbedder failing(ModelException.Kind kind, String message) {
    failure = new ModelException(kind, message);
    return this;
  }

  /** Undoes {@link #failing}. */
  public ScriptedEmbedder working() {
    failure = null;
    return this;
  }

  /** The texts of each call so far, those that failed too. */
  public synchronized List<List<String>> requests() {
    return List.copyOf(requests);
  }

  /** The texts of all the calls so far. */
  public List<String> texts() {
    return requests().stream().flatMap(List::stream).toList();
  }

  @Override
  public List<float[]> embed(List<String> texts, Cancellation cancellation) {
    synchronized (this) {
      requests.add(List.copyOf(texts));
    }
    if (cancellation.isCancelled()) {
      throw new ModelException(ModelException.Kind.CANCELLED, "The call was cancelled.");
    }
    ModelException scripted = failure;
    if (scripted != null) {
      throw new ModelException(scripted.kind(), String.valueOf(scripted.getMessage()));
    }
    return texts.stream().map(text -> script.apply(text).clone()).toList();
  }

  @Override
  public String name() {
    return name;
  }

  /** Each word has a direction that looks random, and so is nearly square to every other's. */
  private static float[] sumOfWords(String text) {
    List<String> words =
        WORD.matcher(text.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
    float[] sum = new float[DIMENSIONS];
    for (String word : words.isEmpty() ? List.of(text) : words) {
      Random direction = new Random(word.hashCode());
      for (int i = 0; i < sum.length; i++) {
        sum[i] += direction.nextBoolean() ? 1 : -1;
      }
    }
    return sum;
  }
}
