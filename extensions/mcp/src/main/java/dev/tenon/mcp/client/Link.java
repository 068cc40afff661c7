package dev.tenon.mcp.client;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.client.McpAsyncClient;
import io.modelcontextprotocol.modern.client.McpClient;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** A connection on which a revision has been agreed. Results come as plain maps. */
final class Link {
  private static final Implementation SELF =
      Implementation.builder("tenon", Protocol.tenonVersion()).build();

  /** A call's time is limited where every tool's is, by its spec. */
  private static final Duration UNLIMITED = Duration.ofDays(365);

  private static final String FIRST_WITH_ELICITATION = "2025-06-18";

  private final AtomicLong lastId = new AtomicLong();
  private final Endpoint endpoint;
  private final Channel channel;
  private volatile String revision = Protocol.LAST_SESSION_REVISION;
  private volatile @Nullable McpAsyncClient stateless;
  private volatile boolean toolsMayChange;

  Link(Endpoint endpoint, Runnable onToolsChanged) {
    this.endpoint = endpoint;
    channel = endpoint.open();
    channel.onToolsChanged(onToolsChanged);
  }

  /**
   * Agrees on the wanted revision, or on any. It asks for a session first: a server that has none
   * refuses at once, where an older one may meet an unknown request with silence.
   */
  Mono<Link> agree(@Nullable String wanted) {
    if (Protocol.STATELESS_REVISION.equals(wanted)) {
      return discover();
    }
    return initialize(requireNonNullElse(wanted, Protocol.LAST_SESSION_REVISION))
        .onErrorResume(
            refusal -> wanted == null && Fault.of(refusal).kind == Fault.Kind.REFUSED,
            refusal -> discover().onErrorMap(unused -> refusal));
  }

  String revision() {
    return revision;
  }

  /** Whether the server says that its tools may change, and this link would not hear of it. */
  boolean changesUnheard() {
    return toolsMayChange && (stateless != null || !endpoint.listens());
  }

  Mono<Object> list(@Nullable String cursor) {
    McpAsyncClient client = stateless;
    if (client == null) {
      return request("tools/list", cursor == null ? Map.of() : Map.of("cursor", cursor));
    }
    return (cursor == null ? client.tools() : client.tools().cursor(cursor))
        .list()
        .map(Link::plain);
  }

  /** Sends a call once. With no session the result may ask for input, and the call again. */
  Mono<Object> call(String tool, Map<String, Object> arguments, Caller caller) {
    McpAsyncClient client = stateless;
    if (client == null) {
      Map<String, Object> meta = Map.of("progressToken", "p" + lastId.incrementAndGet());
      return replyIn(
          exchange("tools/call", Map.of("name", tool, "arguments", arguments, "_meta", meta))
              .doOnNext(message -> overhear(message, caller)));
    }
    McpAsyncClient.ToolSpec call =
        client
            .tool(tool)
            .arguments(arguments)
            .progress(report -> Mono.fromRunnable(() -> caller.report(plain(report))));
    Caller.Retry retry = caller.retry();
    if (retry != null) {
      call = retry.responses().isEmpty() ? call : call.inputResponses(retry.responses());
      call = retry.state() == null ? call : call.requestState(retry.state());
    }
    return call.callOnce().map(Link::plain);
  }

  void close() {
    channel.close();
  }

  private Mono<Link> initialize(String asked) {
    revision = asked;
    Map<String, Object> can =
        asked.compareTo(FIRST_WITH_ELICITATION) < 0 ? Map.of() : Map.of("elicitation", Map.of());
    Map<String, Object> offer =
        Map.of("protocolVersion", asked, "capabilities", can, "clientInfo", SELF);
    return request("initialize", offer)
        .flatMap(
            reply -> {
              String given = String.valueOf(ExactJson.at(reply, "protocolVersion"));
              if (!Protocol.SESSION_REVISIONS.contains(given)) {
                String shown = Json.quote(Texts.shorten(given, 40));
                throw new Fault(
                    Fault.Kind.REFUSED, "It speaks the unknown revision " + shown + ".");
              }
              revision = given;
              toolsMayChange = announcesChanges(reply);
              return channel.announce("notifications/initialized", given).thenReturn(this);
            });
  }

  private Mono<Link> discover() {
    McpAsyncClient client =
        McpClient.async(endpoint.stateless(channel))
            .clientInfo(SELF)
            .jsonMapper(ExactJson.VALUES)
            .roundTimeout(UNLIMITED)
            // It only declares the capability: a call takes its rounds one by one.
            .formElicitation(form -> Mono.empty())
            .build();
    return client
        .discover()
        .map(
            found -> {
              revision = Protocol.STATELESS_REVISION;
              toolsMayChange = announcesChanges(plain(found));
              stateless = client;
              return this;
            });
  }

  private void overhear(JsonRpc.JSONRPCMessage message, Caller caller) {
    if (message instanceof JsonRpc.JSONRPCNotification progress) {
      caller.report(progress.params());
    } else if (message instanceof JsonRpc.JSONRPCRequest question) {
      caller.ask(
          question.params(),
          result -> channel.answer(question.id(), result),
          why -> channel.refuse(question.id(), -32602, why));
    }
  }

  private Mono<Object> request(String method, Map<String, Object> params) {
    return replyIn(exchange(method, params));
  }

  private Flux<JsonRpc.JSONRPCMessage> exchange(String method, Map<String, Object> params) {
    String id = "t" + lastId.incrementAndGet();
    return channel.exchange(new JsonRpc.JSONRPCRequest(method, id, params), revision);
  }

  private static Mono<Object> replyIn(Flux<JsonRpc.JSONRPCMessage> messages) {
    return messages
        .ofType(JsonRpc.JSONRPCResponse.class)
        .single()
        .map(
            reply -> {
              if (reply.error() != null) {
                throw new McpException(reply.error());
              }
              return reply.result();
            });
  }

  private static boolean announcesChanges(Object greeting) {
    return ExactJson.at(greeting, "capabilities", "tools", "listChanged") instanceof Boolean does
        && does;
  }

  private static Object plain(Object result) {
    return ExactJson.VALUES.convertValue(result, Object.class);
  }
}
