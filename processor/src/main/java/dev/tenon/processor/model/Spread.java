package dev.tenon.processor.model;

import java.util.List;

/**
 * Says that what a property holds stands among its owner's properties: the entries of a map, or the
 * properties of an unwrapped object with a prefix and a suffix.
 *
 * @param reserved names that the owner passes over, and that therefore are no entries
 */
public record Spread(boolean isMap, String prefix, String suffix, List<String> reserved) {
  /** What the owner calls a property of the unwrapped object. */
  public String outer(String name) {
    return prefix + name + suffix;
  }
}
