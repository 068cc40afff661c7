package dev.tenon.tool.json;

/**
 * A constraint on a value. Most are the JSON Schema keyword of the same name. More may be added.
 */
public enum Rule {
  /** A number is at least the operand. */
  MINIMUM,
  /** A number is above the operand. */
  EXCLUSIVE_MINIMUM,
  /** A number is at most the operand. */
  MAXIMUM,
  /** A number is below the operand. */
  EXCLUSIVE_MAXIMUM,
  /** A number has at most this many digits before its point. */
  INTEGER_DIGITS,
  /** A number has at most this many digits after its point. */
  FRACTION_DIGITS,
  /** A string has at least this many code points. */
  MIN_LENGTH,
  /** A string has at most this many code points. */
  MAX_LENGTH,
  /** An array has at least this many items. */
  MIN_ITEMS,
  /** An array has at most this many items. */
  MAX_ITEMS,
  /** An object has at least this many entries. */
  MIN_PROPERTIES,
  /** An object has at most this many entries. */
  MAX_PROPERTIES,
  /** A base64 string holds at least this many bytes. */
  MIN_BYTES,
  /** A base64 string holds at most this many bytes. */
  MAX_BYTES,
  /** The whole of a string matches a regular expression. */
  PATTERN,
  /** A string holds more than white space. */
  NOT_BLANK,
  /** A string is an email address. */
  EMAIL,
  /** A boolean is the operand. */
  CONST,
  /** A time is before now. */
  PAST,
  /** A time is not after now. */
  PAST_OR_PRESENT,
  /** A time is after now. */
  FUTURE,
  /** A time is not before now. */
  FUTURE_OR_PRESENT
}
