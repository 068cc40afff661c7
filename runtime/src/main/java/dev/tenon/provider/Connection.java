package dev.tenon.provider;

import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.WireModel;
import dev.tenon.provider.internal.embed.EmbeddingFormat;
import dev.tenon.provider.internal.embed.WireEmbedder;
import dev.tenon.provider.internal.http.Endpoint;
import dev.tenon.provider.internal.http.Transport;
import dev.tenon.provider.internal.http.Transport.Limits;
import java.util.Map;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** How a server is reached, whichever of its APIs is used. */
record Connection(
    Preset preset,
    Address address,
    @Nullable String apiVersion,
    int sparePort,
    Map<String, String> headers,
    String keySource,
    Limits limits,
    @Nullable OkHttpClient httpClient) {

  ChatModel model(String name, Settings settings) {
    return model(name, preset, settings);
  }

  private ChatModel model(String name, Preset api, Settings settings) {
    Endpoint endpoint =
        new Endpoint(
            address.url(api, settings.model(), apiVersion, /* streaming= */ false),
            address.url(api, settings.model(), apiVersion, /* streaming= */ true),
            headers,
            keySource,
            sparePort);
    Preset responses = api.overResponses().orElse(null);
    return new WireModel(
        name,
        api.format(settings),
        new Transport(endpoint, limits, httpClient),
        api.software(address, settings.model()),
        responses == null ? null : () -> model(name, responses, settings.forResponses()));
  }

  Embedder embedder(ModelName named, EmbeddingFormat format, int batchSize) {
    HttpUrl url = address.embeddings(preset, named.model(), apiVersion);
    Endpoint endpoint = new Endpoint(url, url, headers, keySource, sparePort);
    return new WireEmbedder(
        named.toString(), format, batchSize, new Transport(endpoint, limits, httpClient));
  }

  /** Leaves out the headers, which hold the key. */
  @Override
  public String toString() {
    return "Connection";
  }
}
