package dev.tenon.tool.json;

import dev.tenon.internal.JacksonVersion;
import java.math.BigDecimal;
import java.time.Year;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Writes a value by the class it turns out to have. */
final class LooseValues {
  private LooseValues() {}

  static void write(Output out, Object value) {
    if (!writeScalar(out, value) && !writeContainer(out, value)) {
      JacksonVersion.require();
      if (!Trees.write(out, value)) {
        out.databind().write(value);
      }
    }
  }

  private static boolean writeScalar(Output out, Object value) {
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

  private static void writeNumber(Output out, Number number) {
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
      throw new Output.Unwritable("it holds " + value + ", which is not a JSON number.");
    }
    return value;
  }

  private static boolean writeContainer(Output out, Object value) {
    if (value instanceof Map<?, ?> map) {
      if (out.beginObject(map)) {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          out.entry(entry.getKey(), entry.getValue());
        }
        out.endObject();
      }
    } else if (value instanceof Collection<?> items) {
      if (out.beginArray(items)) {
        for (Object item : items) {
          out.write(item);
        }
        out.endArray();
      }
    } else if (Output.isAbsent(value)) {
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
