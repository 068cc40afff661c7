package dev.tenon.tests.loops;

import static java.util.stream.Collectors.joining;

import dev.tenon.model.ChatRequest;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small tools made on the spot, and waiting that cannot hang. */
final class Fixtures {
  private Fixtures() {}

  /** A tool with no parameters. */
  static Toolset tool(ToolSpec.Builder spec, Callable<String> body) {
    return Toolset.of(spec.build(), (arguments, context) -> ToolResult.ofText(body.call()));
  }

  static ToolSpec.Builder reading(String name) {
    return ToolSpec.builder(name).readOnly(true);
  }

  static ToolSpec.Builder writing(String name) {
    return ToolSpec.builder(name);
  }

  static List<ToolCall> calls(String... names) {
    return Stream.of(names).map(name -> ToolCall.of(name, "{}")).toList();
  }

  /**
   * A plan from steps of the form {@code tool {input}}, numbered from E1. Single quotes will do.
   */
  static String plan(String... steps) {
    return IntStream.range(0, steps.length)
        .mapToObj(i -> step(i + 1, steps[i]))
        .collect(joining(",", "{\"steps\":[", "]}"));
  }

  static String step(int number, String call) {
    String[] parts = (call + (call.contains(" ") ? "" : " {}")).split(" ", 2);
    return "{'id':'E%d','plan':'p','tool':'%s','input':%s}".formatted(number, parts[0], parts[1]);
  }

  static String lastText(ChatRequest request) {
    return request.messages().get(request.messages().size() - 1).text();
  }

  static String await(CountDownLatch latch) {
    try {
      if (!latch.await(30, TimeUnit.SECONDS)) {
        throw new AssertionError("What this waits for never happened");
      }
      return "ok";
    } catch (InterruptedException e) {
      throw new IllegalStateException("interrupted", e);
    }
  }

  static String meet(CountDownLatch latch) {
    latch.countDown();
    return await(latch);
  }

  /** Blocks until it is interrupted, and reports both moments. */
  static String hang(CountDownLatch entered, CountDownLatch interrupted) {
    entered.countDown();
    try {
      return await(new CountDownLatch(1));
    } catch (IllegalStateException e) {
      interrupted.countDown();
      throw e;
    }
  }

  static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }
}
