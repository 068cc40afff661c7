package dev.tenon.eval;

import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Keeps a second evaluation out of a folder. It is an empty run journal, since that has one holder
 * among all threads and processes, ends with its process, and is deleted as it is closed.
 */
final class FolderLock implements AutoCloseable {
  private final Journal.Writer held;

  FolderLock(Path folder) throws IOException {
    try {
      held = Journal.file(folder.resolve(".tenon-lock")).open();
    } catch (JournalException e) {
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      boolean inUse = e.kind() == JournalException.Kind.IN_USE;
      throw new IOException(inUse ? "another evaluation is writing there" : Texts.messageOf(e), e);
    }
  }

  @Override
  public void close() {
    held.close();
  }
}
