package dev.tenon.journal;

import java.nio.file.Path;
import java.util.List;

/**
 * The place for the records of one run. Each record is one line of JSON, which a journal keeps as
 * it is. Any method may throw a {@link JournalException}.
 */
public interface Journal {
  /** The records so far, also while someone is writing. */
  List<String> read();

  /** Takes the journal for writing. Only one writer has it at a time, and a second is refused. */
  Writer open();

  /** A JSON Lines file, made on first use, that only its owner can read. */
  static Journal file(Path path) {
    return new FileJournal(path.toAbsolutePath(), path.toAbsolutePath().toString());
  }

  /** A journal that lasts as long as the object does. */
  static Journal inMemory() {
    return new MemoryStore(1, Long.MAX_VALUE).journal("run");
  }

  /** The sole hold on a journal. One thread uses it at a time. */
  interface Writer extends AutoCloseable {
    /** The records that the journal had when it was opened. */
    List<String> records();

    /**
     * Adds a record. A run that stops may interrupt the thread, which must not break the write.
     *
     * @param sync whether it, and all before it, must survive a power cut once this returns
     */
    void append(String record, boolean sync);

    /** Lets another writer have the journal. */
    @Override
    void close();
  }
}
