package dev.tenon.mcp.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Lines;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpServerTransport;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * One client on a pair of streams, in whichever revision it speaks. Each of the SDK's own stdio
 * transports knows one kind only, and the older one stops at the first bad line.
 */
final class StdioConnection implements McpServerTransport {
  private static final String REVISION = "io.modelcontextprotocol/protocolVersion";

  private final OutputStream out;
  private final Workers workers = new Workers();
  private final McpServer stateless;
  private final McpServerSession session;
  private final Map<Object, Disposable> underWay = new ConcurrentHashMap<>();
  private boolean initialized;

  StdioConnection(Offer offer, OutputStream out) {
    this.out = out;
    stateless = StatelessMethods.serve(offer, workers);
    SessionMethods methods = new SessionMethods(offer, workers);
    session =
        new McpServerSession(
            "stdio",
            Approval.LONGEST_WAIT,
            this,
            methods::initialize,
            methods.requests(),
            methods.notifications());
  }

  void serve(InputStream in) throws IOException {
    try {
      Lines.read(in, this::receive, fault -> refuse(null, Malformed.PARSE_ERROR, fault));
    } finally {
      workers.close();
    }
  }

  @Override
  public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
    return Mono.fromRunnable(() -> write(message));
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return ExactJson.VALUES.convertValue(data, type);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  private void receive(String line) {
    JsonRpc.JSONRPCMessage message;
    try {
      message = Malformed.read(line);
    } catch (Malformed e) {
      refuse(e.id, e.code, e.why());
      return;
    }
    if (message instanceof JsonRpc.JSONRPCRequest request) {
      onRequest(request);
    } else if (message instanceof JsonRpc.JSONRPCNotification notification) {
      onNotification(notification);
    } else {
      toSession(message, McpSchema.JSONRPCResponse.class);
    }
  }

  private void onRequest(JsonRpc.JSONRPCRequest request) {
    if (ExactJson.at(request.params(), "_meta", REVISION) != null) {
      toStateless(request);
    } else if (initialized || request.method().equals("initialize")) {
      toSession(request, McpSchema.JSONRPCRequest.class);
    } else if (request.method().equals("ping")) {
      write(JsonRpc.JSONRPCResponse.result(request.id(), Map.of()));
    } else {
      refuse(
          request.id(),
          Malformed.INVALID_REQUEST,
          "Send initialize and notifications/initialized first.");
    }
  }

  private void onNotification(JsonRpc.JSONRPCNotification notification) {
    initialized |= notification.method().equals("notifications/initialized");
    Object id = ExactJson.at(notification.params(), "requestId");
    boolean cancels = id != null && notification.method().equals("notifications/cancelled");
    Disposable cancelled = cancels ? underWay.remove(id) : null;
    if (cancelled != null) {
      cancelled.dispose();
    } else if (initialized) {
      toSession(notification, McpSchema.JSONRPCNotification.class);
    }
  }

  private void toSession(Object message, Class<? extends McpSchema.JSONRPCMessage> type) {
    Mono.defer(() -> session.handle(ExactJson.VALUES.convertValue(message, type)))
        .onErrorComplete()
        .subscribe();
  }

  private void toStateless(JsonRpc.JSONRPCRequest request) {
    Disposable.Swap call = Disposables.swap();
    underWay.put(request.id(), call);
    call.update(
        stateless
            .handle(McpTransportContext.EMPTY, request)
            .flatMapMany(StdioConnection::messagesOf)
            .doFinally(signal -> underWay.remove(request.id(), call))
            .subscribe(this::write));
  }

  private static Flux<JsonRpc.JSONRPCMessage> messagesOf(McpTransportResponse response) {
    if (response instanceof McpTransportResponse.Streaming streaming) {
      return streaming.messages();
    }
    return Flux.just(
        response instanceof McpTransportResponse.Result result
            ? result.response()
            : ((McpTransportResponse.Error) response).response());
  }

  private void refuse(@Nullable Object id, int code, String why) {
    write(JsonRpc.JSONRPCResponse.error(id, new JsonRpc.JSONRPCResponse.JSONRPCError(code, why)));
  }

  private synchronized void write(Object message) {
    try {
      out.write((ExactJson.text(message) + "\n").getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      // The client has gone, and its end of the input will close too.
      System.getLogger("dev.tenon").log(System.Logger.Level.DEBUG, "A reply was not sent", e);
    }
  }
}
