package dev.tenon.tool.internal;

import dev.tenon.internal.JacksonVersion;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Year;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Writes a value by the class it turns out to have. */
public final class LooseValues {
  private LooseValues() {}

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

  static void write(JsonOutput out, Object value) {
    if (!writeScalar(out, value) && !writeContainer(out, value)) {
      JacksonVersion.require();
      if (!Trees.write(out, value)) {
        Databind.write(out, value);
      }
    }
  }

  private static boolean writeScalar(JsonOutput out, Object value) {
    if (value instanceof Number number) {
      writeNumber(out, number);
    } else if (value instanceof Boolean truth) {
      out.literal(truth.toString());
    } else if (value instanceof Year year) {
      out.writeInteger(year.getValue());
    } else {
      String text = Forms.text(value);
      if (text == null) {
        return false;
      }
      out.write(text);
    }
    return true;
  }

  private static void writeNumber(JsonOutput out, Number number) {
    if (number instanceof Integer
        || number instanceof Long
        || number instanceof Short
        || number instanceof Byte) {
      out.writeInteger(number.longValue());
    } else if (number instanceof Float) {
      out.literal(Float.toString((float) finite(number)));
    } else if (number instanceof BigDecimal decimal) {
      boolean plain = Math.abs((long) decimal.scale()) <= Numbers.MOST_DIGITS;
      out.literal(plain ? decimal.toPlainString() : decimal.toString());
    } else if (number instanceof Double || !Numbers.isNumeric(number.toString())) {
      out.literal(Double.toString(finite(number)));
    } else {
      out.literal(number.toString());
    }
  }

  private static double finite(Number number) {
    double value = number.doubleValue();
    if (!Double.isFinite(value)) {
      throw new JsonOutput.Unwritable("it holds " + value + ", which is not a JSON number.");
    }
    return value;
  }

  private static boolean writeContainer(JsonOutput out, Object value) {
    if (value instanceof Map<?, ?> map) {
      out.beginObject(map);
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.key().write(entry.getKey());
        out.write(entry.getValue());
      }
      out.endObject();
    } else if (value instanceof Collection<?> items) {
      out.beginArray(items);
      for (Object item : items) {
        out.write(item);
      }
      out.endArray();
    } else if (isAbsent(value)) {
      out.write(null);
    } else if (value instanceof Optional<?> optional) {
      out.write(optional.orElseThrow());
    } else if (value instanceof OptionalInt optional) {
      out.write(optional.orElseThrow());
    } else if (value instanceof OptionalLong optional) {
      out.write(optional.orElseThrow());
    } else if (value instanceof OptionalDouble optional) {
      out.write(optional.orElseThrow());
    } else {
      return false;
    }
    return true;
  }
}
