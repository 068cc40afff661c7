package dev.tenon.provider.internal.http;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import okio.BufferedSource;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Splits server-sent events. OkHttp's own reader is asynchronous, and drops a last event that lacks
 * its blank line, which servers do send.
 */
final class EventStream {
  private static final ByteString LINE_ENDS = ByteString.encodeUtf8("\r\n");

  /**
   * An event with data.
   *
   * @param ended false if the stream stopped inside it, so that it may not be whole
   */
  record Event(String name, String data, boolean ended) {}

  private final BufferedSource source;
  private boolean afterCarriageReturn;

  EventStream(BufferedSource source) {
    this.source = source;
  }

  /** The next event, or null at the end of the stream. */
  @Nullable Event next() throws IOException {
    String name = "";
    List<String> data = new ArrayList<>(1);
    for (String line = line(); line != null; line = line()) {
      if (line.startsWith("data:")) {
        data.add(line.substring(line.startsWith("data: ") ? 6 : 5));
      } else if (line.startsWith("event:")) {
        name = line.substring(6).strip();
      } else if (line.startsWith("error:")
          || (line.startsWith("{") && line.contains("\"error\""))) {
        // Not in the standard, but how older llama-servers and some proxies report a failure.
        name = "error";
        data.add(line.startsWith("{") ? line : line.substring(6));
      } else if (line.isEmpty()) {
        String text = String.join("\n", data);
        if (!text.isBlank()) {
          return new Event(name, text, /* ended= */ true);
        }
        name = "";
        data.clear();
      }
    }
    return data.isEmpty() ? null : new Event(name, String.join("\n", data), /* ended= */ false);
  }

  private @Nullable String line() throws IOException {
    if (afterCarriageReturn && source.request(1) && source.getBuffer().getByte(0) == '\n') {
      source.skip(1);
    }
    long end = source.indexOfElement(LINE_ENDS);
    if (end < 0) {
      return source.exhausted() ? null : source.readUtf8();
    }
    String line = source.readUtf8(end);
    afterCarriageReturn = source.readByte() == '\r';
    return line;
  }
}
