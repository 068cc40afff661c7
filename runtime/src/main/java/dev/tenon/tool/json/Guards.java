package dev.tenon.tool.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerFactory;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.Serializers;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import com.fasterxml.jackson.databind.ser.std.StdKeySerializers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a guard around each of databind's beans and properties, and has it see through proxies. */
final class Guards extends BeanSerializerModifier {
  private static final long serialVersionUID = 1;

  /**
   * A mapper whose guards come after what its modules change. It writes within {@link Databind}.
   */
  static JsonMapper.Builder builder() {
    return JsonMapper.builder()
        .serializerFactory(
            BeanSerializerFactory.instance
                .withSerializerModifier(new Guards())
                .withAdditionalSerializers(new ProxyFinder()))
        .addModule(OwnForms.files())
        .disable(SerializationFeature.FAIL_ON_SELF_REFERENCES);
  }

  @Override
  public List<BeanPropertyWriter> changeProperties(
      SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> properties) {
    List<BeanPropertyWriter> guarded = new ArrayList<>();
    for (BeanPropertyWriter property : properties) {
      String javaName =
          bean.findProperties().stream()
              .filter(one -> one.getName().equals(property.getName()))
              .map(BeanPropertyDefinition::getInternalName)
              .findFirst()
              .orElse(property.getName());
      guarded.add(new GuardedProperty(property, bean.getBeanClass(), javaName));
    }
    return guarded;
  }

  @Override
  public JsonSerializer<?> modifySerializer(
      SerializationConfig config, BeanDescription bean, JsonSerializer<?> serializer) {
    return serializer instanceof BeanSerializerBase
        ? new GuardedBean(serializer, bean.getBeanClass(), idOf(bean.getBeanClass(), serializer))
        : serializer;
  }

  @Override
  public JsonSerializer<?> modifyKeySerializer(
      SerializationConfig config, JavaType type, BeanDescription bean, JsonSerializer<?> key) {
    return key instanceof StdKeySerializers.Default usual ? new GuardedKey(usual) : key;
  }

  /** By the processor's rule: the property that is marked as the id, else one that is named so. */
  private static @Nullable GuardedProperty idOf(Class<?> type, JsonSerializer<?> serializer) {
    List<GuardedProperty> all = new ArrayList<>();
    serializer
        .properties()
        .forEachRemaining(
            one -> {
              if (one instanceof GuardedProperty property) {
                all.add(property);
              }
            });
    return Stream.<Predicate<GuardedProperty>>of(
            Guards::isMarkedAsId,
            one -> one.javaName.equals("id"),
            one -> one.javaName.equalsIgnoreCase(type.getSimpleName() + "Id"))
        .map(test -> all.stream().filter(test).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .filter(found -> found.size() == 1)
        .map(found -> found.get(0))
        .orElse(null);
  }

  @SuppressWarnings("deprecation") // Nothing else lists the merged annotations.
  private static boolean isMarkedAsId(GuardedProperty property) {
    List<String> names = new ArrayList<>();
    var marks = property.getMember().getAllAnnotations();
    if (marks != null) {
      marks.annotations().forEach(mark -> names.add(mark.annotationType().getSimpleName()));
    }
    return names.contains("Id");
  }

  /** A map's key is written by its {@code toString}, which often lists every field. */
  private static final class GuardedKey extends JsonSerializer<Object> {
    private final JsonSerializer<Object> usual;

    GuardedKey(JsonSerializer<Object> usual) {
      this.usual = usual;
    }

    @Override
    public void serialize(Object key, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      // It is written aside, only to learn whether anything in it is withheld.
      Output aside = new Output(Databind.current().secrecy());
      aside.write(key);
      if (aside.beans().hasWithheld) {
        String type = key.getClass().getSimpleName();
        throw new Output.Unwritable("it holds a map whose key, a " + type + ", has a secret.");
      }
      usual.serialize(key, json, provider);
    }
  }

  /** Finds the serializer of a proxy's class, before databind takes that for a bean. */
  private static final class ProxyFinder extends Serializers.Base {
    @Override
    public @Nullable JsonSerializer<?> findSerializer(
        SerializationConfig config, JavaType type, BeanDescription bean) {
      Class<?> raw = type.getRawClass();
      return Proxies.realClass(raw) == raw ? null : new ThroughProxy(null);
    }
  }

  private static final class ThroughProxy extends JsonSerializer<Object>
      implements ContextualSerializer {
    private final @Nullable BeanProperty property;

    ThroughProxy(@Nullable BeanProperty property) {
      this.property = property;
    }

    @Override
    public JsonSerializer<?> createContextual(SerializerProvider provider, BeanProperty holder) {
      return new ThroughProxy(holder);
    }

    @Override
    public void serialize(Object proxy, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      serializeWithType(proxy, json, provider, null);
    }

    @Override
    public void serializeWithType(
        Object proxy, JsonGenerator json, SerializerProvider provider, @Nullable TypeSerializer tag)
        throws IOException {
      boolean isUnloaded = Databind.current().beans().isUnloadedRelation(proxy);
      Object value = isUnloaded ? proxy : Proxies.entityBehind(proxy);
      JsonSerializer<Object> real =
          provider.findPrimaryPropertySerializer(Proxies.realClass(value.getClass()), property);
      if (tag == null) {
        real.serialize(value, json, provider);
      } else {
        real.serializeWithType(value, json, provider, tag);
      }
    }
  }
}
