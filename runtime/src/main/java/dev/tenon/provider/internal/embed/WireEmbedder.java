package dev.tenon.provider.internal.embed;

import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Embedder;
import dev.tenon.provider.internal.http.Transport;
import dev.tenon.provider.spi.Batches;
import dev.tenon.provider.spi.Fault;
import java.util.List;
import okio.ByteString;

/** An embedder behind an HTTP API. */
public final class WireEmbedder implements Embedder {
  private static final int DIGEST_BYTES = 8;

  private final String model;
  private final String name;
  private final EmbeddingFormat format;
  private final int batchSize;
  private final Transport transport;

  /** Its name is the model's, with a digest of the server and the options. */
  public WireEmbedder(String model, EmbeddingFormat format, int batchSize, Transport transport) {
    ByteString setting = ByteString.encodeUtf8(transport.identity() + Json.write(format.options));
    this.model = model;
    this.name = model + "#" + setting.sha256().substring(0, DIGEST_BYTES).hex();
    this.format = format;
    this.batchSize = batchSize;
    this.transport = transport;
  }

  @Override
  public List<float[]> embed(List<String> texts, Cancellation cancellation) {
    try {
      return Batches.embed(
          model,
          texts,
          batchSize,
          batch -> format.vectors(transport.ask(format.request(batch), cancellation)));
    } catch (Fault fault) {
      throw transport.explain(model, fault);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String toString() {
    return name;
  }
}
