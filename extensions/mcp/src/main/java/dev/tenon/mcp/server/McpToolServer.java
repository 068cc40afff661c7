package dev.tenon.mcp.server;

import dev.tenon.server.internal.Access;
import dev.tenon.server.internal.Jetty;
import dev.tenon.server.internal.Signals;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.concurrent.CountDownLatch;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * Serves tools and agents to MCP clients. An instance is a running streamable HTTP server.
 *
 * <pre>{@code
 * McpToolServer.builder().tools(OrdersToolset.of(orders)).serveStdio();
 * McpToolServer.builder().agent(billing).port(9901).startHttp().serveUntilSignalled();
 * }</pre>
 */
public final class McpToolServer implements AutoCloseable {
  private final Workers workers = new Workers();
  private final CountDownLatch ending = new CountDownLatch(1);
  private final Server jetty;
  private final URI uri;

  McpToolServer(Offer offer, InetSocketAddress address, String path, Access access) {
    // Each call keeps one thread, also while it waits for an approval that another must bring.
    jetty = new Server(new QueuedThreadPool(4 * Workers.MOST));
    ServerConnector connector = new ServerConnector(jetty, 0, -1);
    connector
        .getConnectionFactory(HttpConnectionFactory.class)
        .getHttpConfiguration()
        .setSendServerVersion(false);
    connector.setHost(address.getAddress().getHostAddress());
    connector.setPort(address.getPort());
    connector.setAcceptQueueSize(Workers.MOST);
    jetty.addConnector(connector);
    ServletContextHandler servlets = new ServletContextHandler();
    servlets
        .addServlet(new HttpEndpoint(offer, workers, path, access), "/")
        .setAsyncSupported(true);
    jetty.setHandler(servlets);
    uri = Jetty.start(connector, address.getHostString(), path);
  }

  /** Starts to describe a server. */
  public static McpServerBuilder builder() {
    return new McpServerBuilder();
  }

  /** The address to give a client, with the port that was really taken. */
  public URI uri() {
    return uri;
  }

  /** Waits for SIGTERM, Ctrl-C, an interrupt or {@link #close}, and closes the server. */
  public void serveUntilSignalled() {
    serveUntilSignalled(() -> {});
  }

  /** As {@link #serveUntilSignalled()}, running {@code ready} once signals are being watched. */
  public void serveUntilSignalled(Runnable ready) {
    Runnable restore = Signals.divert(ending::countDown);
    try {
      ready.run();
      ending.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      // Restored first, so that a second signal ends the process without the wait for calls.
      restore.run();
      close();
    }
  }

  /** Takes no new calls, gives those under way 30 seconds, interrupts the rest, and stops. */
  @Override
  public void close() {
    ending.countDown();
    workers.close();
    Jetty.stop(jetty);
  }
}
