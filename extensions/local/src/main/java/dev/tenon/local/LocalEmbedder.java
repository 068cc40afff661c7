package dev.tenon.local;

import static dev.tenon.internal.Checks.atLeast;
import static java.util.Objects.requireNonNull;

import dev.tenon.model.Cancellation;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.model.spi.Embeddings;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A sentence-transformers model that runs in this process, on llama.cpp. It is downloaded and
 * loaded on first use. Its vectors have length 1, and a text is cut at the model's limit.
 *
 * <pre>{@code
 * float[] vector = LocalEmbedder.create().embed("Where is my parcel?");
 * }</pre>
 */
public final class LocalEmbedder implements Embedder {
  private static final ModelName DEFAULT =
      ModelName.parse("sentence-transformers/all-MiniLM-L6-v2");

  private final EncoderSource source;
  private final int threads;
  private volatile @Nullable Encoder encoder;

  private LocalEmbedder(EncoderSource source, int threads) {
    this.source = source;
    this.threads = threads;
  }

  /** {@code sentence-transformers/all-MiniLM-L6-v2}, with the default settings. */
  public static LocalEmbedder create() {
    return builder().build();
  }

  /** Starts from the default model and settings. */
  public static Builder builder() {
    return new Builder(System.getenv());
  }

  /**
   * Downloads and converts the model ahead of its first use, if that has not been done.
   *
   * @throws ModelException if the model cannot be had
   */
  public void download() {
    source.file(new Cancellation());
  }

  /** Downloads and loads the model. */
  @Override
  public void prepare(Cancellation cancellation) {
    encoder(cancellation);
  }

  @Override
  public List<float[]> embed(List<String> texts, Cancellation cancellation) {
    List<float[]> vectors = new ArrayList<>();
    for (String text : List.copyOf(texts)) {
      vectors.add(encoder(cancellation).embed(text, cancellation));
    }
    return Embeddings.checked(name(), texts.size(), vectors);
  }

  /** {@code local:owner/repo}, or for a folder its name and a hash of its files. */
  @Override
  public String name() {
    return "local:" + source.name();
  }

  @Override
  public String toString() {
    return name();
  }

  /** Threads that race here get the same one, since downloading and loading are each done once. */
  private Encoder encoder(Cancellation stop) {
    Encoder loaded = encoder;
    if (loaded == null) {
      loaded = Encoder.of(source.file(stop), threads, stop);
      encoder = loaded;
    }
    return loaded;
  }

  /** Chooses a model and its settings. */
  public static final class Builder {
    private final Map<String, String> environment;
    private Function<ModelStore, EncoderSource> source =
        store -> new EncoderSource.OnHub(store, DEFAULT);
    private @Nullable Path cacheFolder;
    private PrintStream progress = System.err;
    private int threads = 1;

    Builder(Map<String, String> environment) {
      this.environment = environment;
    }

    /**
     * Takes a model from Hugging Face, in place of any chosen before.
     *
     * @param name {@code owner/repo}
     * @throws IllegalArgumentException if the name has another form
     */
    public Builder name(String name) {
      ModelName parsed = ModelName.parseRepository(name);
      source = store -> new EncoderSource.OnHub(store, parsed);
      return this;
    }

    /**
     * Takes a model from disk, in place of any chosen before. Nothing is written there.
     *
     * @param folder a folder that sentence-transformers saved, or a clone of a repository
     */
    public Builder path(Path folder) {
      requireNonNull(folder);
      source = store -> new EncoderSource.OnDisk(store, folder);
      return this;
    }

    /**
     * Where downloaded and converted models are kept. The default is {@code models} under {@code
     * $TENON_CACHE}, {@code $XDG_CACHE_HOME/tenon} or {@code ~/.cache/tenon}.
     */
    public Builder cacheFolder(Path folder) {
      cacheFolder = requireNonNull(folder);
      return this;
    }

    /** Where downloads and conversions are reported. The default is standard error. */
    public Builder progress(PrintStream out) {
      progress = requireNonNull(out);
      return this;
    }

    /**
     * How many threads compute one text. The default is 1, since more wait for each other on a busy
     * machine. It is never more than there are processors.
     */
    public Builder threads(int count) {
      threads = Math.min(atLeast(1, count, "threads"), Runtime.getRuntime().availableProcessors());
      return this;
    }

    /** The embedder. Nothing is downloaded or loaded yet. */
    public LocalEmbedder build() {
      Path cache = cacheFolder != null ? cacheFolder : ModelStore.defaultFolder(environment);
      return new LocalEmbedder(source.apply(new ModelStore(cache, environment, progress)), threads);
    }
  }
}
