package dev.tenon.tool.json;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The form that one of Jackson's annotations gives a value, in place of that of its type.
 *
 * @param <T> the value's type
 */
public abstract class Codec<T> {
  Codec() {}

  /** A time in a pattern. The zone and the locale may be empty. */
  public static <T> Codec<T> time(Class<T> type, String pattern, String zone, String locale) {
    return TimeFormat.of(type, pattern, zone, locale);
  }

  /** What {@code toString} gives, as a string. */
  public static <T> Codec<T> text() {
    return TextCodec.of(false);
  }

  /** A string that holds JSON, and stands as that JSON. */
  public static <T> Codec<T> raw() {
    return TextCodec.of(true);
  }

  /** What this major version of Jackson makes of the one component of a record. */
  public static <T> Codec<T> mapped(Class<? extends Record> carrier, int jackson) {
    return MappedCodec.of(carrier, jackson, false);
  }

  /** As {@link #mapped}, for the key of the map that the record holds. */
  public static <T> Codec<T> mappedKey(Class<? extends Record> carrier, int jackson) {
    return MappedCodec.of(carrier, jackson, true);
  }

  /** Writes a value, or null. */
  public abstract void write(Output out, @Nullable T value) throws Throwable;

  /**
   * Reads a value, or notes a fault and gives null.
   *
   * @param checks is given what was read in the usual form of its type, to hold it to constraints
   */
  public final @Nullable T read(Value in, boolean mayBeNull, @Nullable Consumer<Value> checks) {
    T value = decode(in);
    if (value != null && checks != null) {
      Value usual = new Value(in, in.faults);
      usual.raw = in.faults.parse(Output.of(value));
      checks.accept(usual);
    }
    return mayBeNull || !in.isSound() ? value : in.converted(value);
  }

  abstract @Nullable T decode(Value in);

  /** The JSON that stands here, or null if it has a fault or is not known yet. */
  static @Nullable String json(Value in) {
    Object plain = in.as(Object.class);
    return in.isSound() ? Output.of(plain) : null;
  }

  /** Writes what {@link Parser} read. */
  static void copy(Output out, @Nullable Object parsed) {
    if (parsed instanceof Members members) {
      out.beginObject(members);
      for (int i = 0; i < members.size(); i++) {
        copy(out.name(members.name(i)), members.value(i));
      }
      out.endObject();
    } else if (parsed instanceof List<?> items) {
      out.beginArray(items);
      items.forEach(item -> copy(out, item));
      out.endArray();
    } else if (parsed instanceof Numeral number) {
      out.literal(number.text());
    } else {
      out.write(parsed == Token.NULL ? null : parsed);
    }
  }

  /** Checks JSON that the application's code wrote. */
  static Object parse(String json, int depth) {
    try {
      Object parsed = Parser.parse(json, depth);
      if (parsed != Token.MISSING) {
        return parsed;
      }
    } catch (Parser.Malformed e) {
      // Its message would quote the text, which is not known to be fit for a model.
    }
    throw new Output.Unwritable("it holds a raw or custom value that is not one JSON value.");
  }
}
