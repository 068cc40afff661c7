package dev.tenon.tool.spi;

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
    if (!writeScalar(out, value) && !writeContainer(out, value) && !Trees.write(out, value)) {
      Databind.write(out, value);
    }
  }

  static boolean writeScalar(Output out, Object value) {
    if (value instanceof String text) {
      out.write(text);
    } else if (value instanceof Number number) {
      writeNumber(out, number);
    } else if (value instanceof Boolean truth) {
      out.write(truth.booleanValue());
    } else if (value instanceof Year year) {
      out.write(year.getValue());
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
      out.write(number.longValue());
    } else if (number instanceof Float) {
      out.write(number.floatValue());
    } else if (number instanceof BigDecimal decimal) {
      boolean plain = Math.abs((long) decimal.scale()) <= Numbers.MOST_DIGITS;
      out.literal(plain ? decimal.toPlainString() : decimal.toString());
    } else if (number instanceof Double || !Numbers.isNumeric(number.toString())) {
      out.write(number.doubleValue());
    } else {
      out.literal(number.toString());
    }
  }

  private static boolean writeContainer(Output out, Object value) {
    if (value instanceof Map<?, ?> map) {
      out.beginObject(map);
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.key().write(entry.getKey()).write(entry.getValue());
      }
      out.endObject();
    } else if (value instanceof Collection<?> items) {
      out.beginArray(items);
      for (Object item : items) {
        out.write(item);
      }
      out.endArray();
    } else if (Output.isAbsent(value)) {
      out.writeNull();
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
