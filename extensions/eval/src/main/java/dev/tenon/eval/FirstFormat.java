package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Works out which rows may have had an effect, from files of format 1, which do not say. */
final class FirstFormat {
  static final List<String> UNRECORDED = List.of("calls that were not recorded");

  // Only a run in the evaluation's own process fails with its status, and is known to list its
  // calls.
  private static final Pattern OWN_FAILURE =
      Pattern.compile("(?s)|[A-Z_]++: .*|The row(?:'s quotes| is| has) .*");

  private FirstFormat() {}

  /** Any tool that was called, since the steps do not say which only read. */
  static List<String> effectsOf(String error, List<JsonNode> steps) {
    List<String> tools =
        Steps.ofType(steps, Steps.TOOL).map(call -> call.path("name").asText()).distinct().toList();
    return tools.isEmpty() && !OWN_FAILURE.matcher(error).matches() ? UNRECORDED : tools;
  }

  /**
   * The rows that may have been under way when the evaluation was stopped. A row was recorded only
   * as it ended, but rows began in order, and no more than so many at once.
   */
  static List<Row> underWay(List<Row> rows, Journal.Contents journal, Path folder, int atOnce)
      throws IOException {
    List<Row> unrecorded = new ArrayList<>();
    int overtaken = 0;
    for (Row row : rows) {
      if (journal.attempts().containsKey(Journal.Key.of(row))) {
        overtaken = unrecorded.size();
      } else {
        unrecorded.add(row);
      }
    }
    int begun = ranToItsEnd(journal, folder) ? 0 : Math.max(atOnce, overtaken);
    return unrecorded.stream().limit(begun).toList();
  }

  /** The metadata was written after the last answer, but may be an earlier evaluation's. */
  private static boolean ranToItsEnd(Journal.Contents journal, Path folder) throws IOException {
    Path file = folder.resolve(OutputFolder.METADATA);
    if (!Files.isRegularFile(file)) {
      return false;
    }
    JsonNode metadata =
        Json.tryParse(new String(Files.readAllBytes(file), UTF_8)).orElseGet(Json::object);
    if (metadata.path("skip_workflow").asBoolean()) {
      return journal.attempts().isEmpty() && journal.datasets().isEmpty();
    }
    double lastStep =
        journal.attempts().values().stream()
            .flatMap(attempt -> attempt.steps().stream())
            .mapToDouble(step -> step.at("/payload/event_timestamp").asDouble())
            .max()
            .orElse(Double.POSITIVE_INFINITY);
    try {
      Instant written = Instant.parse(metadata.path("timestamp").asText());
      return written.getEpochSecond() + written.getNano() / 1e9 >= lastStep;
    } catch (DateTimeParseException edited) {
      return false;
    }
  }
}
