package dev.tenon.tool.json;

import dev.tenon.internal.Texts;
import java.util.ArrayDeque;
import java.util.Deque;

/** Finds where unfinished JSON stops, so that writing need not keep a path. */
final class JsonPaths {
  private static final int LONGEST_NAME = 60;
  private static final int LONGEST_PATH = 200;

  private JsonPaths() {}

  /** An object or array that is not closed, and the part of it that is not finished. */
  private static final class Level {
    final boolean isArray;
    int index;
    String name = "";

    Level(boolean isArray) {
      this.isArray = isArray;
    }
  }

  /**
   * A path such as {@code pets[0].owner}, which is empty at the root.
   *
   * @param afterValue whether the text ends in a whole value
   */
  static String endOf(CharSequence json, boolean afterValue) {
    Deque<Level> open = new ArrayDeque<>();
    int quote = 0;
    for (int at = 0; at < json.length(); at++) {
      switch (json.charAt(at)) {
        case '{', '[' -> open.add(new Level(json.charAt(at) == '['));
        case '}', ']' -> open.pollLast();
        case ',' -> next(open);
        case ':' -> {
          if (!open.isEmpty()) {
            open.getLast().name = json.subSequence(quote + 1, at - 1).toString();
          }
        }
        case '"' -> {
          quote = at++;
          while (at < json.length() && json.charAt(at) != '"') {
            at += json.charAt(at) == '\\' ? 2 : 1;
          }
        }
        default -> {}
      }
    }
    if (afterValue) {
      next(open);
    }
    StringBuilder path = new StringBuilder();
    for (Level level : open) {
      if (level.isArray) {
        path.append('[').append(level.index).append(']');
      } else if (!level.name.isEmpty()) {
        path.append(path.isEmpty() ? "" : ".").append(Texts.shorten(level.name, LONGEST_NAME));
      }
    }
    return Texts.shorten(path.toString(), LONGEST_PATH);
  }

  private static void next(Deque<Level> open) {
    if (!open.isEmpty()) {
      open.getLast().index++;
      open.getLast().name = "";
    }
  }
}
