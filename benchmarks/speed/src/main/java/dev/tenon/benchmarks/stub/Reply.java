package dev.tenon.benchmarks.stub;

import dev.tenon.internal.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The reply to one Chat Completions request. */
public final class Reply {
  private static final String START =
      "{\"id\":\"r\",\"created\":1,\"model\":\"scripted\",\"object\":\"chat.completion";
  private static final String USAGE =
      ",\"usage\":{\"prompt_tokens\":9,\"completion_tokens\":9,\"total_tokens\":18}}";

  private final OutputStream out;

  Reply(OutputStream out) {
    this.out = out;
  }

  public void say(String text) throws IOException {
    whole("\"content\":" + Json.quote(text), "stop");
  }

  void call(String id, String tool, String arguments) throws IOException {
    whole(
        "\"content\":null,\"tool_calls\":[{\"id\":\""
            + id
            + "\",\"type\":\"function\",\"function\":{\"name\":\""
            + tool
            + "\",\"arguments\":"
            + Json.quote(arguments)
            + "}}]",
        "tool_calls");
  }

  /** Says the text at an even pace, in a hundred pieces. */
  void stream(String text, Duration over) throws IOException, InterruptedException {
    write(
        "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n");
    int pieces = over.isZero() ? 1 : 100;
    long start = System.nanoTime();
    for (int i = 1; i <= pieces; i++) {
      TimeUnit.NANOSECONDS.sleep(start + over.toNanos() * i / pieces - System.nanoTime());
      String piece = text.substring(text.length() * (i - 1) / pieces, text.length() * i / pieces);
      write(chunk(delta("\"role\":\"assistant\",\"content\":" + Json.quote(piece), "null") + "}"));
    }
    write(chunk(delta("", "\"stop\"") + USAGE) + chunk("[DONE]") + "0\r\n\r\n");
  }

  private void whole(String message, String finish) throws IOException {
    String body =
        START
            + "\",\"choices\":[{\"index\":0,\"message\":{\"role\":\"assistant\","
            + message
            + "},\"finish_reason\":\""
            + finish
            + "\"}]"
            + USAGE;
    write(
        "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: "
            + body.length()
            + "\r\n\r\n"
            + body);
  }

  private static String delta(String fields, String finish) {
    return START
        + ".chunk\",\"choices\":[{\"index\":0,\"delta\":{"
        + fields
        + "},\"finish_reason\":"
        + finish
        + "}]";
  }

  private static String chunk(String data) {
    String event = "data: " + data + "\n\n";
    return Integer.toHexString(event.length()) + "\r\n" + event + "\r\n";
  }

  // The scripts say only ASCII, so a length in characters is one in bytes.
  private void write(String text) throws IOException {
    out.write(text.getBytes(StandardCharsets.US_ASCII));
  }
}
