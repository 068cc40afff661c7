package dev.tenon.tool.json;

import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;

/** Walks an array or an object once, and stops early when no more faults would be listed. */
final class Children implements Iterable<Value> {
  private final Value parent;
  private final int size;

  private Children(Value parent, int size) {
    this.parent = parent;
    this.size = size;
  }

  static Children items(Value array) {
    if (array.structure() instanceof List<?> items) {
      return new Children(array, items.size());
    }
    array.mismatch("an array");
    return new Children(array, 0);
  }

  static Children entries(Value object) {
    if (!(object.structure() instanceof Members members)) {
      object.mismatch("an object");
      return new Children(object, 0);
    }
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < members.size(); i++) {
      if (!seen.add(members.name(i))) {
        object.repeated(members.name(i));
        return new Children(object, i);
      }
    }
    return new Children(object, members.size());
  }

  @Override
  public Iterator<Value> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < size && !parent.faults.isFull();
      }

      @Override
      public Value next() {
        if (next == size) {
          throw new NoSuchElementException();
        }
        int index = next++;
        return parent.raw instanceof Members members
            ? new Value(parent, members.name(index), index, members.value(index))
            : new Value(parent, null, index, ((List<?>) parent.raw).get(index));
      }
    };
  }
}
