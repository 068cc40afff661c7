package dev.tenon.server.internal;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;

/** Starts and stops the HTTP server that agents and MCP tools are served by. */
public final class Jetty {
  private Jetty() {}

  /** Gives the address of the path, with the port that was really taken. */
  public static URI start(ServerConnector connector, String host, String path) {
    try {
      connector.getServer().start();
      return new URI("http", null, host, connector.getLocalPort(), path, null, null);
    } catch (Exception e) {
      stop(connector.getServer());
      String where = host + " port " + connector.getPort();
      String why = Texts.messageOf(requireNonNullElse(e.getCause(), e));
      throw new UncheckedIOException("Cannot listen on " + where + ": " + why, new IOException(e));
    }
  }

  /** Stops it, also on a thread that has been interrupted. */
  public static void stop(Server server) {
    boolean interrupted = Thread.interrupted();
    try {
      server.stop();
    } catch (Exception e) {
      System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, "Jetty did not stop", e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
