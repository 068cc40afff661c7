package dev.tenon.journal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** A journal in a list. */
final class MemoryJournal implements Journal {
  private final List<String> records = Collections.synchronizedList(new ArrayList<>());
  private final AtomicReference<Writer> writer = new AtomicReference<>();

  @Override
  public List<String> read() {
    return List.copyOf(records);
  }

  @Override
  public Writer open() {
    ListWriter opened = new ListWriter();
    if (!writer.compareAndSet(null, opened)) {
      throw new JournalException("The journal is in use by another run.");
    }
    opened.known = records.size();
    return opened;
  }

  private final class ListWriter implements Writer {
    private int known;

    @Override
    public List<String> records() {
      return read().subList(0, known);
    }

    @Override
    public void append(String record, boolean sync) {
      records.add(record);
    }

    @Override
    public void close() {
      writer.compareAndSet(this, null);
    }
  }
}
