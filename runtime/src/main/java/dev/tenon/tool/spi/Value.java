package dev.tenon.tool.spi;

import dev.tenon.tool.internal.Answers;
import java.util.Collection;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that generated code reads. No method throws for bad input: it notes a fault and
 * gives null or zero, so that one pass finds every fault. Ask {@link #isSound} before using what
 * was read.
 */
public interface Value {
  /**
   * Reads a model's answer to a typed agent.
   *
   * @throws IllegalArgumentException with words for the model, if the answer does not fit
   */
  static <T> T readAnswer(String json, Function<Value, T> reader) {
    return Answers.read(json, reader);
  }

  /** Whether all that was read since this value was reached is known and has no fault. */
  boolean isSound();

  /** Notes that a constructor, setter or adapter refused this value. */
  void reject(Throwable thrown);

  /** Gives back what an adapter or a creator made of this value. Null is a fault. */
  <T> @Nullable T converted(@Nullable T made);

  /** Whether this is anything but missing, null or the empty string. */
  boolean isGiven();

  /** Whether this is anything but missing or null. */
  boolean isGivenText();

  /** This value, or the default unless it {@link #isGiven}. */
  Value orElse(String fallback);

  /** This value, or the default unless it {@link #isGivenText}. */
  Value orElseText(String fallback);

  /** This value, or the default, read as JSON, unless it {@link #isGivenText}. */
  Value orElseJson(String fallback);

  /** Holds this value to a rule that has no operand. */
  Value require(Rule rule);

  /** Holds this value to a rule. A value of the wrong type is left for its reader to report. */
  Value require(Rule rule, String operand);

  /** Takes another name for a property. It must come before {@link #object}. */
  void alias(String alias, String name);

  /** Starts to read an object with just these properties. False if this is no object. */
  boolean object(String... names);

  /** As {@link #object}, but other properties are passed over. */
  boolean openObject(String... names);

  /** A property of the object that was started. */
  Value get(String name);

  /** Which of these tags the object has in the given property, or -1. */
  int tag(String property, String... tags);

  /** The number of items in this array. */
  int length();

  /** The items of this array. */
  Iterable<? extends Value> items();

  /** The values of this object, whose names are data. */
  Iterable<? extends Value> entries();

  /** The name that this entry stands under, to be read as a value. */
  Value key();

  /** Adds what was read from this item. An item that a set already has is a fault. */
  <T> void addTo(Collection<T> items, T item);

  /** Puts what was read from this entry. Two spellings of one key are a fault. */
  <K, V> void putIn(Map<K, V> map, K key, V value);

  /** Reads a string. */
  @Nullable String asString();

  /** Reads a string of one character. */
  char asChar();

  /** Reads a boolean. */
  boolean asBoolean();

  /** Reads an integer of 8 bits. */
  byte asByte();

  /** Reads an integer of 16 bits. */
  short asShort();

  /** Reads an integer of 32 bits. */
  int asInt();

  /** Reads an integer of 64 bits. */
  long asLong();

  /** Reads a number as the nearest float. */
  float asFloat();

  /** Reads a number as the nearest double. */
  double asDouble();

  /** Reads a big number, a time or another class that has a wire form, or any JSON as Object. */
  <T> @Nullable T as(Class<T> type);

  /** Reads one of a fixed set of constants. */
  <T> @Nullable T oneOf(Choices<T> choices);
}
