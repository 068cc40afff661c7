package dev.tenon.tool.json;

import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Escapes;
import dev.tenon.internal.References;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compact JSON that is being written, within limits of size and depth. */
public final class Output {
  /** Below what Tenon's own parser takes, so that every result can be read back. */
  static final int DEEPEST = 250;

  private final StringBuilder json = new StringBuilder(128);
  private int depth;
  private boolean needsComma;
  private boolean inKey;
  private @Nullable String tagProperty;
  private @Nullable String tag;
  private final Secrecy secrecy;
  private @Nullable Class<?> view;
  private @Nullable Graph arguments;
  private @Nullable Beans beans;
  private @Nullable Databind databind;
  private @Nullable Set<Attached> attached;

  /** Starts with nothing written. */
  public Output() {
    this(Secrecy.OPEN_MAPS);
  }

  Output(Secrecy secrecy) {
    this.secrecy = secrecy;
  }

  /** A place in the text, to which writing can go back. */
  record Mark(int length, int depth, boolean needsComma) {}

  /** A value that JSON cannot carry. The message is Tenon's own, and fit for a model. */
  public static final class Unwritable extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    Unwritable(String message) {
      super(message);
    }
  }

  /** A value that brings its own JSON. */
  public interface Written {
    /** The value as JSON. */
    String json();

    /** The files that it refers to. */
    List<? extends Attached> media();
  }

  /** A file, which is written as its {@code toString}, and whose bytes go beside the JSON. */
  public interface Attached {}

  /** Writes one value. It runs the application's getters and adapters, which may throw anything. */
  @FunctionalInterface
  public interface Writer {
    /** Writes the value. */
    void writeTo(Output out) throws Throwable;
  }

  /**
   * A typed agent's argument as it goes into a prompt: a string as it is, anything else as JSON.
   *
   * @throws IllegalArgumentException if it cannot be written
   */
  public static String promptText(Writer argument) {
    String text = written(argument).toString();
    return text.startsWith("\"") && Parser.tryParse(text, 0) instanceof String bare ? bare : text;
  }

  /**
   * The files in a typed agent's argument.
   *
   * @throws IllegalArgumentException if it cannot be written
   */
  public static <T extends Attached> List<T> filesIn(Class<T> type, Writer argument) {
    return written(argument).files(type);
  }

  private static Output written(Writer argument) {
    Output out = new Output();
    try {
      argument.writeTo(out);
    } catch (Throwable thrown) {
      Disclosure.admit(thrown);
      String why = Disclosure.of(thrown, "Writing a prompt", argument.getClass());
      throw new IllegalArgumentException("An argument cannot be put in the prompt: " + why, thrown);
    }
    return out;
  }

  /** Whether a value is null or an empty optional. */
  public static boolean isAbsent(@Nullable Object value) {
    return value == null
        || (value instanceof Optional<?> optional && optional.isEmpty())
        || OptionalInt.empty().equals(value)
        || OptionalLong.empty().equals(value)
        || OptionalDouble.empty().equals(value)
        || Adapted.isAbsent(value);
  }

  /** Whether a value is absent, or a string, array, collection or map with nothing in it. */
  public static boolean isEmpty(@Nullable Object value) {
    return value == null
        || isAbsent(value)
        || (value instanceof CharSequence text && text.isEmpty())
        || (value instanceof Collection<?> items && items.isEmpty())
        || (value instanceof Map<?, ?> map && map.isEmpty())
        || (value.getClass().isArray() && Array.getLength(value) == 0)
        || Adapted.isEmpty(value);
  }

  /** A value by its class, as JSON. */
  static String of(@Nullable Object value) {
    Output out = new Output();
    out.write(value);
    return out.toString();
  }

  /** Has databind write only the properties of a {@code @JsonView}. This comes before any value. */
  public Output view(@Nullable Class<?> view) {
    this.view = view;
    return this;
  }

  @Nullable Class<?> view() {
    return view;
  }

  /** Takes the objects of the call's arguments, which the result may hold. */
  Output after(@Nullable Graph arguments) {
    this.arguments = arguments;
    return this;
  }

  /** The id of an entity of which the arguments gave no more than that. */
  @Nullable Object idOfReference(Object value) {
    return arguments == null ? null : arguments.idOfReference(value);
  }

  /** What beans are written through. */
  public Beans beans() {
    beans = beans == null ? new Beans(this) : beans;
    return beans;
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

  /** Forgets the tag, since an id is written in place of the object. */
  public Output untagged() {
    tagProperty = null;
    return this;
  }

  /** Starts a property. */
  public Output name(String name) {
    key().writeString(name);
    return this;
  }

  /** Makes the next value the name of a property. */
  public Output key() {
    inKey = true;
    return this;
  }

  /** Writes null, or a value by its class. Databind is loaded only for one with no wire form. */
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

  /** Writes a map's entry by its classes. A key that names a secret has its value withheld. */
  public void entry(@Nullable Object key, @Nullable Object value) {
    key().write(key);
    int valueAt = json.length();
    write(value);
    if ((key instanceof CharSequence || key instanceof Enum) && valueAt < json.length()) {
      SecretKeys.check(this, key.toString(), valueAt);
    }
  }

  /** Writes a constant. */
  public <T> void write(Choices<T> choices, @Nullable T constant) {
    write(constant == null ? null : choices.wireValue(constant));
  }

  /** Refuses a value that is none of its union's variants. Null is written. */
  public void writeUnlisted(@Nullable Object value) {
    if (value != null) {
      String type = value.getClass().getSimpleName();
      throw new Unwritable("it holds a " + type + ", which its schema does not list.");
    }
    write(null);
  }

  /**
   * The files that the JSON refers to. One that was written and then withheld is not among them.
   */
  public <T extends Attached> List<T> files(Class<T> type) {
    return attached == null
        ? List.of()
        : References.in(toString(), attached).stream().map(type::cast).toList();
  }

  /** Notes a file, and gives what is to be written for it. */
  String attach(Attached file) {
    attached = attached == null ? new HashSet<>() : attached;
    attached.add(file);
    return file.toString();
  }

  @Override
  public String toString() {
    return json.toString();
  }

  /**
   * Gives back the text of a result.
   *
   * @throws Unwritable if it is too large
   */
  public static String withinLimit(String text) {
    if (Utf8.isOverLimit(text)) {
      requireLength(Long.MAX_VALUE);
    }
    return text;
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

  Secrecy secrecy() {
    return secrecy;
  }

  Databind databind() {
    databind = databind == null ? new Databind(this) : databind;
    return databind;
  }

  @Nullable String tagProperty() {
    return tagProperty;
  }

  /** The path of the value that is due. */
  String path() {
    return JsonPaths.endOf(json, needsComma);
  }

  Mark mark() {
    return new Mark(json.length(), depth, needsComma);
  }

  String since(Mark mark) {
    return json.substring(mark.length());
  }

  char charAt(int index) {
    return json.charAt(index);
  }

  void rewind(Mark mark) {
    json.setLength(mark.length());
    depth = mark.depth();
    needsComma = mark.needsComma();
    inKey = false;
    tagProperty = null;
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
    if (beans != null && beans.dropsUnloaded(value)) {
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
