package dev.tenon.local;

import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** A program that uses a local model, for what only another process can show. */
final class ChildJvm {
  private ChildJvm() {}

  static Process start(Map<String, String> environment, String action, String model)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            ChildJvm.class.getName(),
            action,
            model);
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "HF_TOKEN"));
    builder.environment().putAll(environment);
    return builder.start();
  }

  public static void main(String[] arguments) {
    if (arguments[0].equals("fetch")) {
      System.out.println(LocalModel.builder().name(arguments[1]).build().file());
      return;
    }
    if (arguments[0].equals("embed")) {
      LocalEmbedder embedder = LocalEmbedder.builder().path(Path.of(arguments[1])).build();
      System.out.println(embedder.embed("a").length);
      return;
    }
    LocalModel model = LocalModel.builder().path(Path.of(arguments[1])).threads(1).build();
    ChatRequest request = ChatRequest.of(Message.user("Hi"));
    Runnable ask =
        () ->
            System.out.println(
                model.chat(request.withReplySchemas(List.of("{\"const\":1}"))).text());
    ask.run();
    switch (arguments[0]) {
      case "close" -> model.close();
      case "throw" -> throw new IllegalStateException("main failed");
      case "outlive" -> new Thread(afterEndOf(Thread.currentThread(), ask)).start();
      case "exit" -> exitWhileWriting(model, request);
      default -> {}
    }
  }

  private static Runnable afterEndOf(Thread thread, Runnable action) {
    return () -> {
      try {
        thread.join();
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
      action.run();
    };
  }

  private static void exitWhileWriting(LocalModel model, ChatRequest request) {
    CompletableFuture<Void> writing = new CompletableFuture<>();
    ChatRequest endless =
        request.withReplySchemas(List.of("{\"type\":\"string\",\"minLength\":1000}"));
    ChatCall call = ChatCall.streaming(new Cancellation(), unused -> writing.complete(null));
    CompletableFuture<?> reply = CompletableFuture.runAsync(() -> model.chat(endless, call));
    CompletableFuture.anyOf(writing, reply).join();
    System.exit(7);
  }
}
