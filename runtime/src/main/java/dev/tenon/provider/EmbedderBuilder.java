package dev.tenon.provider;

import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import dev.tenon.provider.Preset.Api;
import dev.tenon.provider.internal.embed.EmbeddingFormat;
import dev.tenon.provider.internal.embed.GeminiEmbeddings;
import dev.tenon.provider.internal.embed.OpenAiEmbeddings;
import dev.tenon.provider.spi.Batches;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Collects an embedder's settings. */
public final class EmbedderBuilder extends ProviderBuilder<EmbedderBuilder> {
  // Far less than a chat model's, since nothing is generated.
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private @Nullable Integer dimensions;
  private int batchSize = Batches.USUAL_SIZE;

  EmbedderBuilder(ModelName named) {
    super(named, TIMEOUT);
  }

  /** Asks for vectors of this many numbers, from a model that can shorten its own. */
  public EmbedderBuilder dimensions(int dimensions) {
    check(dimensions > 0, "dimensions", "at least 1", dimensions);
    this.dimensions = dimensions;
    return this;
  }

  /** Sets the most texts in one request: 64. A batch that the server refuses is halved. */
  public EmbedderBuilder batchSize(int texts) {
    check(texts > 0, "batchSize", "at least 1", texts);
    this.batchSize = texts;
    return this;
  }

  /**
   * Makes the embedder. It sends no request.
   *
   * @throws IllegalArgumentException if a setting does not suit the provider
   * @throws ModelException if the provider needs a key and there is none
   */
  public Embedder build() {
    EmbeddingFormat format =
        named.provider().api() == Api.GEMINI
            ? new GeminiEmbeddings(named.model(), dimensions, bodyFields)
            : new OpenAiEmbeddings(named.provider().name(), named.model(), dimensions, bodyFields);
    return connect(TIMEOUT).embedder(named, format, batchSize);
  }
}
