package dev.tenon.local;

import static dev.tenon.internal.Checks.atLeast;
import static dev.tenon.internal.Checks.between;
import static java.util.Objects.requireNonNull;

import dev.tenon.internal.ModelSize;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A language model that runs in this process, on llama.cpp. It is downloaded and loaded on first
 * use, holds its tool calls and replies to their JSON Schemas, and answers one call at a time.
 *
 * <pre>{@code
 * try (LocalModel model = LocalModel.create()) {
 *   System.out.println(model.chat(ChatRequest.of(Message.user("Name a colour."))).text());
 * }
 * }</pre>
 */
public final class LocalModel implements ChatModel, AutoCloseable {
  private final ModelSource source;
  private final Engine.Options options;
  private final Sampling sampling;
  private final Cancellation closed = new Cancellation();
  private final Lock loading = new ReentrantLock();
  private volatile @Nullable Engine engine;

  private LocalModel(ModelSource source, Engine.Options options, Sampling sampling) {
    this.source = source;
    this.options = options;
    this.sampling = sampling;
  }

  /** The default model, with the default settings. */
  public static LocalModel create() {
    return builder().build();
  }

  /** Starts from the default model and settings. */
  public static Builder builder() {
    return new Builder(System.getenv());
  }

  /**
   * The model's GGUF file, which any llama.cpp program can load. This downloads and converts it if
   * that has not been done, so it also serves to fetch a model ahead of its first use.
   *
   * @throws ModelException if the model cannot be had
   */
  public Path file() {
    return source.file(closed);
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    if (closed.isCancelled()) {
      throw new ModelException(Kind.UNAVAILABLE, name() + " has been closed.");
    }
    if (request.messages().isEmpty()) {
      throw new ModelException(Kind.BAD_REQUEST, "The request holds no messages.");
    }
    String refusal = request.mediaRefusedBy(this).orElse(null);
    if (refusal != null) {
      throw new ModelException(Kind.BAD_REQUEST, refusal);
    }
    Cancellation stop = new Cancellation();
    Cancellation.Registration byCaller = call.cancellation().onCancel(stop::cancel);
    Cancellation.Registration byClosing = closed.onCancel(stop::cancel);
    try {
      return engine(stop).reply(request, sampling, ChatCall.streaming(stop, call::emit));
    } finally {
      byCaller.remove();
      byClosing.remove();
    }
  }

  @Override
  public String name() {
    return "local:" + source.name();
  }

  @Override
  public OptionalInt contextSize() {
    Engine loaded = engine;
    return OptionalInt.of(
        loaded != null
            ? loaded.contextSize()
            : source.headerAtHand().map(options::contextSizeOf).orElse(options.contextSize()));
  }

  @Override
  public boolean supports(Feature feature) {
    return switch (feature) {
      case REPLY_SCHEMAS -> true;
      case TOOL_CALLS, INSTRUCTIONS -> ModelSize.of(source.weights()) != ModelSize.TINY;
      case ZERO_SHOT -> ModelSize.of(source.weights()) == ModelSize.LARGE;
      case IMAGES, PDFS, AUDIO -> false;
    };
  }

  /**
   * Cancels this model's calls and refuses new ones. The engine cannot free a model, so its memory
   * is kept, and serves the next {@code LocalModel} on the same file.
   */
  @Override
  public void close() {
    closed.cancel();
  }

  @Override
  public String toString() {
    return name();
  }

  private Engine engine(Cancellation stop) {
    Waiting.lock(loading, stop);
    try {
      Engine loaded = engine;
      if (loaded == null) {
        loaded = Engine.of(source, options, stop);
        engine = loaded;
      }
      return loaded;
    } finally {
      loading.unlock();
    }
  }

  /** Chooses a model and its settings. */
  public static final class Builder {
    private final Map<String, String> environment;
    private Function<ModelStore, ModelSource> source = DefaultSource::new;
    private @Nullable Path cacheFolder;
    private PrintStream progress = System.err;
    private double temperature;
    private int seed = Sampling.ANY_SEED;
    private int maxOutputTokens = 1024;
    private int contextSize = 8192;
    private int threads = usualThreads(Runtime.getRuntime().availableProcessors());

    Builder(Map<String, String> environment) {
      this.environment = environment;
    }

    /**
     * Larger machines count each core twice, and two threads on one core only hinder each other.
     */
    static int usualThreads(int processors) {
      return Math.min(8, Math.max(Math.min(processors, 4), processors / 2));
    }

    /**
     * Takes a model from Hugging Face, in place of any chosen before.
     *
     * @param name {@code owner/repo}, {@code owner/repo:q8_0} or {@code owner/repo:file.gguf}
     * @throws IllegalArgumentException if the name has another form
     */
    public Builder name(String name) {
      ModelName parsed = ModelName.parse(name);
      source = store -> new ModelSource.OnHub(store, parsed);
      return this;
    }

    /**
     * Takes a model from disk, in place of any chosen before. Nothing is written there.
     *
     * @param path a GGUF file, or a folder that holds one or a model in safetensors form
     */
    public Builder path(Path path) {
      source = store -> new ModelSource.OnDisk(store, path);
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

    /** How freely tokens are drawn, from 0 to 2. The default, 0, always takes the likeliest. */
    public Builder temperature(double value) {
      if (!(value >= 0 && value <= 2)) {
        throw new IllegalArgumentException("temperature must be from 0 to 2, but is " + value);
      }
      temperature = value;
      return this;
    }

    /** Makes the draws at a temperature above 0 repeatable. It goes from 0 to 2,147,483,647. */
    public Builder seed(long value) {
      seed = between(0, Integer.MAX_VALUE, value, "seed");
      return this;
    }

    /** The most tokens in one reply. The default is 1,024. */
    public Builder maxOutputTokens(int tokens) {
      maxOutputTokens = atLeast(1, tokens, "maxOutputTokens");
      return this;
    }

    /**
     * The most tokens in a request and its reply together. The default is 8,192. It is never more
     * than the model was trained on.
     */
    public Builder contextSize(int tokens) {
      contextSize = atLeast(64, tokens, "contextSize");
      return this;
    }

    /**
     * How many threads compute. The default is every processor up to 4, then half of them up to 8.
     * It is never more than there are processors.
     */
    public Builder threads(int count) {
      threads = Math.min(atLeast(1, count, "threads"), Runtime.getRuntime().availableProcessors());
      return this;
    }

    /** The model. Nothing is downloaded or loaded yet. */
    public LocalModel build() {
      Path cache = cacheFolder != null ? cacheFolder : ModelStore.defaultFolder(environment);
      return new LocalModel(
          source.apply(new ModelStore(cache, environment, progress)),
          new Engine.Options(contextSize, threads),
          new Sampling(temperature, seed, maxOutputTokens));
    }
  }
}
