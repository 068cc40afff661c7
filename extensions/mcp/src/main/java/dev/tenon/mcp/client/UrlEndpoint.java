package dev.tenon.mcp.client;

import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import io.modelcontextprotocol.client.transport.HttpClientSseClientTransport;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * A server that is reached over HTTP.
 *
 * @param sse whether it has the older transport, in which all replies come on one stream
 */
record UrlEndpoint(URI url, Map<String, String> headers, boolean sse) implements Endpoint {
  @Override
  public String label() {
    return origin() + url.getRawPath();
  }

  @Override
  public Channel open() {
    return sse ? openSse() : openStreamable();
  }

  @Override
  public boolean listens() {
    return sse;
  }

  @Override
  public McpClientTransport stateless(Channel channel) {
    return HttpClientMcpTransport.builder(url)
        .jsonMapper(ExactJson.VALUES)
        .maxResponseSize(Protocol.LARGEST_MESSAGE)
        .requestCustomizer(
            (request, sent, context) -> Mono.fromRunnable(() -> headers.forEach(sent::set)))
        .build();
  }

  private Channel openStreamable() {
    SideStream side = new SideStream();
    Channel channel =
        new Channel(
            HttpClientStreamableHttpTransport.builder(origin())
                .endpoint(target())
                .jsonMapper(ExactJson.VALUES)
                .maxResponseSize(Protocol.LARGEST_MESSAGE)
                .requestBuilder(withHeaders())
                .addAsyncHttpRequestCustomizer(
                    (request, method, uri, body, context) ->
                        opensListeningStream(request, method)
                            ? Mono.empty()
                            : isCall(body)
                                ? side.openFor(request.build()).thenReturn(request)
                                : Mono.just(request))
                .build());
    channel.alsoHear(side);
    return channel;
  }

  @SuppressWarnings("deprecation") // So is the transport, but servers still have it.
  private Channel openSse() {
    return new Channel(
        HttpClientSseClientTransport.builder(origin())
            .sseEndpoint(target())
            .jsonMapper(ExactJson.VALUES)
            .maxResponseSize(Protocol.LARGEST_MESSAGE)
            .requestBuilder(withHeaders())
            .build());
  }

  private static boolean isCall(@Nullable String body) {
    return body != null && body.contains("\"method\":\"tools/call\"");
  }

  /** {@link SideStream} does that. What is said while it is down is lost. */
  private static boolean opensListeningStream(HttpRequest.Builder request, String method) {
    return method.equals("GET") && request.build().headers().firstValue("Last-Event-ID").isEmpty();
  }

  private HttpRequest.Builder withHeaders() {
    HttpRequest.Builder request = HttpRequest.newBuilder();
    headers.forEach(request::header);
    return request;
  }

  private String origin() {
    return url.getScheme() + "://" + url.getRawAuthority();
  }

  private String target() {
    String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
    return url.getRawQuery() == null ? path : path + "?" + url.getRawQuery();
  }
}
