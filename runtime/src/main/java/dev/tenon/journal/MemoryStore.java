package dev.tenon.journal;

import dev.tenon.journal.JournalException.Kind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Journals in memory, within bounds. */
final class MemoryStore implements JournalStore {
  private final int maxRuns;
  private final long maxChars;
  private final Map<String, List<KeptRecord>> runs = new HashMap<>();
  private final Map<RunState, Set<String>> oldestFirst = new EnumMap<>(RunState.class);
  private final Set<String> held = new HashSet<>();
  private long chars;

  MemoryStore(int maxRuns, long maxChars) {
    this.maxRuns = maxRuns;
    this.maxChars = maxChars;
  }

  @Override
  public Journal journal(String id) {
    RunIds.check(id);
    return new Journal() {
      @Override
      public List<String> read() {
        return recordsOf(id);
      }

      @Override
      public Writer open() {
        return hold(id);
      }

      @Override
      public String toString() {
        return id;
      }
    };
  }

  @Override
  public synchronized List<String> list(RunState state) {
    return List.copyOf(in(state));
  }

  @Override
  public synchronized List<String> abandoned() {
    return in(RunState.ACTIVE).stream().filter(id -> !held.contains(id)).toList();
  }

  @Override
  public synchronized boolean delete(String id) {
    requireFree(RunIds.check(id));
    List<KeptRecord> records = runs.remove(id);
    if (records == null) {
      return false;
    }
    chars -= records.stream().mapToLong(KeptRecord::size).sum();
    oldestFirst.values().forEach(ids -> ids.remove(id));
    return true;
  }

  private synchronized List<String> recordsOf(String id) {
    return runs.getOrDefault(id, List.of()).stream().map(kept -> kept.text().get()).toList();
  }

  private synchronized Journal.Writer hold(String id) {
    requireFree(id);
    held.add(id);
    return new MemoryWriter(id, recordsOf(id));
  }

  private void requireFree(String id) {
    if (held.contains(id)) {
      throw new JournalException(Kind.IN_USE, "The journal is in use by another run.");
    }
  }

  private void add(String id, KeptRecord record, RunState state) {
    while ((!runs.containsKey(id) && runs.size() >= maxRuns) || chars + record.size() > maxChars) {
      delete(mostDispensable());
    }
    runs.computeIfAbsent(id, unused -> new ArrayList<>()).add(record);
    chars += record.size();
    oldestFirst.values().forEach(ids -> ids.remove(id));
    in(state).add(id);
  }

  private String mostDispensable() {
    return Stream.concat(in(RunState.FINISHED).stream(), in(RunState.STOPPED).stream())
        .filter(id -> !held.contains(id))
        .findFirst()
        .orElseThrow(
            () ->
                new JournalException(
                    Kind.STORAGE,
                    "The store in memory is full of runs that have not ended. Decide on some or"
                        + " delete them, or use a folder or a database."));
  }

  private Set<String> in(RunState state) {
    return oldestFirst.computeIfAbsent(state, unused -> new LinkedHashSet<>());
  }

  private final class MemoryWriter implements Journal.Writer {
    private final String id;
    private final List<String> atOpening;
    private boolean closed;

    MemoryWriter(String id, List<String> atOpening) {
      this.id = id;
      this.atOpening = atOpening;
    }

    @Override
    public List<String> records() {
      return atOpening;
    }

    @Override
    public void append(String record, boolean sync) {
      KeptRecord kept = KeptRecord.of(record);
      synchronized (MemoryStore.this) {
        if (closed) {
          throw new JournalException(Kind.STORAGE, "The journal's writer has been closed.");
        }
        add(id, kept, RunState.after(record));
      }
    }

    @Override
    public void close() {
      synchronized (MemoryStore.this) {
        if (!closed) {
          closed = true;
          held.remove(id);
        }
      }
    }
  }
}
