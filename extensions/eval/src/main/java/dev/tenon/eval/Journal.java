package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Each answer or failure as it comes, one to a line, so that an evaluation that is killed loses
 * only the runs under way. Of those it has the ones that may have had an effect.
 */
final class Journal implements Closeable {
  static final String NAME = ".tenon-answers.jsonl";
  private static final int FORMAT = 2;

  // Not a channel, which an interrupt of one row's tool would close for all.
  private final FileOutputStream out;

  /** What a row is known by. */
  record Key(String id, String question) {
    static Key of(Row row) {
      return new Key(row.id().asText(), row.question());
    }
  }

  /**
   * What a journal holds.
   *
   * @param attempts the answer of each row, or else the last that is known of it
   * @param setups the digests of the {@link Setup} of each command that has worked on it
   * @param answeredBy the digests of the agents that gave answers, where that is recorded
   * @param askedAfresh the dataset, if the evaluation began with none of that file's own answers
   */
  record Contents(
      int format,
      Map<Key, Attempt> attempts,
      Set<String> setups,
      Set<String> answeredBy,
      Set<String> datasets,
      String askedAfresh) {
    static final Contents NONE = new Contents(FORMAT, Map.of(), Set.of(), Set.of(), Set.of(), "");
  }

  Journal(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      OwnerOnly.createFile(file);
    }
    out = new FileOutputStream(file.toFile(), /* append= */ true);
  }

  /** A line that was cut short is passed over. */
  static Contents read(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    if (!Files.exists(file)) {
      return Contents.NONE;
    }
    int format = 1;
    Map<Key, Attempt> attempts = new LinkedHashMap<>();
    Set<String> setups = new HashSet<>();
    Set<String> datasets = new HashSet<>();
    Set<String> answeredBy = new HashSet<>();
    String agent = "";
    String askedAfresh = "";
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      for (String line; (line = lines.readLine()) != null; ) {
        JsonNode entry = Json.tryParse(line).orElseGet(Json::object);
        format = entry.path("format").asInt(format);
        if (format > FORMAT) {
          throw new IOException(file + " has format " + format + ", which needs a newer Tenon.");
        }
        if (entry.has("setup")) {
          setups.add(entry.path("setup").asText());
          setups.add(entry.path("files").asText());
          agent = entry.path("agent").asText();
          setups.add(agent);
        }
        if (entry.hasNonNull("answer") && !agent.isEmpty()) {
          answeredBy.add(agent);
        }
        if (entry.has("dataset")) {
          datasets.add(entry.path("dataset").asText());
          askedAfresh = entry.has("resumed") ? askedAfresh : entry.path("dataset").asText();
        } else if (entry.has("id")) {
          attempts.merge(
              new Key(entry.path("id").asText(), entry.path("question").asText()),
              attemptIn(entry),
              (before, later) -> before.hasAnyAnswer() && !later.hasAnyAnswer() ? before : later);
        }
      }
    }
    return new Contents(format, attempts, setups, answeredBy, datasets, askedAfresh);
  }

  /** A command begins to work on the evaluation. */
  void begin(Setup setup, boolean resumed) {
    ObjectNode entry =
        Json.object()
            .put("format", FORMAT)
            .put("setup", setup.digest())
            .put("files", setup.files())
            .put("agent", setup.agent())
            .put("dataset", setup.dataset().toString());
    append(resumed ? entry.put("resumed", true) : entry);
  }

  void add(Row row, Attempt attempt) {
    ObjectNode entry =
        Json.object()
            .put("id", row.id().asText())
            .put("question", row.question())
            .put("answer", attempt.answer())
            .put("error", attempt.error())
            .put("seconds", attempt.seconds());
    attempt.effects().forEach(entry.putArray("effects")::add);
    Optional.ofNullable(attempt.routed()).ifPresent(routed -> entry.set("route", routed.toJson()));
    entry.putArray("steps").addAll(attempt.steps());
    append(entry);
  }

  /** The row's run is about to begin the last of these. That survives a power cut. */
  void addEffects(Row row, List<String> effects) {
    add(row, Attempt.cutOff(effects));
    try {
      out.getFD().sync();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    out.close();
  }

  private static Attempt attemptIn(JsonNode entry) {
    String error = entry.path("error").asText();
    List<JsonNode> steps = entry.path("steps").valueStream().toList();
    JsonNode seconds = entry.path("seconds");
    return new Attempt(
        entry.path("answer").textValue(),
        error,
        steps,
        seconds.isNumber() ? seconds.decimalValue() : null,
        null,
        entry.has("effects")
            ? Attempt.namesIn(entry.path("effects"))
            : FirstFormat.effectsOf(error, steps),
        Routed.in(entry.path("route")).orElse(null));
  }

  private synchronized void append(ObjectNode entry) {
    try {
      // The line break comes first, to end a line that was cut short.
      out.write(("\n" + Json.write(entry)).getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
