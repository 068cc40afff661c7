package dev.tenon.tool.json;

import dev.tenon.internal.Names;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A JSON object as it was written, repeated names included. */
final class Members {
  private Object[] namesAndValues = new Object[8];
  private int size;
  private int afterLastFound;

  /** What the JSON has around each name, if these were taken from the object that holds them. */
  private @Nullable String prefix;

  private String suffix = "";

  /** The start of an object that stands among the properties of another. */
  static Members unwrapped(@Nullable String prefix, String suffix) {
    Members members = new Members();
    members.prefix = prefix;
    members.suffix = suffix;
    return members;
  }

  Members withNoMembers() {
    return unwrapped(prefix, suffix);
  }

  boolean isUnwrapped() {
    return prefix != null;
  }

  /** What the holder of an unwrapped object calls a member. */
  String outer(String name) {
    return prefix + name + suffix;
  }

  /** The reverse of {@link #outer}. */
  String inner(String name) {
    return prefix != null
            && name.length() > prefix.length() + suffix.length()
            && name.startsWith(prefix)
            && name.endsWith(suffix)
        ? name.substring(prefix.length(), name.length() - suffix.length())
        : name;
  }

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
