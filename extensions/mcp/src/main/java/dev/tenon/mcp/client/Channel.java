package dev.tenon.mcp.client;

import dev.tenon.mcp.internal.ExactJson;
import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCResponse;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.util.context.Context;

/**
 * Pairs requests with their replies on one connection. Unlike the SDK's session, it tells the
 * server of a request that is given up, and fails at once those that can get no reply.
 */
final class Channel {
  private static final Duration TIME_TO_CLOSE = Duration.ofSeconds(10);

  private final McpClientTransport transport;
  private final Mono<Void> connected;
  private final Map<Object, MonoSink<JsonRpc.JSONRPCMessage>> pending = new ConcurrentHashMap<>();

  /** A server that asks faster than it reads must not fill the memory with answers. */
  private final Semaphore unsentAnswers = new Semaphore(64);

  private volatile @Nullable String revision;
  private volatile Runnable onToolsChanged = () -> {};

  Channel(McpClientTransport transport) {
    this.transport = transport;
    // Only a fault that touches every request counts. Others reach the request that met them.
    transport.setExceptionHandler(
        thrown -> {
          if (thrown instanceof Fault fault) {
            failAll(fault);
          }
        });
    connected = transport.connect(messages -> messages.doOnNext(this::receive)).cache();
  }

  Flux<JsonRpc.JSONRPCMessage> exchange(JsonRpc.JSONRPCRequest request, String revision) {
    this.revision = revision;
    Object id = request.id() instanceof Number number ? (Object) number.longValue() : request.id();
    Mono<JsonRpc.JSONRPCMessage> reply =
        Mono.create(
            sink -> {
              pending.put(id, sink);
              sink.onCancel(() -> giveUp(id, request.method()));
              send(new McpSchema.JSONRPCRequest(request.method(), id, request.params()))
                  .doOnError(thrown -> fail(id, thrown))
                  .onErrorComplete()
                  .subscribe();
            });
    return reply.flux();
  }

  void onToolsChanged(Runnable action) {
    onToolsChanged = action;
  }

  Mono<Void> announce(String method, String revision) {
    this.revision = revision;
    return send(new McpSchema.JSONRPCNotification(method));
  }

  void close() {
    failAll(new Fault(Fault.Kind.LOST, "The connection was closed."));
    boolean interrupted = Thread.interrupted();
    try {
      Mono.defer(transport::closeGracefully)
          .contextWrite(this::withRevision)
          .timeout(TIME_TO_CLOSE)
          .onErrorComplete()
          .block();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Mono<Void> send(McpSchema.JSONRPCMessage message) {
    return connected
        .then(Mono.defer(() -> transport.sendMessage(message)))
        .contextWrite(this::withRevision);
  }

  private Context withRevision(Context context) {
    String known = revision;
    return known == null ? context : context.put(McpAsyncClient.NEGOTIATED_PROTOCOL_VERSION, known);
  }

  private void receive(McpSchema.JSONRPCMessage message) {
    if (message instanceof McpSchema.JSONRPCResponse reply && reply.id() != null) {
      MonoSink<JsonRpc.JSONRPCMessage> sink = pending.remove(reply.id());
      if (sink != null) {
        sink.success(ExactJson.VALUES.convertValue(reply, JSONRPCResponse.class));
      }
    } else if (message instanceof McpSchema.JSONRPCRequest request && unsentAnswers.tryAcquire()) {
      send(answer(request))
          .doFinally(signal -> unsentAnswers.release())
          .onErrorComplete()
          .subscribe();
    } else if (message instanceof McpSchema.JSONRPCNotification news
        && news.method().equals("notifications/tools/list_changed")) {
      onToolsChanged.run();
    }
  }

  private static McpSchema.JSONRPCResponse answer(McpSchema.JSONRPCRequest request) {
    return request.method().equals("ping")
        ? McpSchema.JSONRPCResponse.result(request.id(), Map.of())
        : McpSchema.JSONRPCResponse.error(
            request.id(),
            new McpSchema.JSONRPCResponse.JSONRPCError(-32601, "This client only calls tools."));
  }

  private void giveUp(Object id, String method) {
    if (pending.remove(id) != null && !method.equals("initialize")) {
      send(new McpSchema.JSONRPCNotification("notifications/cancelled", Map.of("requestId", id)))
          .onErrorComplete()
          .subscribe();
    }
  }

  private void failAll(Fault fault) {
    // A copy, since a caller who hears of the fault may ask again before the rest have heard.
    List.copyOf(pending.keySet()).forEach(id -> fail(id, fault));
  }

  private void fail(Object id, Throwable why) {
    MonoSink<JsonRpc.JSONRPCMessage> sink = pending.remove(id);
    if (sink != null) {
      sink.error(why);
    }
  }
}
