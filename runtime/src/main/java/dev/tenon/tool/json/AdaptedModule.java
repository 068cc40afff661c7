package dev.tenon.tool.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.Serializers;
import com.fasterxml.jackson.databind.type.ReferenceType;
import com.fasterxml.jackson.databind.type.TypeBindings;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.type.TypeModifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Has databind write the types of {@link Adapted} as generated code does. */
final class AdaptedModule extends SimpleModule {
  private static final long serialVersionUID = 1;

  @Override
  public void setupModule(SetupContext context) {
    context.addSerializers(new Finder(/* forKeys= */ false));
    context.addKeySerializers(new Finder(/* forKeys= */ true));
    context.addTypeModifier(new OptionalsAsReferences());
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
      Class<?> raw = type.getRawClass();
      return (Adapted.covers(raw) && bean.findJsonValueAccessor() == null)
              || (raw == Optional.class && !forKeys)
          ? new AdaptedSerializer(raw, forKeys, null)
          : null;
    }
  }

  /** Only a type that databind knows as a reference can be absent. */
  private static final class OptionalsAsReferences extends TypeModifier {
    @Override
    public JavaType modifyType(JavaType type, Type unused, TypeBindings bindings, TypeFactory all) {
      boolean isOptional =
          type.hasRawClass(Optional.class)
              || type.getRawClass().getName().equals(Adapted.GUAVA_OPTIONAL);
      return isOptional && !type.isReferenceType()
          ? ReferenceType.upgradeFrom(type, type.containedTypeOrUnknown(0))
          : type;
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
