package dev.tenon.tool;

import java.util.List;

/**
 * One thing that is wrong with a call's arguments, or with the answer to a form.
 *
 * @param path the way to the value, with a {@code String} for each name and an {@code Integer} for
 *     each index. It is empty for the whole.
 * @param message what is wrong there
 */
public record Fault(List<Object> path, String message) {
  /** Copies the path. */
  public Fault {
    path = List.copyOf(path);
  }
}
