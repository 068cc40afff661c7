package dev.tenon.tool.json;

import dev.tenon.internal.Names;
import java.util.Arrays;

/** A JSON object as it was written, repeated names included. */
final class Members {
  private Object[] namesAndValues = new Object[8];
  private int size;
  private int afterLastFound;

  void add(String name, Object value) {
    if (2 * size == namesAndValues.length) {
      namesAndValues = Arrays.copyOf(namesAndValues, 4 * size);
    }
    namesAndValues[2 * size] = name;
    namesAndValues[2 * size + 1] = value;
    size++;
  }

  int size() {
    return size;
  }

  String name(int index) {
    return (String) namesAndValues[2 * index];
  }

  Object value(int index) {
    return namesAndValues[2 * index + 1];
  }

  /** Whether each member has one of these names exactly, and they come in this order. */
  boolean follows(String[] names) {
    int matched = 0;
    for (int i = 0; i < names.length && matched < size; i++) {
      if (names[i].equals(name(matched))) {
        matched++;
      }
    }
    return matched == size;
  }

  /** The value with exactly this name, where no name repeats. Asking in order is quickest. */
  Object get(String name) {
    boolean isNext = afterLastFound < size && name.equals(name(afterLastFound));
    return isNext ? value(afterLastFound++) : search(name);
  }

  private Object search(String name) {
    for (int i = 0; i < size; i++) {
      if (name.equals(name(i))) {
        afterLastFound = i + 1;
        return value(i);
      }
    }
    return Token.MISSING;
  }

  boolean has(String name) {
    for (int i = 0; i < size; i++) {
      if (Names.alike(name(i), name)) {
        return true;
      }
    }
    return false;
  }
}
