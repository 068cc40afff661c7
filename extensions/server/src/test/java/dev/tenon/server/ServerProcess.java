package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.Threads;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** A server in a JVM of its own, with a heap of 512 MB and a slow scripted model. */
final class ServerProcess implements AutoCloseable {
  final Process process;
  final URI uri;
  private final BufferedReader output;

  /** The model says nothing until this many runs are waiting for it and a line has been sent. */
  ServerProcess(int runs) throws IOException {
    this(ServerProcess.class, "" + runs);
  }

  /** One of the {@link Programs} instead. */
  ServerProcess(Class<?> program, String argument) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                program.getName(),
                argument)
            .redirectErrorStream(true)
            .start();
    output = process.inputReader(UTF_8);
    uri = URI.create(awaitLine("http"));
  }

  String awaitLine(String start) throws IOException {
    StringBuilder passed = new StringBuilder();
    for (String line; (line = output.readLine()) != null; passed.append(line).append('\n')) {
      if (line.startsWith(start)) {
        return line;
      }
    }
    throw new AssertionError("The server ended before it said " + start + ":\n" + passed);
  }

  void releaseModel() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  /** Sends SIGTERM. {@code Process.destroy} would close the pipes as well. */
  void terminate() {
    process.toHandle().destroy();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  public static void main(String[] arguments) {
    CountDownLatch waiting = new CountDownLatch(Integer.parseInt(arguments[0]));
    CountDownLatch released = new CountDownLatch(1);
    Threads.workers().execute(() -> release(waiting, released));
    // As the in-process model does, this one stops working once the JVM begins to exit.
    AtomicBoolean exiting = new AtomicBoolean();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> exiting.set(true)));
    ChatModel model =
        (request, call) -> {
          Message last = request.messages().get(request.messages().size() - 1);
          if (last.role() == Message.Role.USER) {
            ToolCall triple = ToolCall.of("multiply", "{\"a\":" + last.text() + ",\"b\":3}");
            return ChatReply.of(Message.assistant("", List.of(triple)), Usage.NONE);
          }
          waiting.countDown();
          Agents.await(released);
          return slowly(
              call, exiting.get() ? "Too late." : "Three times that is " + last.text() + ".");
        };
    AgentServer server = AgentServer.builder(Agents.react(model)).port(0).start();
    server.serveUntilSignalled(() -> System.out.println(server.uri()));
  }

  private static void release(CountDownLatch waiting, CountDownLatch released) {
    try {
      waiting.await();
      System.gc();
      long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
      System.out.println("All runs are waiting, in " + (used >> 20) + " MB of heap");
      if (System.in.read() < 0) {
        System.exit(1);
      }
      released.countDown();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static ChatReply slowly(ChatCall call, String text) {
    call.emit(Agents.ANSWER);
    for (String word : text.split("(?<= )", -1)) {
      LockSupport.parkNanos(100_000_000);
      call.emit(word);
    }
    return ChatReply.of(Message.assistant(Agents.ANSWER + text), Usage.NONE);
  }
}
