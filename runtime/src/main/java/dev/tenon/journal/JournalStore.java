package dev.tenon.journal;

import java.nio.file.Path;
import java.util.List;

/**
 * The journals of many runs, by id. An id has 1 to 128 ASCII letters, digits, {@code -}, {@code _}
 * and {@code .}, and starts with a letter or digit. A store is safe to share, and any method may
 * throw a {@link JournalException}.
 */
public interface JournalStore {
  /** The journal with this id. Nothing is stored until a run writes to it. */
  Journal journal(String id);

  /** The ids of the runs in this state, the one that was last written to longest ago first. */
  List<String> list(RunState state);

  /**
   * The ids of the runs that have work to do and that nobody holds, oldest first: those that a
   * crash cut off, and those that were decided on and not resumed. Anyone may resume them.
   */
  List<String> abandoned();

  /**
   * Forgets a run. One that a writer holds is refused.
   *
   * @return whether there was such a run
   */
  boolean delete(String id);

  /**
   * A file {@code <id>.jsonl} for each run, in a folder that is made for its owner alone if it does
   * not exist. The processes of one machine can share it.
   */
  static JournalStore folder(Path path) {
    return new FolderStore(path.toAbsolutePath());
  }

  /**
   * A store of up to 10,000 runs, with a character for each four bytes that the heap may have. To
   * make room it forgets the oldest runs that have finished, then those that have stopped. It never
   * forgets one that waits or has work to do, and refuses to write instead.
   */
  static JournalStore inMemory() {
    return new MemoryStore(10_000, Runtime.getRuntime().maxMemory() / 4);
  }

  /** Gives the id back, or refuses it. For those who implement a store. */
  static String checkId(String id) {
    return RunIds.check(id);
  }
}
