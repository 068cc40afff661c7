package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.internal.run.LocalHost;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Json;
import dev.tenon.internal.Retries;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.RunState;
import dev.tenon.model.Cancellation;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.Media;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/**
 * Writes and reads a journal's lines. Each has its number and a checksum, so that a line which is
 * changed, moved or missing is noticed.
 */
final class Records {
  // Format 2 adds the marks on untrusted text, and the rule that holds calls for them.
  static final int FORMAT = 2;

  private static final String SUM = ",\"sum\":";

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);
  private static final Duration PAUSE = Duration.ofMillis(20);

  private final Journal.Writer writer;
  private final InstantSource clock;
  private final StoredMedia files;
  private int count;

  Records(Journal.Writer writer, InstantSource clock) {
    this.writer = writer;
    this.clock = clock;
    this.files = new StoredMedia(writer.records());
    this.count = writer.records().size();
  }

  /**
   * Takes a journal, and waits a moment for one that is in use. A decision holds it only briefly,
   * and one that comes too late must not keep the one that counted from being acted on.
   */
  static Journal.Writer openSoon(Journal journal) {
    Retries retries = Retries.within(LONGEST_WAIT, PAUSE, PAUSE);
    while (true) {
      try {
        return journal.open();
      } catch (JournalException e) {
        if (e.kind() != Kind.IN_USE
            || !retries.again(time -> LocalHost.INSTANCE.pause(time, new Cancellation()))) {
          throw e;
        }
      }
    }
  }

  static ObjectNode of(String type, String path, Instant time) {
    return of(type, path).put("time", time.toString());
  }

  /** A record that is dated when it is written. */
  static ObjectNode of(String type, String path) {
    return Json.object().put("type", type).put("path", path);
  }

  Instant now() {
    return clock.instant();
  }

  /** Writes a record after which the run has work to do, and gives its number. */
  int append(ObjectNode record, boolean sync) {
    return append(record, sync, RunState.ACTIVE);
  }

  /** Writes a record that leaves the run in this state, and gives its number. */
  int append(ObjectNode record, boolean sync, RunState state) {
    if (!record.has("time")) {
      record.put("time", now().toString());
    }
    String mark = state == RunState.ACTIVE ? "" : "\"state\":\"" + state + "\",";
    try {
      writer.append(
          seal("{\"n\":" + (count + 1) + "," + mark + fieldsOf(files.pack(record))), sync);
    } catch (JournalException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new JournalException(
          Kind.STORAGE,
          "The journal cannot be written: "
              + Disclosure.of(e, "A journal", writer.getClass())
              + ".",
          e);
    }
    return ++count;
  }

  /**
   * The records of these lines, if they are a whole journal in a format that is known. Each is
   * parsed when it is reached, since all their trees would take many times the journal's size.
   */
  static Iterator<JsonNode> read(List<String> lines) {
    if (lines.isEmpty()) {
      throw new JournalException(
          Kind.NO_SUCH_RUN, "The journal holds no run. Check its id or path.");
    }
    JsonNode format = Json.tryParse(lines.get(0)).orElseGet(Json::object).path("format");
    if (!format.isInt()) {
      throw new JournalException(
          Kind.DAMAGED, "This is not a journal, or its first line is damaged.");
    }
    if (format.intValue() > FORMAT) {
      throw new JournalException(
          Kind.NEWER_FORMAT,
          "The journal has format "
              + format.intValue()
              + ", and this version of Tenon reads up to "
              + FORMAT
              + ". Use a newer one.");
    }
    Map<String, Media> files = new HashMap<>();
    return IntStream.range(0, lines.size())
        .mapToObj(i -> StoredMedia.unpack(unseal(lines.get(i), i + 1), files))
        .iterator();
  }

  private static JsonNode unseal(String line, int number) {
    String body = line.substring(0, Math.max(0, line.lastIndexOf(SUM)));
    boolean sealed =
        line.strip().equals(body + ending(body)) && body.startsWith("{\"n\":" + number + ",");
    Optional<JsonNode> record = sealed ? Json.tryParse(line) : Optional.empty();
    return record.orElseThrow(
        () ->
            new JournalException(
                Kind.DAMAGED,
                "The journal is damaged at line "
                    + number
                    + ", so what the run did is not known. It has been left as it is."));
  }

  // These two are apart so that each copy of a large record can go once the next is made.
  private static String fieldsOf(ObjectNode record) {
    String json = ValueJson.storable(record);
    return json.substring(1, json.length() - 1);
  }

  private static String seal(String body) {
    return body + ending(body);
  }

  private static String ending(String body) {
    CRC32 sum = new CRC32();
    sum.update(body.getBytes(StandardCharsets.UTF_8));
    return SUM + sum.getValue() + "}";
  }
}
