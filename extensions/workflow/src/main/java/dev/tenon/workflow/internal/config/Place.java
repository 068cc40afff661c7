package dev.tenon.workflow.internal.config;

/**
 * Where something was written.
 *
 * @param line from 1, or 0 where the source has no lines
 */
public record Place(String source, int line) {
  @Override
  public String toString() {
    return line > 0 ? source + ":" + line : source;
  }
}
