package dev.tenon.mcp.server;

import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.spec.DefaultMcpStreamableServerSessionFactory;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The SDK's servlet for the revisions with sessions, and a limit on how many it keeps. The SDK's
 * own sweeper sets no limit, and leaves a thread behind that keeps the JVM alive.
 */
final class HttpSessions {
  static final String HEADER = "Mcp-Session-Id";
  static final int MOST = 1024;

  private final HttpServletStreamableServerTransportProvider servlet;
  private final Set<String> byLastUse = new LinkedHashSet<>();

  @SuppressWarnings("NullAway") // Null turns each timer off.
  HttpSessions(SessionMethods methods, String path) {
    servlet =
        HttpServletStreamableServerTransportProvider.builder()
            .jsonMapper(ExactJson.REQUESTS)
            .mcpEndpoint(path)
            .maxRequestSize(Protocol.LARGEST_MESSAGE)
            .keepAliveInterval(null)
            .sessionSweepInterval(null)
            .build();
    servlet.setSessionFactory(
        new DefaultMcpStreamableServerSessionFactory(
            Approval.LONGEST_WAIT,
            methods::initialize,
            methods.requests(),
            methods.notifications(),
            id ->
                Mono.fromRunnable(
                    () -> {
                      forget(id);
                      methods.forget(id);
                    })));
  }

  void serve(Utf8Request request, HttpServletResponse response)
      throws IOException, ServletException {
    touch(request.getHeader(HEADER));
    servlet.service(request, request.isCall() ? response : new ClientsFault(response));
    String surplus = request.isAsyncStarted() ? null : admit(response.getHeader(HEADER));
    if (surplus != null) {
      servlet.service(new Deletion(request, surplus), new Unanswered(response));
    }
  }

  void close() {
    servlet.closeGracefully().block();
  }

  private synchronized void touch(@Nullable String id) {
    if (byLastUse.remove(id)) {
      byLastUse.add(id);
    }
  }

  private synchronized void forget(String id) {
    byLastUse.remove(id);
  }

  /** Notes a new session, and gives the one that must make room for it, if any. */
  private synchronized @Nullable String admit(@Nullable String id) {
    if (id == null || !byLastUse.add(id) || byLastUse.size() <= MOST) {
      return null;
    }
    String idlest = byLastUse.iterator().next();
    forget(idlest);
    return idlest;
  }

  /** The servlet drops a session only when asked as a client would ask. */
  private static final class Deletion extends HttpServletRequestWrapper {
    private final String session;

    Deletion(HttpServletRequest request, String session) {
      super(request);
      this.session = session;
    }

    @Override
    public String getMethod() {
      return "DELETE";
    }

    @Override
    public String getHeader(String name) {
      return name.equalsIgnoreCase(HEADER) ? session : super.getHeader(name);
    }
  }

  /** The SDK gives 500 for a message that it cannot use, such as an answer that comes late. */
  private static final class ClientsFault extends HttpServletResponseWrapper {
    ClientsFault(HttpServletResponse response) {
      super(response);
    }

    @Override
    public void setStatus(int status) {
      super.setStatus(status == 500 ? 400 : status);
    }
  }

  private static final class Unanswered extends HttpServletResponseWrapper {
    Unanswered(HttpServletResponse response) {
      super(response);
    }

    @Override
    public void setStatus(int status) {}

    @Override
    public void sendError(int status) {}
  }
}
