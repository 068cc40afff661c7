package dev.tenon.provider.internal.http;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.SocketFactory;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** The HTTP clients, made on first use, since that takes a cold JVM a noticeable time. */
final class Clients {
  private Clients() {}

  /** A client that shares the connections of the user's, or else of every other model's. */
  static OkHttpClient of(Endpoint endpoint, Duration timeout, @Nullable OkHttpClient own) {
    OkHttpClient base =
        own != null ? own : endpoint.url(false).isHttps() ? Secure.CLIENT : Plain.CLIENT;
    OkHttpClient.Builder client =
        base.newBuilder()
            .readTimeout(timeout)
            .writeTimeout(timeout)
            .followRedirects(false)
            .addNetworkInterceptor(Retries::leaveToUs)
            .addNetworkInterceptor(endpoint::authorize);
    if (base.socketFactory().equals(SocketFactory.getDefault())) {
      client.socketFactory(NoDelaySockets.INSTANCE);
    }
    return client.build();
  }

  private static OkHttpClient.Builder shared() {
    // OkHttp keeps five idle connections, too few for runs side by side over HTTP/1.1.
    return new OkHttpClient.Builder().connectionPool(new ConnectionPool(64, 5, TimeUnit.MINUTES));
  }

  private static final class Secure {
    static final OkHttpClient CLIENT = shared().build();
  }

  /** Spares a program that talks to a local server from loading TLS and the trust store. */
  private static final class Plain {
    static final OkHttpClient CLIENT =
        shared().connectionSpecs(List.of(ConnectionSpec.CLEARTEXT)).build();
  }
}
