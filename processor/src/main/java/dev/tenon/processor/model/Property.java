package dev.tenon.processor.model;

import dev.tenon.processor.diagnostic.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A named value: a tool's parameter, or a property of a structure.
 *
 * @param name the name in JSON
 * @param defaultValue as it was written, or null
 * @param member the getter, setter or field; null for a parameter of a tool or a creator
 */
public record Property(
    String name,
    String javaName,
    List<String> aliases,
    String description,
    Slot slot,
    @Nullable String defaultValue,
    Omission omission,
    @Nullable Member member,
    Site site) {

  /** When an output leaves the property out. */
  public enum Omission {
    NEVER,
    IF_NULL,
    IF_ABSENT,
    IF_EMPTY
  }

  /** Whether the JSON must hold this property. */
  public boolean isRequired(Direction direction) {
    return direction == Direction.INPUT
        ? defaultValue == null && !slot.isOptional()
        : omission == Omission.NEVER;
  }
}
