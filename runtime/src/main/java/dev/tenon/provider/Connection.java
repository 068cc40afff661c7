package dev.tenon.provider;

import dev.tenon.model.ChatModel;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.WireModel;
import dev.tenon.provider.internal.http.Endpoint;
import dev.tenon.provider.internal.http.Transport;
import dev.tenon.provider.internal.http.Transport.Limits;
import java.util.Map;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** How a server is reached, whichever of its APIs is used. */
record Connection(
    Address address,
    @Nullable String apiVersion,
    int sparePort,
    Map<String, String> headers,
    String keySource,
    Limits limits,
    @Nullable OkHttpClient httpClient) {

  ChatModel model(String name, Preset preset, Settings settings) {
    Endpoint endpoint =
        new Endpoint(
            address.url(preset, settings.model(), apiVersion, /* streaming= */ false),
            address.url(preset, settings.model(), apiVersion, /* streaming= */ true),
            headers,
            keySource,
            sparePort);
    Preset responses = preset.overResponses().orElse(null);
    return new WireModel(
        name,
        preset.format(settings),
        new Transport(endpoint, limits, httpClient),
        preset.software(address, settings.model()),
        responses == null ? null : () -> model(name, responses, settings.forResponses()));
  }

  /** Leaves out the headers, which hold the key. */
  @Override
  public String toString() {
    return "Connection";
  }
}
