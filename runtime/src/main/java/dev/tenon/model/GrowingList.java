package dev.tenon.model;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An immutable list of messages that shares its array with the longer lists made from it. A run
 * keeps the request of each step, so a copy for each would grow as the square of the steps.
 */
final class GrowingList extends AbstractList<Message> implements RandomAccess {
  private final Message[] shared;
  private final int size;

  /** How much of the array any list uses. Only the first to claim the room after it may write. */
  private final AtomicInteger claimed;

  private GrowingList(Message[] shared, int size, AtomicInteger claimed) {
    this.shared = shared;
    this.size = size;
    this.claimed = claimed;
  }

  static List<Message> concat(List<Message> first, List<Message> more) {
    List<Message> added = List.copyOf(more);
    int start = first.size();
    int size = start + added.size();
    Message[] array;
    AtomicInteger claimed;
    if (first instanceof GrowingList list
        && size <= list.shared.length
        && list.claimed.compareAndSet(start, size)) {
      array = list.shared;
      claimed = list.claimed;
    } else {
      array = first.toArray(new Message[2 * size]);
      claimed = new AtomicInteger(size);
    }
    for (int i = start; i < size; i++) {
      array[i] = added.get(i - start);
    }
    return new GrowingList(array, size, claimed);
  }

  @Override
  public Message get(int index) {
    return shared[Objects.checkIndex(index, size)];
  }

  @Override
  public int size() {
    return size;
  }
}
