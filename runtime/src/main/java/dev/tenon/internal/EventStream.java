package dev.tenon.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Splits server-sent events. OkHttp's own reader is asynchronous, and drops a last event that lacks
 * its blank line, which servers do send.
 */
public final class EventStream {
  /**
   * An event with data, or an error, which says enough without.
   *
   * @param ended false if the stream stopped inside it, so that it may not be whole
   */
  public record Event(String name, String data, boolean ended) {}

  private final BufferedReader lines;
  private final Function<String, @Nullable Event> otherLines;
  private final List<String> data = new ArrayList<>();
  private String name = "";

  /** The function reads a line that is not in the standard as an event, or as null to skip it. */
  public EventStream(InputStream bytes, Function<String, @Nullable Event> otherLines) {
    this.lines = new BufferedReader(new InputStreamReader(bytes, UTF_8));
    this.otherLines = otherLines;
  }

  /** The next event, or null at the end of the stream. */
  public @Nullable Event next() throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (line.startsWith("data:")) {
        data.add(line.substring(line.startsWith("data: ") ? 6 : 5));
      } else if (line.startsWith("event:")) {
        name = line.substring(6).strip();
      } else {
        Event event = line.isEmpty() ? gathered(/* ended= */ true) : otherLines.apply(line);
        if (event != null) {
          return event;
        }
      }
    }
    return gathered(/* ended= */ false);
  }

  private @Nullable Event gathered(boolean ended) {
    Event event = new Event(name, String.join("\n", data), ended);
    name = "";
    data.clear();
    return event.data().isBlank() && !event.name().equals("error") ? null : event;
  }
}
