package dev.tenon.tool.internal;

import dev.tenon.internal.Names;
import dev.tenon.tool.spi.Choices;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Constants by their wire values, and the other way round. */
public final class ChoiceTable<T> implements Choices<T> {
  private final Map<T, Object> wireValues = new LinkedHashMap<>();
  private final List<String> names = new ArrayList<>();
  private final Map<String, T> exact = new HashMap<>();
  private final Map<BigDecimal, T> numeric = new HashMap<>();

  /** Holds null for a spelling that could mean two constants. */
  private final Map<String, @Nullable T> folded = new HashMap<>();

  @Override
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

  @Override
  public void alias(T constant, String name) {
    exact.putIfAbsent(name, constant);
    String key = Names.fold(name);
    boolean taken = folded.containsKey(key) && !constant.equals(folded.get(key));
    folded.put(key, taken ? null : constant);
  }

  @Override
  public void requireDefault(String name) {
    if (!exact.containsKey(name)) {
      throw new IllegalStateException(
          "The default \"" + name + "\" is not one of " + Names.list(names));
    }
  }

  @Override
  public String json() {
    String array = JsonOutput.of(wireValues.values());
    return array.substring(1, array.length() - 1);
  }

  @Override
  public String jsonKeys() {
    String array = JsonOutput.of(names);
    return array.substring(1, array.length() - 1);
  }

  Object wireValue(T constant) {
    Object value = wireValues.get(constant);
    if (value == null) {
      throw new JsonOutput.Unwritable("it holds " + constant + ", which its schema does not list.");
    }
    return value;
  }

  @Nullable T read(Node value) {
    T found = find(value);
    if (found == null) {
      refuse(value, names);
    }
    return found;
  }

  @Nullable T find(Node value) {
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

  static void refuse(Node value, Collection<String> names) {
    String nearest =
        value.raw instanceof String text ? Names.nearest(text, names).orElse(null) : null;
    value.mismatch(
        "one of " + Names.list(names) + (nearest == null ? "" : " (nearest: " + nearest + ")"));
  }
}
