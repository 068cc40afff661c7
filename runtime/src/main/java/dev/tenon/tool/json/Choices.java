package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The constants of an enum, and what stands for each in JSON. It is filled once, before any use.
 *
 * @param <T> the enum
 */
public final class Choices<T> {
  private final Map<T, Object> wireValues = new LinkedHashMap<>();
  private final List<String> names = new ArrayList<>();
  private final Map<String, T> exact = new HashMap<>();
  private final Map<BigDecimal, T> numeric = new HashMap<>();

  /** Holds null for a spelling that could mean two constants. */
  private final Map<String, @Nullable T> folded = new HashMap<>();

  private @Nullable Creator<T> creator;
  private @Nullable T fallback;

  /** An enum's {@code @JsonCreator}. */
  @FunctionalInterface
  public interface Creator<T> {
    /** Reads the creator's argument, and calls it. */
    @Nullable T create(Value value) throws Throwable;
  }

  /** An enum's private {@code @JsonValue}. */
  @FunctionalInterface
  public interface Getter<T> {
    /** The constant's wire value. */
    @Nullable Object get(T constant) throws Throwable;
  }

  /** Starts with no constants. */
  public Choices() {}

  /**
   * Adds a constant.
   *
   * @param wireValue a string, number or boolean
   * @throws IllegalStateException if it is null or stands for another constant too
   */
  public void add(T constant, @Nullable Object wireValue) {
    String name = String.valueOf(wireValue);
    if (wireValue == null || exact.containsKey(name)) {
      throw new IllegalStateException(
          constant.getClass().getName()
              + "."
              + constant
              + " has no JSON value of its own: "
              + name);
    }
    wireValues.put(constant, wireValue);
    names.add(name);
    alias(constant, name);
    if (wireValue instanceof Number) {
      numeric.put(new BigDecimal(name).stripTrailingZeros(), constant);
    }
  }

  /** Adds a constant whose wire value only reflection reaches. */
  public void addBy(T constant, Getter<T> getter) {
    try {
      add(constant, getter.get(constant));
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable thrown) {
      throw new IllegalStateException(thrown);
    }
  }

  /** Takes another name for a constant. */
  public void alias(T constant, String name) {
    exact.putIfAbsent(name, constant);
    String key = Names.fold(name);
    boolean taken = folded.containsKey(key) && !constant.equals(folded.get(key));
    folded.put(key, taken ? null : constant);
  }

  /** Has a value that is not exactly a constant's offered to this creator. */
  public void creator(Creator<T> creator) {
    this.creator = creator;
  }

  /** Has this constant stand for a value that is not known. */
  public void fallback(T constant) {
    this.fallback = constant;
  }

  /**
   * Checks a default that the compiler could not, since it cannot run a {@code @JsonValue}.
   *
   * @throws IllegalStateException if no constant has that wire value
   */
  public void requireDefault(String name) {
    if (!exact.containsKey(name)) {
      throw new IllegalStateException(
          "The default \"" + name + "\" is not one of " + Names.list(names));
    }
  }

  /** The wire values with commas between them, to stand in a schema. */
  public String json() {
    String array = Output.of(wireValues.values());
    return array.substring(1, array.length() - 1);
  }

  /** The wire values as strings, which is how they stand as the keys of a map. */
  public String jsonKeys() {
    String array = Output.of(names);
    return array.substring(1, array.length() - 1);
  }

  Object wireValue(T constant) {
    Object value = wireValues.get(constant);
    if (value == null) {
      throw new Output.Unwritable("it holds " + constant + ", which its schema does not list.");
    }
    return value;
  }

  @Nullable T read(Value value) {
    T found = creator == null ? null : create(value, creator);
    found = found == null ? find(value) : found;
    found = found == null && value.raw instanceof Members ? writtenAs(value) : found;
    found = found == null && value.text() != null ? fallback : found;
    if (found == null) {
      refuse(value, names);
    }
    return found;
  }

  /** The constant that a result has as this object, by the {@code @JsonFormat} of its enum. */
  private @Nullable T writtenAs(Value object) {
    for (T constant : wireValues.keySet()) {
      if (constant instanceof Enum<?> one
          && one.getDeclaringClass().isAnnotationPresent(JsonFormat.class)) {
        String given = Codec.json(new Value(object, object.faults.scratch()));
        if (given != null && Json.parse(given).equals(Json.parse(Output.of(constant)))) {
          return constant;
        }
      }
    }
    return null;
  }

  private @Nullable T create(Value value, Creator<T> creator) {
    if (value.raw instanceof Token || exact.containsKey(value.text())) {
      return null;
    }
    Value attempt = new Value(value, value.faults.scratch());
    try {
      T made = creator.create(attempt);
      return attempt.isSound() ? made : null;
    } catch (Throwable refused) {
      Disclosure.admit(refused); // The list of constants tells a model more than its message.
      return null;
    }
  }

  @Nullable T find(Value value) {
    String text = value.text();
    if (text == null) {
      return null;
    }
    T found = exact.get(text);
    if (found != null || text.isEmpty()) {
      return found;
    }
    // A number is never folded: -1 is not 1.
    if (Numbers.isNumeric(value.raw)) {
      BigDecimal number = Numbers.peek(value.raw);
      return number == null ? null : numeric.get(number.stripTrailingZeros());
    }
    return folded.get(Names.fold(text));
  }

  static void refuse(Value value, Collection<String> names) {
    String nearest =
        value.raw instanceof String text ? Names.nearest(text, names).orElse(null) : null;
    value.mismatch(
        "one of " + Names.list(names) + (nearest == null ? "" : " (nearest: " + nearest + ")"));
  }
}
