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
    Presence presence,
    Omission omission,
    @Nullable Member member,
    Site site) {

  /** Leaves a {@code JsonNullable} with no value out of an output, as null would say otherwise. */
  public Property {
    if (slot.tellsNullFromAbsent()) {
      omission = Omission.IF_ABSENT;
    }
  }

  /** Whether an input may leave the property out. */
  public enum Presence {
    /** It may if it has a default or can be null. */
    BY_TYPE,
    /** It may not, even if it can be null. */
    STATED,
    /** It may, and the object then keeps what it started with. */
    KEPT
  }

  /** When an output leaves the property out. */
  public enum Omission {
    NEVER,
    IF_NULL,
    IF_ABSENT,
    IF_EMPTY
  }

  /** Whether the JSON must hold this property. */
  public boolean isRequired(Direction direction) {
    if (direction == Direction.OUTPUT) {
      return omission == Omission.NEVER;
    }
    return presence == Presence.BY_TYPE
        ? defaultValue == null && !slot.isOptional()
        : presence == Presence.STATED;
  }
}
