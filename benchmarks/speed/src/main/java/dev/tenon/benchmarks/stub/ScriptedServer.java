package dev.tenon.benchmarks.stub;

import static jdk.net.ExtendedSocketOptions.TCP_QUICKACK;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Answers each POST on its connection's own thread, in one write. A general server would add more
 * time to a step than the quicker clients take.
 */
public final class ScriptedServer implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
  private final Script script;

  /** Starts to listen. */
  public ScriptedServer(Script script) throws IOException {
    this.script = script;
    daemon(this::accept);
  }

  /** What the model says. */
  public interface Script {
    void reply(String request, Reply reply) throws IOException, InterruptedException;
  }

  public String url() {
    return "http://127.0.0.1:" + listener.getLocalPort() + "/v1";
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        daemon(() -> serve(client));
      }
    } catch (IOException closed) {
      // The measurement is over.
    }
  }

  private void serve(Socket client) {
    try (client) {
      client.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(client.getInputStream(), 1 << 16);
      for (int length = readHead(in); length >= 0; length = readHead(in)) {
        script.reply(readBody(client, in, length), new Reply(client.getOutputStream()));
      }
    } catch (IOException | InterruptedException gone) {
      // A client's JVM has ended.
    }
  }

  /**
   * A client without TCP_NODELAY, such as Spring AI's, holds the end of a body back until its start
   * is acknowledged. Linux would wait 40 ms to do so, and that wait is not what is measured.
   */
  private static String readBody(Socket client, InputStream in, int length) throws IOException {
    byte[] body = new byte[length];
    for (int read = 0; read < length; ) {
      if (in.available() == 0 && client.supportedOptions().contains(TCP_QUICKACK)) {
        client.setOption(TCP_QUICKACK, true);
      }
      int count = in.read(body, read, length - read);
      if (count < 0) {
        throw new EOFException();
      }
      read += count;
    }
    return new String(body, StandardCharsets.UTF_8);
  }

  /** The length of the next request's body, or -1 at the end of the connection. */
  private static int readHead(InputStream in) throws IOException {
    int length = 0;
    StringBuilder line = new StringBuilder();
    for (int c = in.read(); c >= 0; c = in.read()) {
      if (c != '\n') {
        line.append((char) c);
        continue;
      }
      String header = line.toString().strip().toLowerCase(Locale.ROOT);
      if (header.isEmpty()) {
        return length;
      }
      if (header.startsWith("content-length:")) {
        length = Integer.parseInt(header.substring(header.indexOf(':') + 1).strip());
      }
      line.setLength(0);
    }
    return -1;
  }

  private static void daemon(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
  }
}
