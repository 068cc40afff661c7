package dev.tenon.tool.internal;

import java.util.Arrays;

/** A JSON object as it was written, repeated names included. */
final class Members {
  private Object[] namesAndValues = new Object[8];
  private int size;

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

  boolean has(String name) {
    for (int i = 0; i < size; i++) {
      if (Spelling.alike(name(i), name)) {
        return true;
      }
    }
    return false;
  }
}
