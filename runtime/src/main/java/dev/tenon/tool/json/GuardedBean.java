package dev.tenon.tool.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import com.fasterxml.jackson.databind.ser.ResolvableSerializer;
import com.fasterxml.jackson.databind.util.NameTransformer;
import java.io.IOException;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Databind's serializer of a bean, which cuts cycles as generated code does. */
final class GuardedBean extends JsonSerializer<Object>
    implements ContextualSerializer, ResolvableSerializer {
  private final JsonSerializer<Object> inner;
  private final Class<?> type;
  private final @Nullable GuardedProperty id;

  @SuppressWarnings("unchecked") // Databind gives it only values of its class.
  GuardedBean(JsonSerializer<?> inner, Class<?> type, @Nullable GuardedProperty id) {
    this.inner = (JsonSerializer<Object>) inner;
    this.type = type;
    this.id = id;
  }

  /** Whether the primary key of an entity that is not loaded may stand for it. */
  private boolean showsKey(Secrecy secrecy) {
    return id != null && !id.isWithheld(secrecy);
  }

  @Override
  public void serialize(Object value, JsonGenerator json, SerializerProvider provider)
      throws IOException {
    serializeWithType(value, json, provider, null);
  }

  @Override
  public void serializeWithType(
      Object value, JsonGenerator json, SerializerProvider provider, @Nullable TypeSerializer tag)
      throws IOException {
    Output out = Databind.current();
    Beans beans = out.beans();
    Object writtenId = inner.usesObjectId() ? beans.writtenId(value) : null;
    if (beans.isUnloadedRelation(value)) {
      writeInstead(showsKey(out.secrecy()) ? Proxies.keyOf(value) : null, json, provider);
    } else if (writtenId != null) {
      provider.defaultSerializeValue(writtenId, json);
    } else if (!inner.usesObjectId() && !type.isRecord() && beans.isCut(value, id != null)) {
      writeInstead(isUnwrappingSerializer() ? null : idOf(value, out.secrecy()), json, provider);
    } else {
      beans.enter(value, type, /* mayBeEntity= */ true);
      if (tag == null) {
        inner.serialize(value, json, provider);
      } else {
        inner.serializeWithType(value, json, provider, tag);
      }
      beans.leave();
    }
  }

  /** Writes the id that stands for an object, or leaves the object out. */
  private static void writeInstead(
      @Nullable Object id, JsonGenerator json, SerializerProvider provider) throws IOException {
    if (id != null) {
      provider.defaultSerializeValue(id, json);
    } else if (json instanceof OutputGenerator) {
      Databind.current().beans().leaveOut();
    } else {
      json.writeStartObject();
      json.writeEndObject();
    }
  }

  @Override
  public void resolve(SerializerProvider provider) throws JsonMappingException {
    if (inner instanceof ResolvableSerializer resolvable) {
      resolvable.resolve(provider);
    }
  }

  @Override
  public JsonSerializer<?> createContextual(SerializerProvider provider, BeanProperty property)
      throws JsonMappingException {
    return new GuardedBean(provider.handlePrimaryContextualization(inner, property), type, id);
  }

  @Override
  public JsonSerializer<Object> unwrappingSerializer(NameTransformer names) {
    return new GuardedBean(inner.unwrappingSerializer(names), type, id);
  }

  @Override
  public JsonSerializer<?> withIgnoredProperties(Set<String> names) {
    return new GuardedBean(inner.withIgnoredProperties(names), type, id);
  }

  @Override
  public boolean isUnwrappingSerializer() {
    return inner.isUnwrappingSerializer();
  }

  @Override
  public boolean usesObjectId() {
    return inner.usesObjectId();
  }

  @Override
  public Iterator<PropertyWriter> properties() {
    return inner.properties();
  }

  private @Nullable Object idOf(Object value, Secrecy secrecy) {
    return id == null || id.isWithheld(secrecy) ? null : id.getMember().getValue(value);
  }
}
