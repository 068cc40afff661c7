package dev.tenon.mcp.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Lines;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;

/**
 * The pipes to a server that runs as a child process. The SDK's stdio transport hands on the whole
 * environment, stops reading at the first line that is no message, and leaves grandchildren alive.
 */
final class ChildProcess implements McpClientTransport {
  private static final System.Logger LOG = System.getLogger("dev.tenon");
  private static final int SECONDS_TO_END = 2;
  private static final int KEPT_OF_ERRORS = 1500;

  private final Process process;
  private final Thread atExit = new Thread(this::end, "tenon-mcp-exit");
  // A child that does not read would block whoever writes to it, past any interrupt.
  private final ExecutorService writer = Executors.newSingleThreadExecutor(ChildProcess::daemon);
  private final CompletableFuture<String> lastErrors = new CompletableFuture<>();
  private Consumer<Throwable> onFault = unused -> {};
  private volatile boolean silent;

  ChildProcess(Process process) {
    this.process = process;
    Runtime.getRuntime().addShutdownHook(atExit);
    daemon(this::readErrors).start();
  }

  @Override
  public void setExceptionHandler(Consumer<Throwable> handler) {
    onFault = handler;
  }

  @Override
  public Mono<Void> connect(
      Function<Mono<McpSchema.JSONRPCMessage>, Mono<McpSchema.JSONRPCMessage>> handler) {
    daemon(() -> readMessages(message -> handler.apply(Mono.just(message)).subscribe())).start();
    return Mono.empty();
  }

  @Override
  public Mono<Void> sendMessage(McpSchema.JSONRPCMessage message) {
    return Mono.create(
        sink -> {
          byte[] line = (ExactJson.text(message) + "\n").getBytes(UTF_8);
          try {
            writer.execute(() -> write(line, sink));
          } catch (RejectedExecutionException closed) {
            sink.error(new Fault(Fault.Kind.NOT_SENT, "Its process was ended."));
          }
        });
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return ExactJson.VALUES.convertValue(data, type);
  }

  @Override
  public Mono<Void> closeGracefully() {
    end();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      // The hook is running, and finds nothing left to end.
    }
    return Mono.empty();
  }

  private void write(byte[] line, MonoSink<Void> sink) {
    try {
      if (!silent && process.isAlive()) {
        process.getOutputStream().write(line);
        process.getOutputStream().flush();
        sink.success();
        return;
      }
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "An MCP server no longer reads", e);
    }
    sink.error(new Fault(Fault.Kind.NOT_SENT, obituary()));
  }

  private void readMessages(Consumer<McpSchema.JSONRPCMessage> receiver) {
    try {
      Lines.read(
          process.getInputStream(),
          line -> deliver(line, receiver),
          fault -> onFault.accept(new Fault(Fault.Kind.LOST, fault)));
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "An MCP server's output broke off", e);
    }
    silent = true;
    onFault.accept(new Fault(Fault.Kind.LOST, obituary()));
  }

  private static void deliver(String line, Consumer<McpSchema.JSONRPCMessage> receiver) {
    try {
      receiver.accept(McpSchema.deserializeJsonRpcMessage(ExactJson.VALUES, line));
    } catch (IOException | IllegalArgumentException notAMessage) {
      log(line);
    }
  }

  private void readErrors() {
    StringBuilder tail = new StringBuilder();
    char[] piece = new char[4096];
    try (Reader errors = new InputStreamReader(process.getErrorStream(), UTF_8)) {
      for (int count; (count = errors.read(piece)) >= 0; ) {
        log(new String(piece, 0, count));
        tail.append(piece, 0, count).delete(0, Math.max(0, tail.length() - KEPT_OF_ERRORS));
      }
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "An MCP server's errors broke off", e);
    }
    lastErrors.complete(tail.toString().strip());
  }

  /** The first line is for anyone. What follows is the server's log, and not for a model. */
  private String obituary() {
    String status =
        awaits(process.onExit())
            ? "Its process ended with status " + process.exitValue() + "."
            : "Its process closed its pipes.";
    String errors = awaits(lastErrors) ? lastErrors.join() : "";
    return errors.isEmpty() ? status : status + "\nIt last wrote:\n" + Texts.visible(errors);
  }

  /** Closes the input, as the protocol asks, then sends SIGTERM, then SIGKILL. */
  private synchronized void end() {
    if (writer.isShutdown()) {
      return;
    }
    // A launcher such as npx runs the server as its own child, which may outlive it.
    List<ProcessHandle> family = new ArrayList<>(process.descendants().toList());
    family.add(process.toHandle());
    writer.execute(this::closeInput);
    writer.shutdown();
    awaits(process.onExit());
    family.forEach(ProcessHandle::destroy);
    if (!awaits(endOf(family))) {
      family.forEach(ProcessHandle::destroyForcibly);
      awaits(endOf(family));
    }
  }

  private void closeInput() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      LOG.log(System.Logger.Level.DEBUG, "An MCP server's input did not close", e);
    }
  }

  private static Future<?> endOf(List<ProcessHandle> family) {
    return CompletableFuture.allOf(
        family.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new));
  }

  private static boolean awaits(Future<?> event) {
    try {
      event.get(SECONDS_TO_END, TimeUnit.SECONDS);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }

  private static void log(String text) {
    LOG.log(
        System.Logger.Level.DEBUG,
        () -> "MCP server: " + Texts.visible(Texts.shorten(text.strip(), 4096)));
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "tenon-mcp-pipe");
    thread.setDaemon(true);
    return thread;
  }
}
