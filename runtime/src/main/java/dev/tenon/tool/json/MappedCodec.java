package dev.tenon.tool.json;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs an application's serializer or deserializer through databind. The value travels in a
 * generated record, whose one component has the name and the annotations of the real property.
 */
final class MappedCodec<T> extends Codec<T> {
  private final Class<?> carrier;
  private final RecordComponent component;
  private final Constructor<?> constructor;
  private final Method accessor;
  private final int jackson;
  private final boolean isKey;

  private MappedCodec(Class<?> carrier, int jackson, boolean isKey) {
    this.carrier = carrier;
    this.component = carrier.getRecordComponents()[0];
    this.constructor = carrier.getConstructors()[0];
    this.accessor = component.getAccessor();
    this.jackson = jackson;
    this.isKey = isKey;
  }

  static <T> Codec<T> of(Class<?> carrier, int jackson, boolean isKey) {
    return new MappedCodec<>(carrier, jackson, isKey);
  }

  @Override
  public void write(Output out, @Nullable T value) throws Throwable {
    Object held = isKey ? Collections.singletonMap(value, true) : value;
    Object record = constructor.newInstance(held);
    String json =
        out.databind()
            .carrying(record, () -> Mappers.of(jackson, carrier).write(record, out.view()));
    Object written = only(parse(json, out.depth())).value(0);
    out.databind().copy(isKey ? only(written).name(0) : written);
  }

  @Override
  @SuppressWarnings("unchecked") // The component is of that type.
  @Nullable T decode(Value in) {
    String json = json(in);
    if (json == null) {
      return null;
    }
    String held = isKey ? "{" + json + ":true}" : json;
    try {
      Object record =
          Mappers.of(jackson, carrier)
              .read("{\"" + component.getName() + "\":" + held + "}", carrier);
      Object value = accessor.invoke(record);
      return (T) (isKey && value instanceof Map<?, ?> map ? map.keySet().iterator().next() : value);
    } catch (Throwable thrown) {
      in.reject(thrown);
      return null;
    }
  }

  private Members only(Object written) {
    if (written instanceof Members members && members.size() == 1) {
      return members;
    }
    throw new Output.Unwritable(
        "the serializer of " + component.getName() + " wrote more than that one value.");
  }
}
