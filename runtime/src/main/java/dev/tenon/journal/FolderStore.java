package dev.tenon.journal;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A journal file for each run. It keeps no index: a listing reads the end of each file. */
final class FolderStore implements JournalStore {
  private static final String SUFFIX = ".jsonl";

  private final Path folder;

  private record Entry(String id, Instant written) {}

  FolderStore(Path folder) {
    this.folder = folder;
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder, FileJournal.permissions(folder, "rwx------"));
      }
    } catch (IOException e) {
      throw failure("made", e);
    }
  }

  @Override
  public FileJournal journal(String id) {
    return new FileJournal(folder.resolve(RunIds.check(id) + SUFFIX), id);
  }

  @Override
  public List<String> list(RunState state) {
    List<Entry> found = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
      for (Path file : files) {
        String name = file.getFileName().toString();
        String id = name.substring(0, name.length() - SUFFIX.length());
        if (RunIds.isValid(id) && Files.isRegularFile(file)) {
          journal(id)
              .lastRecord()
              .filter(last -> last.startsWith("{\"n\":") && RunState.after(last) == state)
              .ifPresent(last -> found.add(new Entry(id, timeOf(last))));
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      throw failure("listed", e);
    }
    found.sort(Comparator.comparing(Entry::written).thenComparing(Entry::id));
    return found.stream().map(Entry::id).toList();
  }

  @Override
  public List<String> abandoned() {
    // A run that has let go since it was listed has most likely ended.
    return list(RunState.ACTIVE).stream()
        .filter(id -> !journal(id).isHeld())
        .filter(id -> journal(id).lastRecord().map(RunState::after).orElse(null) == RunState.ACTIVE)
        .toList();
  }

  @Override
  public boolean delete(String id) {
    return journal(id).delete();
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  /** The record's own time, since a file's is too coarse to tell quick runs apart. */
  private static Instant timeOf(String record) {
    try {
      return Instant.parse(Json.tryParse(record).orElseGet(Json::object).path("time").asText());
    } catch (DateTimeParseException damaged) {
      return Instant.MIN;
    }
  }

  private JournalException failure(String verb, Exception e) {
    return new JournalException(
        JournalException.Kind.STORAGE,
        "The folder of journals "
            + folder
            + " cannot be "
            + verb
            + ": "
            + Texts.shorten(e.toString(), 500)
            + ".",
        e);
  }
}
