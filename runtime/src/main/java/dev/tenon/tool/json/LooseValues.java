package dev.tenon.tool.json;

import dev.tenon.internal.Foreign;
import dev.tenon.internal.JacksonVersion;
import dev.tenon.internal.PerClass;
import java.lang.reflect.AnnotatedElement;
import java.math.BigDecimal;
import java.time.Year;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Writes a value by the class it turns out to have. */
final class LooseValues {
  private LooseValues() {}

  static void write(Output out, Object value) {
    if (value.getClass().getClassLoader() != null && OwnWay.isAskedFor(value)) {
      JacksonVersion.require();
      out.databind().write(value);
    } else if (!writeScalar(out, value) && !writeContainer(out, value)) {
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
    } else if (value instanceof Output.Attached file) {
      out.write(out.attach(file));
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

  /** An application's own kind of container, text or number may have Jackson's annotations. */
  private static final class OwnWay {
    private static final PerClass<Boolean> IS_ANNOTATED =
        new PerClass<>(
            type ->
                Foreign.lineage(type).stream()
                    .filter(layer -> layer.getClassLoader() != null)
                    .<AnnotatedElement>flatMap(
                        layer ->
                            Stream.concat(
                                Stream.of(layer),
                                Stream.concat(
                                    Stream.of(layer.getDeclaredFields()),
                                    Stream.of(layer.getDeclaredMethods()))))
                    .flatMap(element -> Stream.of(element.getDeclaredAnnotations()))
                    .anyMatch(
                        mark ->
                            mark.annotationType()
                                .getSimpleName()
                                .matches(
                                    "Json(Value|Serialize|IgnoreProperties|IncludeProperties)")));

    static boolean isAskedFor(Object value) {
      return (value instanceof Map
              || value instanceof Collection
              || value instanceof CharSequence
              || value instanceof Number)
          && IS_ANNOTATED.get(value.getClass());
    }
  }
}
