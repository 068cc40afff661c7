package dev.tenon.server;

import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.RunState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The journal of one attempt at a client's run. If its store fails, the cause goes to the log and
 * not to the client. A new run then goes on unrecorded until an effect or an approval needs a
 * record, so a store that is full or away stops no plain question.
 */
final class ServedJournal implements Journal, Journal.Writer {
  private final Journal journal;
  private final String runId;
  private Journal.@Nullable Writer writer;
  private boolean needed;
  private boolean failed;

  private ServedJournal(Journal journal, String runId, boolean needed) {
    this.journal = journal;
    this.runId = runId;
    this.needed = needed;
  }

  static Journal optional(Journal journal, String runId) {
    return new ServedJournal(journal, runId, /* needed= */ false);
  }

  /** For a resumed run, and for a turn, which is read from its journal alone. */
  static Journal required(Journal journal, String runId) {
    return new ServedJournal(journal, runId, /* needed= */ true);
  }

  @Override
  public List<String> read() {
    return journal.read();
  }

  @Override
  public Writer open() {
    attempt(() -> writer = journal.open());
    failIfNeeded();
    return this;
  }

  @Override
  public List<String> records() {
    return writer == null ? List.of() : writer.records();
  }

  @Override
  public void append(String record, boolean sync) {
    RunState state = RunState.after(record);
    needed |= sync && state != RunState.FINISHED && state != RunState.STOPPED;
    Writer open = writer;
    if (open != null && !failed) {
      attempt(() -> open.append(record, sync));
    }
    failIfNeeded();
  }

  /** All that had to be written has been, so a failure here must not cost the run its outcome. */
  @Override
  public void close() {
    if (writer != null) {
      attempt(writer::close);
    }
  }

  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      if (e instanceof JournalException refusal && refusal.kind() != Kind.STORAGE) {
        throw e;
      }
      failed = true;
      Log.error("The run " + Log.nameOf(runId) + " cannot be saved", e);
    }
  }

  private void failIfNeeded() {
    if (failed && needed) {
      throw new JournalException(
          Kind.STORAGE, "The server cannot save the run, so it stopped. Its log has the cause.");
    }
  }
}
