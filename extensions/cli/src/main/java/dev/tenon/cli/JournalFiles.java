package dev.tenon.cli;

import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import java.nio.file.Path;

/** Reads the journal that a command names. */
final class JournalFiles {
  private JournalFiles() {}

  /** Every refusal names the file. One that is about the content does not by itself. */
  static SavedRun read(Journal journal, Path asTyped) {
    try {
      return SavedRun.read(journal);
    } catch (JournalException e) {
      String message = Texts.messageOf(e);
      throw message.contains(journal.toString())
          ? e
          : new JournalException(e.kind(), asTyped + ": " + message, e);
    }
  }
}
