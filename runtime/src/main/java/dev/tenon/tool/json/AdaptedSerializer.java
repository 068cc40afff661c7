package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.impl.TypeWrappedSerializer;
import com.fasterxml.jackson.databind.ser.std.CalendarSerializer;
import com.fasterxml.jackson.databind.ser.std.DateSerializer;
import java.io.IOException;
import java.util.Calendar;
import java.util.Date;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes what stands for a value of one of {@link Adapted}'s types, or for an optional. */
final class AdaptedSerializer extends JsonSerializer<Object> implements ContextualSerializer {
  private final Class<?> type;
  private final boolean isKey;

  /** Its annotations apply to what stands for the value. */
  private final @Nullable BeanProperty property;

  AdaptedSerializer(Class<?> type, boolean isKey, @Nullable BeanProperty property) {
    this.type = type;
    this.isKey = isKey;
    this.property = property;
  }

  @Override
  public void serialize(Object value, JsonGenerator json, SerializerProvider provider)
      throws IOException {
    Object adapted = value instanceof Optional ? value : Adapted.wire(type, value);
    Object wire = adapted instanceof Moment moment ? moment.time() : adapted;
    if (isKey) {
      provider.findKeySerializer(wire.getClass(), null).serialize(wire, json, provider);
    } else if (Adapted.hasTwoLevels(value)) {
      json.writeStartObject(value);
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) wire).entrySet()) {
        ofKey(entry.getKey(), provider).serialize(entry.getKey(), json, provider);
        Object values = entry.getValue();
        provider.findValueSerializer(values.getClass(), property).serialize(values, json, provider);
      }
      json.writeEndObject();
    } else if (!(wire instanceof Optional<?> optional)) {
      provider.findValueSerializer(wire.getClass(), property).serialize(wire, json, provider);
    } else if (optional.isEmpty()) {
      provider.defaultSerializeNull(json);
    } else {
      ofContent(optional.get().getClass(), provider).serialize(optional.get(), json, provider);
    }
  }

  private JsonSerializer<Object> ofKey(@Nullable Object key, SerializerProvider provider)
      throws JsonMappingException {
    AnnotatedMember member = property == null ? null : property.getMember();
    Object custom =
        member == null ? null : provider.getAnnotationIntrospector().findKeySerializer(member);
    if (key == null) {
      throw new Output.Unwritable("it holds a map with a null key.");
    }
    return custom == null
        ? provider.findKeySerializer(key.getClass(), property)
        : provider.serializerInstance(member, custom);
  }

  /** The property's {@code contentUsing} may be there to mask the value. */
  private JsonSerializer<Object> ofContent(Class<?> content, SerializerProvider provider)
      throws JsonMappingException {
    AnnotatedMember member = property == null ? null : property.getMember();
    Object custom =
        member == null ? null : provider.getAnnotationIntrospector().findContentSerializer(member);
    if (custom != null) {
      return provider.serializerInstance(member, custom);
    }
    TypeSerializer tag = provider.findTypeSerializer(provider.constructType(content));
    JsonSerializer<Object> plain = provider.findValueSerializer(content, property);
    return tag == null ? plain : new TypeWrappedSerializer(tag, plain);
  }

  @Override
  public void serializeWithType(
      Object value, JsonGenerator json, SerializerProvider provider, TypeSerializer unused)
      throws IOException {
    serialize(value, json, provider);
  }

  @Override
  public boolean isEmpty(SerializerProvider provider, Object value) {
    return Output.isEmpty(value);
  }

  /** A date with a {@code @JsonFormat} is left to Jackson. */
  @Override
  public JsonSerializer<?> createContextual(
      SerializerProvider provider, @Nullable BeanProperty property) throws JsonMappingException {
    boolean hasFormat =
        !isKey
            && property != null
            && !property
                .findPropertyFormat(provider.getConfig(), type)
                .equals(JsonFormat.Value.empty());
    if (hasFormat && Date.class.isAssignableFrom(type)) {
      return DateSerializer.instance.createContextual(provider, property);
    }
    return hasFormat && Calendar.class.isAssignableFrom(type)
        ? CalendarSerializer.instance.createContextual(provider, property)
        : new AdaptedSerializer(type, isKey, property);
  }
}
