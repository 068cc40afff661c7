package dev.tenon.mcp.client;

import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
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
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.util.context.Context;

/**
 * Pairs requests with their replies on one connection. Unlike the SDK's session, it tells the
 * server of a request that is given up, and fails at once those that can get no reply.
 */
final class Channel {
  private static final Duration TIME_TO_CLOSE = Duration.ofSeconds(10);

  private static final String ASKED_BY = "dev.tenon/request";

  private record Pending(
      JsonRpc.JSONRPCRequest asked,
      @Nullable Object token,
      FluxSink<JsonRpc.JSONRPCMessage> sink,
      Sinks.Empty<Void> ended) {}

  private final McpClientTransport transport;
  private final Mono<Void> connected;
  private final Map<Object, Pending> pending = new ConcurrentHashMap<>();
  private final AbandonedCalls abandoned = new AbandonedCalls();

  /** A server that asks faster than it reads must not fill the memory with answers. */
  private final Semaphore unsentAnswers = new Semaphore(64);

  private volatile @Nullable String revision;
  private volatile Runnable onClose = () -> {};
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
    connected = transport.connect(this::receiveAll).cache();
  }

  /** The request's progress and the server's questions about it, and then its reply. */
  Flux<JsonRpc.JSONRPCMessage> exchange(JsonRpc.JSONRPCRequest request, String revision) {
    this.revision = revision;
    Object id = asRead(request.id());
    Object token = ExactJson.at(request.params(), "_meta", "progressToken");
    return Flux.create(
        sink -> {
          Sinks.Empty<Void> ended = Sinks.empty();
          pending.put(id, new Pending(request, token == null ? null : asRead(token), sink, ended));
          abandoned.replaceWith(request);
          sink.onDispose(ended::tryEmitEmpty);
          sink.onCancel(() -> giveUp(id, request));
          send(new McpSchema.JSONRPCRequest(request.method(), id, request.params()))
              .contextWrite(Context.of(ASKED_BY, id))
              .doOnError(thrown -> fail(id, thrown))
              .onErrorComplete()
              .subscribe();
        });
  }

  void answer(Object id, Object result) {
    respond(McpSchema.JSONRPCResponse.result(id, result));
  }

  void refuse(Object id, int code, String why) {
    respond(
        McpSchema.JSONRPCResponse.error(id, new McpSchema.JSONRPCResponse.JSONRPCError(code, why)));
  }

  void onToolsChanged(Runnable action) {
    onToolsChanged = action;
  }

  void alsoHear(SideStream side) {
    side.deliverTo(message -> receive(message, null));
    onClose = side::close;
  }

  Mono<Void> announce(String method, String revision) {
    this.revision = revision;
    return send(new McpSchema.JSONRPCNotification(method));
  }

  void close() {
    onClose.run();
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

  /** Over streamable HTTP, a message comes in the context of the request whose stream it is on. */
  private Mono<McpSchema.JSONRPCMessage> receiveAll(Mono<McpSchema.JSONRPCMessage> messages) {
    return Mono.deferContextual(
        context -> {
          Object stream = context.getOrEmpty(ASKED_BY).orElse(null);
          return messages.doOnNext(it -> receive(it, stream)).delayUntil(it -> watch(stream));
        });
  }

  /**
   * If a stream breaks after its first message, the SDK tells no request. But it cancels the
   * handling of that message, which is therefore made to last as long as the request.
   */
  private Mono<Void> watch(@Nullable Object id) {
    Pending request = id == null ? null : pending.get(id);
    if (id == null || request == null || request.ended().currentSubscriberCount() > 0) {
      return Mono.empty();
    }
    return request
        .ended()
        .asMono()
        .doOnCancel(() -> fail(id, new Fault(Fault.Kind.LOST, "Its stream broke off.")));
  }

  private void receive(McpSchema.JSONRPCMessage message, @Nullable Object stream) {
    if (message instanceof McpSchema.JSONRPCResponse reply && reply.id() != null) {
      settle(reply);
    } else if (message instanceof McpSchema.JSONRPCRequest request) {
      switch (request.method()) {
        case "ping" -> answer(request.id(), Map.of());
        case "elicitation/create" -> passOn(request, stream);
        default -> refuse(request.id(), -32601, "This client only calls tools.");
      }
    } else if (message instanceof McpSchema.JSONRPCNotification news) {
      hear(news);
    }
  }

  private void settle(McpSchema.JSONRPCResponse reply) {
    abandoned.ended(reply.id());
    Pending request = pending.remove(reply.id());
    if (request == null) {
      return;
    }
    try {
      request.sink().next(ExactJson.VALUES.convertValue(reply, JSONRPCResponse.class)).complete();
    } catch (IllegalArgumentException e) {
      request.sink().error(new Fault(Fault.Kind.LOST, "Its reply is not JSON-RPC 2.0.", e));
    }
  }

  private void hear(McpSchema.JSONRPCNotification news) {
    switch (news.method()) {
      case "notifications/tools/list_changed" -> onToolsChanged.run();
      case Protocol.PROGRESS -> {
        Object token = ExactJson.at(news.params(), "progressToken");
        for (Pending request : pending.values()) {
          if (token != null && token.equals(request.token())) {
            request.sink().next(new JsonRpc.JSONRPCNotification(news.method(), news.params()));
          }
        }
      }
      case "notifications/message" ->
          System.getLogger("dev.tenon")
              .log(
                  System.Logger.Level.DEBUG,
                  () -> "MCP server: " + Texts.shorten(ExactJson.text(news.params()), 4096));
      default -> {}
    }
  }

  /** A question names no call, and a guess could show it to another user. */
  private void passOn(McpSchema.JSONRPCRequest question, @Nullable Object stream) {
    List<Pending> calls =
        pending.entrySet().stream()
            .filter(it -> stream == null || stream.equals(it.getKey()))
            .map(Map.Entry::getValue)
            .filter(request -> request.asked().method().equals("tools/call"))
            .toList();
    if (calls.size() == 1
        && (stream != null || !abandoned.mayStillAsk())
        && !Protocol.STATELESS_REVISION.equals(revision)) {
      calls
          .get(0)
          .sink()
          .next(new JsonRpc.JSONRPCRequest(question.method(), question.id(), question.params()));
    } else {
      refuse(question.id(), -32600, "The client cannot tell which call this question is about.");
    }
  }

  private void respond(McpSchema.JSONRPCResponse response) {
    if (unsentAnswers.tryAcquire()) {
      send(response).doFinally(signal -> unsentAnswers.release()).onErrorComplete().subscribe();
    }
  }

  private static Object asRead(Object id) {
    return id instanceof Number number ? (Object) number.longValue() : id;
  }

  private void giveUp(Object id, JsonRpc.JSONRPCRequest request) {
    if (pending.containsKey(id)) {
      abandoned.add(id, request);
    }
    if (pending.remove(id) != null && !request.method().equals("initialize")) {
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
    Pending request = pending.remove(id);
    if (request != null) {
      request.sink().error(why);
    }
  }
}
