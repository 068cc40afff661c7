package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.RunState;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * Writes and reads a journal's lines. Each has its number and a checksum, so that a line which is
 * changed, moved or missing is noticed.
 */
final class Records {
  static final int FORMAT = 1;

  private static final String SUM = ",\"sum\":";

  private final Journal.Writer writer;
  private final InstantSource clock;
  private int count;

  Records(Journal.Writer writer, InstantSource clock) {
    this.writer = writer;
    this.clock = clock;
    this.count = writer.records().size();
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
      String json = ValueJson.storable(record);
      String body = "{\"n\":" + (count + 1) + "," + mark + json.substring(1, json.length() - 1);
      writer.append(body + ending(body), sync);
    } catch (JournalException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new JournalException(
          Kind.STORAGE, "The journal cannot be written: " + Texts.messageOf(e) + ".", e);
    }
    return ++count;
  }

  /** The records of these lines, if they are a whole journal in a format that is known. */
  static List<JsonNode> read(List<String> lines) {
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
    List<JsonNode> records = new ArrayList<>();
    for (String line : lines) {
      String body = line.substring(0, Math.max(0, line.lastIndexOf(SUM)));
      int number = records.size() + 1;
      boolean sealed =
          line.strip().equals(body + ending(body)) && body.startsWith("{\"n\":" + number + ",");
      Optional<JsonNode> record = sealed ? Json.tryParse(line) : Optional.empty();
      if (record.isEmpty()) {
        throw new JournalException(
            Kind.DAMAGED,
            "The journal is damaged at line "
                + number
                + ", so what the run did is not known. It has been left as it is.");
      }
      records.add(record.get());
    }
    return records;
  }

  private static String ending(String body) {
    CRC32 sum = new CRC32();
    sum.update(body.getBytes(StandardCharsets.UTF_8));
    return SUM + sum.getValue() + "}";
  }
}
