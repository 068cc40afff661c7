package dev.tenon.provider.internal.http;

import dev.tenon.internal.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.SocketFactory;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** The HTTP clients, made only when wanted, since that takes a cold JVM a noticeable time. */
final class Clients {
  private Clients() {}

  /** A client that shares the connections of the user's, or else of every other model's. */
  static OkHttpClient of(Endpoint endpoint, Duration timeout, @Nullable OkHttpClient own) {
    OkHttpClient base = own != null ? own : sharedFor(endpoint);
    OkHttpClient.Builder client =
        base.newBuilder()
            .readTimeout(timeout)
            .writeTimeout(timeout)
            .followRedirects(false)
            .addNetworkInterceptor(RetryPolicy::leaveToUs)
            .addNetworkInterceptor(endpoint::authorize);
    // First, so that the user's interceptors see the port that is tried.
    endpoint.sparePort().ifPresent(spare -> client.interceptors().add(0, spare));
    if (base.socketFactory().equals(SocketFactory.getDefault())) {
      client.socketFactory(NoDelaySockets.INSTANCE);
    }
    return client.build();
  }

  /**
   * Loads the shared client on another thread, while the application goes on to build its agent.
   */
  static void preload(Endpoint endpoint) {
    Threads.workers().execute(() -> sharedFor(endpoint));
  }

  private static OkHttpClient sharedFor(Endpoint endpoint) {
    return endpoint.url(false).isHttps() ? Secure.CLIENT : Plain.CLIENT;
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
