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
 * @param spread null unless what it holds stands among its owner's properties
 * @param nulls null unless an input's nulls are replaced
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
    Site site,
    @Nullable Spread spread,
    @Nullable Nulls nulls) {

  /** One that stands under its own name, and as it is given. */
  public Property(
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
    this(
        name,
        javaName,
        aliases,
        description,
        slot,
        defaultValue,
        presence,
        omission,
        member,
        site,
        null,
        null);
  }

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
    /** It may, which is the same as null. */
    OPTIONAL,
    /** It may, and the object then keeps what it started with. */
    KEPT
  }

  /** When an output leaves the property out. */
  public enum Omission {
    NEVER,
    IF_NULL,
    IF_ABSENT,
    IF_EMPTY,
    /** If it is empty, zero or false. */
    IF_DEFAULT,
    /** If a new object of the class has the same. */
    IF_INITIAL
  }

  /** This property with other rules for null and for leaving it out. */
  public Property with(Slot slot, Presence presence) {
    return copy(slot, defaultValue, presence, omission, nulls);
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

  /** This property as one that is spread, and reached through that member. */
  public Property spreadAs(Spread spread, @Nullable Member member) {
    return new Property(
        name,
        javaName,
        List.of(),
        description,
        slot,
        null,
        presence,
        omission,
        member,
        site,
        spread,
        nulls);
  }

  /** This property with another rule for when an output leaves it out. */
  public Property omitted(Omission omission) {
    return copy(slot, defaultValue, presence, omission, nulls);
  }

  /** This property with something else in place of an input's nulls. */
  public Property withNulls(Nulls nulls) {
    return copy(slot, defaultValue, presence, omission, nulls);
  }

  /** This property with a value for an input that leaves it out. */
  public Property withDefault(String defaultValue) {
    return copy(slot, defaultValue, presence, omission, nulls);
  }

  /** This property of an unwrapped object, as the JSON has it. It goes if that object does. */
  Property within(Property holder, Spread spread) {
    return new Property(
        spread.outer(name),
        javaName,
        aliases.stream().map(spread::outer).toList(),
        description,
        slot,
        defaultValue,
        holder.isRequired(Direction.INPUT) ? presence : Presence.KEPT,
        holder.slot.isOptional() ? Omission.IF_NULL : omission,
        member,
        holder.site);
  }

  private Property copy(
      Slot slot,
      @Nullable String defaultValue,
      Presence presence,
      Omission omission,
      @Nullable Nulls nulls) {
    return new Property(
        name,
        javaName,
        aliases,
        description,
        slot,
        defaultValue,
        presence,
        omission,
        member,
        site,
        spread,
        nulls);
  }
}
