package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.Serializers;
import com.fasterxml.jackson.databind.ser.std.CalendarSerializer;
import com.fasterxml.jackson.databind.ser.std.DateSerializer;
import com.fasterxml.jackson.databind.type.ReferenceType;
import java.io.IOException;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has databind write the types of {@link Adapted} as generated code does. */
final class AdaptedModule extends SimpleModule {
  private static final long serialVersionUID = 1;

  @Override
  public void setupModule(SetupContext context) {
    context.addSerializers(new Finder(/* forKeys= */ false));
    context.addKeySerializers(new Finder(/* forKeys= */ true));
    context.addBeanSerializerModifier(new LeaveOutUndefined());
  }

  private static final class Finder extends Serializers.Base {
    private final boolean forKeys;

    Finder(boolean forKeys) {
      this.forKeys = forKeys;
    }

    @Override
    public @Nullable JsonSerializer<?> findSerializer(
        SerializationConfig config, JavaType type, BeanDescription bean) {
      return Adapted.covers(type.getRawClass()) && bean.findJsonValueAccessor() == null
          ? new AsWire(type.getRawClass(), forKeys)
          : null;
    }

    @Override
    public @Nullable JsonSerializer<?> findReferenceSerializer(
        SerializationConfig config,
        ReferenceType type,
        BeanDescription bean,
        TypeSerializer tags,
        JsonSerializer<Object> content) {
      return findSerializer(config, type, bean);
    }
  }

  private static final class AsWire extends JsonSerializer<Object> implements ContextualSerializer {
    private final Class<?> type;
    private final boolean isKey;

    AsWire(Class<?> type, boolean isKey) {
      this.type = type;
      this.isKey = isKey;
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      Object adapted = Adapted.wire(type, value);
      Object wire = adapted instanceof Moment moment ? moment.time() : adapted;
      if (isKey) {
        provider.findKeySerializer(wire.getClass(), null).serialize(wire, json, provider);
      } else {
        provider.defaultSerializeValue(wire, json);
      }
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
      if (isKey
          || property == null
          || property
              .findPropertyFormat(provider.getConfig(), type)
              .equals(JsonFormat.Value.empty())) {
        return this;
      } else if (Date.class.isAssignableFrom(type)) {
        return DateSerializer.instance.createContextual(provider, property);
      }
      return Calendar.class.isAssignableFrom(type)
          ? CalendarSerializer.instance.createContextual(provider, property)
          : this;
    }
  }

  private static final class LeaveOutUndefined extends BeanSerializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public List<BeanPropertyWriter> changeProperties(
        SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> properties) {
      properties.replaceAll(
          one ->
              one.getType().getRawClass().getName().equals(Adapted.JSON_NULLABLE)
                  ? new IfDefined(one)
                  : one);
      return properties;
    }
  }

  private static final class IfDefined extends BeanPropertyWriter {
    private static final long serialVersionUID = 1;

    IfDefined(BeanPropertyWriter property) {
      super(property);
    }

    @Override
    public void serializeAsField(Object bean, JsonGenerator json, SerializerProvider provider)
        throws Exception {
      if (!Output.isAbsent(get(bean))) {
        super.serializeAsField(bean, json, provider);
      }
    }
  }
}
