package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Each answer or failure as it comes, one to a line, so that an evaluation that is killed loses
 * only the runs under way. Its lock keeps a second evaluation out of the folder.
 */
final class Journal implements Closeable {
  static final String NAME = ".tenon-answers.jsonl";

  private final FileChannel channel;

  Journal(Path folder) throws IOException {
    channel =
        FileChannel.open(
            folder.resolve(NAME),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            LinkOption.NOFOLLOW_LINKS);
    if (!tryLock()) {
      channel.close();
      throw new IOException("another evaluation is writing there");
    }
  }

  /** What a row is known by. An edited question is asked again. */
  static List<String> keyOf(Row row) {
    return List.of(row.id().asText(), row.question());
  }

  /**
   * What the journal holds.
   *
   * @param askedAfresh the dataset, if the evaluation began with none of that file's own answers
   */
  record Contents(Map<List<String>, Attempt> answers, String askedAfresh) {}

  /** A line that was cut short is passed over. */
  Contents read() throws IOException {
    Map<List<String>, Attempt> answers = new HashMap<>();
    String askedAfresh = "";
    // Closing the reader would close the channel.
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(Channels.newInputStream(channel), UTF_8));
    for (String line; (line = lines.readLine()) != null; ) {
      JsonNode entry = Json.tryParse(line).orElseGet(Json::object);
      askedAfresh = entry.path("dataset").asText(askedAfresh);
      if (entry.path("answer").isTextual()) {
        answers.put(
            List.of(entry.path("id").asText(), entry.path("question").asText()),
            new Attempt(
                entry.path("answer").asText(),
                "",
                entry.path("steps").valueStream().toList(),
                entry.path("seconds").decimalValue(),
                null));
      }
    }
    return new Contents(answers, askedAfresh);
  }

  /** Drops the answers so far, to ask all the rows of this dataset. */
  void beginAfresh(String dataset) throws IOException {
    channel.truncate(0);
    append(Json.object().put("dataset", dataset));
  }

  void add(Item item) {
    ObjectNode entry =
        Json.object()
            .put("id", item.id())
            .put("question", item.question())
            .put("answer", item.attempt().answer())
            .put("error", item.error())
            .put("seconds", item.attempt().seconds());
    entry.putArray("steps").addAll(item.attempt().steps());
    append(entry);
  }

  private void append(ObjectNode entry) {
    // The line break comes first, to end a line that was cut short.
    ByteBuffer bytes = UTF_8.encode("\n" + Json.write(entry));
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes, channel.size());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private boolean tryLock() throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }
}
