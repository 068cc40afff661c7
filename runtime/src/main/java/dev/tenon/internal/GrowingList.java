package dev.tenon.internal;

import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An immutable list that shares its array with the longer lists made from it. A run keeps the
 * request of each step, so a copy for each would grow as the square of the steps. So would reading
 * each from its start, and a reader can therefore leave a note of how far it has come.
 */
public final class GrowingList<T> extends AbstractList<T> implements RandomAccess {
  /** A note, and the size of the list that it is about. */
  private record Note(Object content, int size) {}

  /**
   * What lists share of which each is the start of the next.
   *
   * @param longest the size of the last. Only the first to claim the room after it may write there.
   */
  private record Line(AtomicInteger longest, Map<Class<?>, Note> notes) {
    Line(AtomicInteger longest) {
      this(longest, new ConcurrentHashMap<>());
    }
  }

  private final Object[] shared;
  private final int size;
  private final Line line;

  private GrowingList(Object[] shared, int size, Line line) {
    this.shared = shared;
    this.size = size;
    this.line = line;
  }

  /** As {@link List#copyOf}, which would not know that one of these is immutable already. */
  public static <T> List<T> copyOf(List<T> items) {
    return items instanceof GrowingList ? items : List.copyOf(items);
  }

  public static <T> List<T> concat(List<T> first, List<T> more) {
    Object[] added = List.copyOf(more).toArray();
    int start = first.size();
    int size = start + added.length;
    Object[] array;
    Line line;
    if (first instanceof GrowingList<T> list && list.line.longest().compareAndSet(start, size)) {
      array = size <= list.shared.length ? list.shared : first.toArray(new Object[2 * size]);
      line = list.line;
    } else {
      array = first.toArray(new Object[2 * size]);
      line = new Line(new AtomicInteger(size));
    }
    System.arraycopy(added, 0, array, start, added.length);
    return new GrowingList<>(array, size, line);
  }

  /**
   * How many items the two lists begin with alike. It reads none if one was made from the other.
   */
  public static <T> int sharedStart(List<T> one, List<T> other) {
    int shorter = Math.min(one.size(), other.size());
    if (one instanceof GrowingList<T> first
        && other instanceof GrowingList<T> second
        && first.line.longest().equals(second.line.longest())) {
      return shorter;
    }
    int alike = 0;
    while (alike < shorter && one.get(alike).equals(other.get(alike))) {
      alike++;
    }
    return alike;
  }

  /** Leaves a note for this list and those that go on from it. Any other kind of list drops it. */
  public static void leaveNote(List<?> items, Object note) {
    if (items instanceof GrowingList<?> list) {
      list.line.notes().put(note.getClass(), new Note(note, list.size));
    }
  }

  /** The same items for keeping. It holds on to no note, which may be as large as all of them. */
  public static <T> List<T> withoutNotes(List<T> items) {
    return items instanceof GrowingList<T> list
        ? new GrowingList<>(list.shared, list.size, new Line(list.line.longest()))
        : items;
  }

  /** Takes away the note about this list or a start of it, so the taker is free to change it. */
  public static <N> Optional<N> takeNote(List<?> items, Class<N> kind) {
    Note note = items instanceof GrowingList<?> list ? list.line.notes().remove(kind) : null;
    return note == null || note.size() > items.size()
        ? Optional.empty()
        : Optional.of(kind.cast(note.content()));
  }

  @Override
  @SuppressWarnings("unchecked") // Only lists of T have written below this size.
  public T get(int index) {
    return (T) shared[Objects.checkIndex(index, size)];
  }

  @Override
  public int size() {
    return size;
  }
}
