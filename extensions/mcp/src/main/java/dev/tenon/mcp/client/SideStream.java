package dev.tenon.mcp.client;

import dev.tenon.internal.EventStream;
import dev.tenon.internal.Threads;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import okhttp3.Call;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okio.Okio;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * A session's GET stream, on which servers of the TypeScript SDK ask their questions. The SDK's own
 * would end the session on a 404, and is not opened again once it is down.
 */
final class SideStream {
  private static final Duration TIME_TO_OPEN = Duration.ofSeconds(1);

  private Consumer<McpSchema.JSONRPCMessage> receiver = message -> {};
  private @Nullable Call stream;
  private CompletableFuture<Boolean> opened = CompletableFuture.completedFuture(false);
  private boolean unwanted;

  synchronized void deliverTo(Consumer<McpSchema.JSONRPCMessage> channel) {
    receiver = channel;
  }

  /** Ends once the stream of this call's session is open, or is not to be had in time. */
  synchronized Mono<Boolean> openFor(HttpRequest call) {
    if (stream == null && !unwanted && call.headers().firstValue("Mcp-Session-Id").isPresent()) {
      Request.Builder get = new Request.Builder().url(call.uri().toString());
      call.headers().map().forEach((name, values) -> get.header(name, String.join(", ", values)));
      get.removeHeader("Content-Type").header("Accept", "text/event-stream");
      Call started = Http.CLIENT.newCall(get.build());
      CompletableFuture<Boolean> answered = new CompletableFuture<>();
      Consumer<McpSchema.JSONRPCMessage> channel = receiver;
      stream = started;
      opened = answered;
      Threads.workers().execute(() -> read(started, answered, channel));
      // Some servers send no headers until they have something to say.
      var unused = Threads.after(TIME_TO_OPEN, () -> answered.complete(false));
    }
    return Mono.fromFuture(opened.copy());
  }

  synchronized void close() {
    unwanted = true;
    if (stream != null) {
      stream.cancel();
    }
  }

  private void read(
      Call call, CompletableFuture<Boolean> answered, Consumer<McpSchema.JSONRPCMessage> channel) {
    boolean refused = false;
    try (Response response = call.execute()) {
      refused = response.code() == 404 || response.code() == 405;
      if (response.code() == 200) {
        answered.complete(true);
        // With a limit on all of it, so that no line can fill the memory. The next call has
        // another.
        EventStream events =
            new EventStream(
                Okio.buffer(Okio.limit(response.body().source(), Protocol.LARGEST_MESSAGE, false))
                    .inputStream(),
                line -> null);
        for (EventStream.Event event; (event = events.next()) != null; ) {
          channel.accept(McpSchema.deserializeJsonRpcMessage(ExactJson.VALUES, event.data()));
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      System.getLogger("dev.tenon").log(System.Logger.Level.DEBUG, "An MCP stream broke off", e);
    } finally {
      ended(refused);
      answered.complete(false);
    }
  }

  private synchronized void ended(boolean refused) {
    stream = null;
    unwanted |= refused;
  }

  private static final class Http {
    static final OkHttpClient CLIENT =
        new OkHttpClient.Builder().readTimeout(Duration.ZERO).followRedirects(false).build();
  }
}
