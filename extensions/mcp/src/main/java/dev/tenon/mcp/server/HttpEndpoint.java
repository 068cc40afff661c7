package dev.tenon.mcp.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.server.internal.Access;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import io.modelcontextprotocol.server.transport.ServerHttpHeaderValidator;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes each request past the guards to the SDK's servlet for its revision. */
@SuppressWarnings("serial") // It is never serialized.
final class HttpEndpoint extends HttpServlet {
  private final String path;
  private final Access access;
  private final HttpSessions sessions;
  private final HttpServletMcpTransport stateless;

  HttpEndpoint(Offer offer, Workers workers, String path, Access access) {
    this.path = path;
    this.access = access;
    sessions = new HttpSessions(new SessionMethods(offer, workers), path);
    stateless =
        HttpServletMcpTransport.builder(StatelessMethods.serve(offer, workers))
            .jsonMapper(ExactJson.REQUESTS)
            .endpoint(path)
            .maxRequestSize(Protocol.LARGEST_MESSAGE)
            .httpHeaderValidator(ServerHttpHeaderValidator.NOOP)
            .keepAliveInterval(Duration.ofSeconds(1))
            .build();
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    response.setHeader("X-Content-Type-Options", "nosniff");
    Access.Headers headers = name -> Optional.ofNullable(request.getHeader(name));
    try {
      access.checkSite(headers);
      Optional<String> invited = access.invitedOrigin(headers);
      if (invited.isPresent()) {
        response.setHeader("Access-Control-Allow-Origin", invited.get());
        response.setHeader("Access-Control-Expose-Headers", HttpSessions.HEADER);
        if (request.getMethod().equals("OPTIONS")) {
          allowPreflight(request, response);
          return;
        }
      }
      access.checkToken(headers);
    } catch (Access.Denied e) {
      refuse(response, e.status, Texts.messageOf(e));
      return;
    }
    route(request, response);
  }

  @Override
  public void destroy() {
    sessions.close();
    stateless.closeGracefully();
  }

  private void route(HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    if (!request.getRequestURI().equals(path)) {
      refuse(response, 404, "The MCP endpoint is " + path + ".");
    } else if (!request.getMethod().equals("POST") && !request.getMethod().equals("DELETE")) {
      // GET opens a stream for what a server says unasked, and this one says nothing.
      response.setHeader("Allow", "POST, DELETE");
      refuse(response, 405, path + " takes POST, from an MCP client.");
    } else if (request.getContentLengthLong() > Protocol.LARGEST_MESSAGE) {
      refuse(response, 413, "A message may have at most 16 MiB.");
    } else {
      serve(request, response);
    }
  }

  private void serve(HttpServletRequest unread, HttpServletResponse response)
      throws IOException, ServletException {
    Utf8Request request;
    try {
      request = new Utf8Request(unread);
    } catch (Malformed e) {
      refuse(response, 400, e.code, e.id, e.why());
      return;
    } catch (IOException e) {
      String why = e instanceof CharacterCodingException ? "is not UTF-8" : "ended early";
      refuse(response, 400, Malformed.PARSE_ERROR, null, "The message " + why + ".");
      return;
    }
    String revision = request.getHeader("MCP-Protocol-Version");
    if (revision == null || Protocol.SESSION_REVISIONS.contains(revision)) {
      sessions.serve(request, response);
    } else {
      stateless.service(request, response);
    }
  }

  private static void allowPreflight(HttpServletRequest request, HttpServletResponse response) {
    response.setStatus(204);
    response.setHeader("Access-Control-Allow-Methods", "GET, POST, DELETE");
    response.setHeader(
        "Access-Control-Allow-Headers", request.getHeader("Access-Control-Request-Headers"));
  }

  private static void refuse(HttpServletResponse response, int status, String why)
      throws IOException {
    refuse(response, status, -32000, null, why);
  }

  private static void refuse(
      HttpServletResponse response, int status, int code, @Nullable Object id, String why)
      throws IOException {
    if (status == 401) {
      response.setHeader("WWW-Authenticate", "Bearer");
    }
    ObjectNode body = Json.object().put("jsonrpc", "2.0").set("id", Json.parse(ExactJson.text(id)));
    body.putObject("error").put("code", code).put("message", why);
    response.setStatus(status);
    response.setContentType("application/json");
    response.getWriter().write(Json.write(body));
  }
}
