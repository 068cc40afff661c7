package dev.tenon.tool.internal;

import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Escapes;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.spi.Choices;
import dev.tenon.tool.spi.Output;
import org.jspecify.annotations.Nullable;

/** Compact JSON that is being written, within limits of size and depth. */
public final class JsonOutput implements Output {
  /** Below what Tenon's own parser takes, so that every result can be read back. */
  static final int DEEPEST = 250;

  private final StringBuilder json = new StringBuilder(128);
  private int depth;
  private boolean needsComma;
  private boolean inKey;
  private @Nullable String tagProperty;
  private @Nullable String tag;

  JsonOutput() {}

  /** A value that JSON cannot carry. The message is Tenon's own, and fit for a model. */
  static final class Unwritable extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    Unwritable(String message) {
      super(message);
    }
  }

  /** See {@link Output#promptText}. */
  public static String promptText(Writer argument) {
    JsonOutput out = new JsonOutput();
    try {
      argument.writeTo(out);
    } catch (Throwable thrown) {
      Faults.admit(thrown);
      String why = Disclosure.of(thrown, "Writing a prompt", argument.getClass());
      throw new IllegalArgumentException("An argument cannot be put in the prompt: " + why, thrown);
    }
    String text = out.toString();
    return text.startsWith("\"") && Parser.tryParse(text, 0) instanceof String bare ? bare : text;
  }

  /** A value by its class, as JSON. */
  static String of(@Nullable Object value) {
    JsonOutput out = new JsonOutput();
    out.write(value);
    return out.toString();
  }

  @Override
  public boolean beginObject(@Nullable Object value) {
    boolean opened = open(value, '{');
    if (opened && tagProperty != null) {
      name(tagProperty).write(tag);
    }
    tagProperty = null;
    return opened;
  }

  @Override
  public void endObject() {
    close('}');
  }

  @Override
  public boolean beginArray(@Nullable Object value) {
    return open(value, '[');
  }

  @Override
  public void endArray() {
    close(']');
  }

  @Override
  public JsonOutput tag(String property, String tag) {
    this.tagProperty = property;
    this.tag = tag;
    return this;
  }

  @Override
  public JsonOutput name(String name) {
    key().writeString(name);
    return this;
  }

  @Override
  public JsonOutput key() {
    inKey = true;
    return this;
  }

  @Override
  public void write(@Nullable Object value) {
    if (value instanceof String text) {
      writeString(text);
    } else if (value != null) {
      LooseValues.write(this, value);
    } else if (inKey) {
      throw new Unwritable("it holds a map with a null key.");
    } else {
      literal("null");
    }
  }

  @Override
  public <T> void write(Choices<T> choices, @Nullable T constant) {
    write(constant == null ? null : ((ChoiceTable<T>) choices).wireValue(constant));
  }

  @Override
  public void writeUnlisted(@Nullable Object value) {
    if (value != null) {
      String type = value.getClass().getSimpleName();
      throw new Unwritable("it holds a " + type + ", which its schema does not list.");
    }
    write(null);
  }

  @Override
  public ToolResult toResult() {
    String text = json.toString();
    requireWithinLimit(text);
    return ToolResult.ofJson(text);
  }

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

  void writeInteger(long value) {
    if (inKey) {
      writeString(Long.toString(value));
    } else {
      separate().append(value);
      ended();
    }
  }

  /** Writes text that is already JSON. */
  void literal(String text) {
    if (inKey) {
      writeString(text);
    } else {
      separate().append(text);
      ended();
    }
  }

  private void writeString(String text) {
    requireLength((long) json.length() + text.length());
    Escapes.quote(text, separate());
    ended();
  }

  private boolean open(@Nullable Object value, char bracket) {
    if (value == null) {
      write(null);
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

  private void ended() {
    requireLength(json.length());
    needsComma = !inKey;
    if (inKey) {
      json.append(':');
      inKey = false;
    }
  }
}
