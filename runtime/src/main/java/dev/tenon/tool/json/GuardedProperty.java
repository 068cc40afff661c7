package dev.tenon.tool.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.util.ClassUtil;
import com.fasterxml.jackson.databind.util.NameTransformer;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Date;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of databind's properties, left out where it is hidden, a secret or not loaded. */
final class GuardedProperty extends BeanPropertyWriter {
  /** Stands for the entries of a {@code @JsonAnyGetter} where a property's name is wanted. */
  static final String ANY_GETTER = "*";

  private static final long serialVersionUID = 1;

  final String javaName;
  private final BeanPropertyWriter inner;
  private final Class<?> owner;
  private final boolean isSecret;

  GuardedProperty(BeanPropertyWriter inner, Class<?> owner, String javaName) {
    super(inner);
    this.inner = inner;
    this.owner = owner;
    this.javaName = javaName;
    JavaType type = inner.getType();
    for (int i = 0; i < Output.DEEPEST && type.getContentType() != null; i++) {
      type = type.getContentType();
    }
    type = type.hasRawClass(Optional.class) ? type.containedTypeOrUnknown(0) : type;
    Class<?> held = type.getRawClass();
    Class<?> boxed = held.isPrimitive() ? ClassUtil.wrapperType(held) : held;
    boolean isNumber = Number.class.isAssignableFrom(boxed) && boxed != Byte.class;
    this.isSecret =
        Stream.of(
                    Boolean.class,
                    Enum.class,
                    TemporalAccessor.class,
                    TemporalAmount.class,
                    Date.class)
                .noneMatch(harmless -> harmless.isAssignableFrom(boxed))
            && Stream.of(owner, inner.getMember().getDeclaringClass())
                .map(Class::getSimpleName)
                .anyMatch(
                    home ->
                        SecretNames.isSecret(home, inner.getName(), isNumber)
                            || SecretNames.isSecret(home, javaName, isNumber));
  }

  boolean isIn(@Nullable Class<?> view) {
    return view == null
        || (getViews() != null
            && Stream.of(getViews()).anyMatch(one -> one.isAssignableFrom(view)));
  }

  boolean isWithheld(Secrecy secrecy) {
    return secrecy.hides(owner, getName(), javaName)
        || (isSecret && !secrecy.letsThrough(owner, getName(), javaName));
  }

  @Override
  public void serializeAsField(Object bean, JsonGenerator json, SerializerProvider provider)
      throws Exception {
    Output out = Databind.current();
    if (out.databind().isCarrier(bean)) {
      inner.serializeAsField(bean, json, provider);
    } else if (!withholdsFrom(out) && out.beans().startsProperty(javaName)) {
      try {
        out.beans().unlessOutOfSession(() -> inner.serializeAsField(bean, json, provider));
      } catch (Exception | Error thrown) {
        throw thrown;
      } catch (Throwable neither) {
        throw new IllegalStateException(neither);
      }
    }
  }

  @Override
  public void serializeAsElement(Object bean, JsonGenerator json, SerializerProvider provider)
      throws Exception {
    Output out = Databind.current();
    if (withholdsFrom(out)) {
      json.writeNull();
    } else if (requireNonNull(out.beans().innermost()).isLoaded(javaName)) {
      inner.serializeAsElement(bean, json, provider);
    } else {
      throw new Output.Unwritable("it holds a relation that is not loaded, in an array.");
    }
  }

  private boolean withholdsFrom(Output out) {
    boolean isWithheld = isWithheld(out.secrecy());
    out.beans().hasWithheld |= isWithheld;
    return isWithheld;
  }

  @Override
  public BeanPropertyWriter rename(NameTransformer transformer) {
    return new GuardedProperty(inner.rename(transformer), owner, javaName);
  }

  @Override
  public boolean isUnwrapping() {
    return inner.isUnwrapping();
  }

  @Override
  public void assignSerializer(JsonSerializer<Object> serializer) {
    super.assignSerializer(serializer);
    inner.assignSerializer(serializer);
  }

  @Override
  public void assignNullSerializer(JsonSerializer<Object> serializer) {
    super.assignNullSerializer(serializer);
    inner.assignNullSerializer(serializer);
  }

  @Override
  public void assignTypeSerializer(TypeSerializer serializer) {
    super.assignTypeSerializer(serializer);
    inner.assignTypeSerializer(serializer);
  }

  @Override
  public void setNonTrivialBaseType(JavaType type) {
    super.setNonTrivialBaseType(type);
    inner.setNonTrivialBaseType(type);
  }
}
