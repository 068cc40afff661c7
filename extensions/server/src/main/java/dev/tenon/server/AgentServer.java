package dev.tenon.server;

import dev.tenon.agent.Agent;
import dev.tenon.server.internal.Jetty;
import dev.tenon.server.internal.Signals;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/**
 * A running HTTP server for one agent. It speaks OpenAI's Chat Completions and the routes of the
 * NeMo Agent Toolkit, and has a page at {@code /}.
 *
 * <pre>{@code
 * AgentServer.builder(agent).tools(tools).port(8000).start().serveUntilSignalled();
 * }</pre>
 */
public final class AgentServer implements AutoCloseable {
  private static final int SPARE_THREADS = 200;
  private static final Duration TIME_FOR_LAST_WORDS = Duration.ofSeconds(5);

  private final Server jetty;
  private final ServerConnector connector;
  private final Runs runs;
  private final Duration shutdownGrace;
  private final URI uri;
  private final Sweeper sweeper;
  private final CountDownLatch ending = new CountDownLatch(1);

  AgentServer(Settings settings) {
    Journals journals = new Journals(settings.agent(), settings.approvals());
    journals.requireWritable();
    Sweeper.endCrashedRuns(journals);
    runs = new Runs(settings.maxRuns());
    Conversations conversations = new Conversations(journals, runs, settings.patience());
    shutdownGrace = settings.shutdownGrace();
    // Each run and listener keeps one thread. The spare ones refuse further runs and answer
    // /health.
    QueuedThreadPool threads =
        new QueuedThreadPool(
            settings.maxRuns() + Runs.mostListeners(settings.maxRuns()) + SPARE_THREADS);
    threads.setName("tenon-http");
    jetty = new Server(threads);
    connector = connectorOf(jetty, settings);
    jetty.addConnector(connector);
    jetty.setHandler(new Routes(settings, runs, journals, conversations));
    jetty.setErrorHandler(Routes::refuseMalformed);
    uri = Jetty.start(connector, settings.host(), "/");
    sweeper = Sweeper.start(journals, conversations, runs);
  }

  /** Starts to describe a server for this agent. */
  public static AgentServerBuilder builder(Agent agent) {
    return new AgentServerBuilder(agent);
  }

  /** The page's address, with the port that was really taken. */
  public URI uri() {
    return uri;
  }

  /**
   * Waits for SIGTERM, Ctrl-C, an interrupt or {@link #close}, and returns once the server has
   * closed. A second signal cancels the runs that are left.
   *
   * <p>Prefer this to a shutdown hook: other hooks would close what the last runs still need.
   */
  public void serveUntilSignalled() {
    serveUntilSignalled(() -> {});
  }

  /** As {@link #serveUntilSignalled()}, running {@code ready} once signals are being watched. */
  public void serveUntilSignalled(Runnable ready) {
    Runnable restore = Signals.divert(this::onSignal);
    try {
      ready.run();
      ending.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      close();
      restore.run();
    }
  }

  /** Takes no new runs, lets those under way finish within the grace period, and stops. */
  @Override
  public synchronized void close() {
    ending.countDown();
    sweeper.stop();
    runs.refuseNew();
    connector.close();
    if (!runs.awaitReplies(shutdownGrace)) {
      runs.cancelAll();
      runs.awaitReplies(TIME_FOR_LAST_WORDS);
    }
    Jetty.stop(jetty);
  }

  private void onSignal() {
    if (ending.getCount() == 0) {
      runs.cancelAll();
    }
    ending.countDown();
  }

  private static ServerConnector connectorOf(Server jetty, Settings settings) {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    // The cache costs about 100 KB for each connection.
    http.setHeaderCacheSize(0);
    // With no acceptor thread the selector accepts, and closing the port takes effect at once.
    ServerConnector connector = new ServerConnector(jetty, 0, -1, new HttpConnectionFactory(http));
    connector.setHost(settings.address().getHostAddress());
    connector.setPort(settings.port());
    connector.setAcceptQueueSize(settings.maxRuns() + SPARE_THREADS);
    connector.setIdleTimeout(settings.patience().toMillis());
    return connector;
  }
}
