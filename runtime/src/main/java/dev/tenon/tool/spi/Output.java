package dev.tenon.tool.spi;

import dev.tenon.internal.Escapes;
import dev.tenon.tool.ToolResult;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Compact JSON that generated code writes, within limits of size and depth. */
public final class Output {
  /** Below what Tenon's own parser takes, so that every result can be read back. */
  static final int DEEPEST = 250;

  private final StringBuilder json = new StringBuilder(128);
  private int depth;
  private boolean needsComma;
  private boolean inKey;
  private @Nullable String tagProperty;
  private @Nullable String tag;

  /** Starts with nothing written. */
  public Output() {}

  /** A value that JSON cannot carry. The message is Tenon's own, and fit for a model. */
  static final class Unwritable extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    Unwritable(String message) {
      super(message);
    }
  }

  /** Whether a value is null or an empty optional. */
  public static boolean isAbsent(@Nullable Object value) {
    return value == null
        || (value instanceof Optional<?> optional && optional.isEmpty())
        || OptionalInt.empty().equals(value)
        || OptionalLong.empty().equals(value)
        || OptionalDouble.empty().equals(value);
  }

  /** Whether a value is absent, or a string, array, collection or map with nothing in it. */
  public static boolean isEmpty(@Nullable Object value) {
    return value == null
        || isAbsent(value)
        || (value instanceof CharSequence text && text.isEmpty())
        || (value instanceof Collection<?> items && items.isEmpty())
        || (value instanceof Map<?, ?> map && map.isEmpty())
        || (value.getClass().isArray() && Array.getLength(value) == 0);
  }

  /** What a typed agent throws for an argument that could not be written. */
  public static RuntimeException unfitForPrompt(Throwable thrown) {
    Faults.admit(thrown);
    return new IllegalArgumentException(
        "An argument cannot be put in the prompt: " + Faults.words(null, null, thrown), thrown);
  }

  /** Opens an object, or writes null and gives false if the value is null. */
  public boolean beginObject(@Nullable Object value) {
    boolean opened = open(value, '{');
    if (opened && tagProperty != null) {
      name(tagProperty).write(tag);
    }
    tagProperty = null;
    return opened;
  }

  /** Closes an object. */
  public void endObject() {
    close('}');
  }

  /** Opens an array, or writes null and gives false if the value is null. */
  public boolean beginArray(@Nullable Object value) {
    return open(value, '[');
  }

  /** Closes an array. */
  public void endArray() {
    close(']');
  }

  /** Makes this the first property of the next object. */
  public Output tag(String property, String tag) {
    this.tagProperty = property;
    this.tag = tag;
    return this;
  }

  /** Starts a property. */
  public Output name(String name) {
    return key().write(name);
  }

  /** Makes the next value the name of a property. */
  public Output key() {
    inKey = true;
    return this;
  }

  /** Writes an integer. */
  public Output write(long value) {
    if (inKey) {
      return write(Long.toString(value));
    }
    separate().append(value);
    return ended();
  }

  /** Writes a finite number. */
  public Output write(double value) {
    return finite(value).literal(Double.toString(value));
  }

  /** Writes a finite number with the digits of a float. */
  public Output write(float value) {
    return finite(value).literal(Float.toString(value));
  }

  /** Writes a boolean. */
  public Output write(boolean value) {
    return literal(Boolean.toString(value));
  }

  /** Writes a string of one character. */
  public Output write(char value) {
    return write(String.valueOf(value));
  }

  /** Writes a string. */
  public Output write(@Nullable String value) {
    if (value == null) {
      return writeNull();
    }
    requireLength((long) json.length() + value.length());
    Escapes.quote(value, separate());
    return ended();
  }

  /** Writes a value by its class. Databind is loaded only for a class with no wire form here. */
  public Output write(@Nullable Object value) {
    if (value == null) {
      return writeNull();
    }
    LooseValues.write(this, value);
    return this;
  }

  /** Writes a constant. */
  public <T> Output write(Choices<T> choices, @Nullable T constant) {
    return constant == null ? writeNull() : write(choices.wireValue(constant));
  }

  /** Writes null. */
  public Output writeNull() {
    if (inKey) {
      throw new Unwritable("it holds a map with a null key.");
    }
    return literal("null");
  }

  /** Refuses a value that is none of its union's variants. Null is written. */
  public void writeUnlisted(@Nullable Object value) {
    if (value != null) {
      String type = value.getClass().getSimpleName();
      throw new Unwritable("it holds a " + type + ", which its schema does not list.");
    }
    writeNull();
  }

  /** What was written, as a tool's result. */
  public ToolResult toResult() {
    String text = json.toString();
    requireWithinLimit(text);
    return ToolResult.ofJson(text);
  }

  /** What was written, for a prompt: a string as it is, and anything else as JSON. */
  public String toText() {
    String text = json.toString();
    return text.startsWith("\"") && Parser.tryParse(text, 0) instanceof String bare ? bare : text;
  }

  /** What was written. */
  @Override
  public String toString() {
    return json.toString();
  }

  static void requireWithinLimit(String text) {
    if (Utf8.isOverLimit(text)) {
      requireLength(Long.MAX_VALUE);
    }
  }

  static void requireLength(long characters) {
    if (characters > Utf8.LIMIT) {
      throw new Unwritable("it is larger than 16 MiB.");
    }
  }

  static Unwritable tooDeep() {
    return new Unwritable("it holds itself, or nests more than " + DEEPEST + " levels deep.");
  }

  int depth() {
    return depth;
  }

  boolean isInKey() {
    return inKey;
  }

  /** Writes text that is already JSON. */
  Output literal(String text) {
    if (inKey) {
      return write(text);
    }
    separate().append(text);
    return ended();
  }

  private Output finite(double value) {
    if (!Double.isFinite(value)) {
      throw new Unwritable("it holds " + value + ", which is not a JSON number.");
    }
    return this;
  }

  private boolean open(@Nullable Object value, char bracket) {
    if (value == null) {
      writeNull();
      return false;
    }
    if (inKey) {
      throw new Unwritable("it holds a map whose key is no string, number or enum.");
    }
    if (++depth > DEEPEST) {
      throw tooDeep();
    }
    separate().append(bracket);
    needsComma = false;
    return true;
  }

  private void close(char bracket) {
    depth--;
    json.append(bracket);
    ended();
  }

  private StringBuilder separate() {
    return needsComma ? json.append(',') : json;
  }

  private Output ended() {
    requireLength(json.length());
    needsComma = !inKey;
    if (inKey) {
      json.append(':');
      inKey = false;
    }
    return this;
  }
}
