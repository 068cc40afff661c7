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
import reactor.core.publisher.Mono;

/** A connection on which a revision has been agreed. Results come as plain maps. */
final class Link {
  private static final Implementation SELF =
      Implementation.builder("tenon", Protocol.tenonVersion()).build();

  /** A call's time is limited where every tool's is, by its spec. */
  private static final Duration UNLIMITED = Duration.ofDays(365);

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

  Mono<Object> call(String tool, Map<String, Object> arguments) {
    McpAsyncClient client = stateless;
    return client == null
        ? request("tools/call", Map.of("name", tool, "arguments", arguments))
        : client.tool(tool).arguments(arguments).call().map(Link::plain);
  }

  void close() {
    channel.close();
  }

  private Mono<Link> initialize(String asked) {
    revision = asked;
    Map<String, Object> offer =
        Map.of("protocolVersion", asked, "capabilities", Map.of(), "clientInfo", SELF);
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

  private Mono<Object> request(String method, Map<String, Object> params) {
    return channel
        .exchange(
            new JsonRpc.JSONRPCRequest(method, "t" + lastId.incrementAndGet(), params), revision)
        .cast(JsonRpc.JSONRPCResponse.class)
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
