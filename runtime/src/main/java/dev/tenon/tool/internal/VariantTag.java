package dev.tenon.tool.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.introspect.VirtualAnnotatedMember;
import com.fasterxml.jackson.databind.ser.VirtualBeanPropertyWriter;
import com.fasterxml.jackson.databind.util.SimpleBeanPropertyDefinition;
import java.util.stream.Stream;

/**
 * Has databind write the tag of a sealed type's variant as a property. Its own tags follow declared
 * types, and so are lost wherever a variant is held as an {@code Object}.
 */
final class VariantTag extends VirtualBeanPropertyWriter {
  static final String NAME = "type";

  private static final long serialVersionUID = 1;

  private final String tag;

  private VariantTag(BeanPropertyDefinition property, AnnotatedClass owner, String tag) {
    super(property, owner.getAnnotations(), property.getPrimaryType());
    this.tag = tag;
  }

  static boolean isVariant(Class<?> type) {
    return Stream.concat(Stream.of(type, type.getSuperclass()), Stream.of(type.getInterfaces()))
        .anyMatch(one -> one != null && one.isSealed() && !one.getName().startsWith("java."));
  }

  static VariantTag of(MapperConfig<?> config, AnnotatedClass variant, String tag) {
    VirtualAnnotatedMember member =
        new VirtualAnnotatedMember(
            variant, variant.getRawType(), NAME, config.constructType(String.class));
    return new VariantTag(
        SimpleBeanPropertyDefinition.construct(config, member, PropertyName.construct(NAME)),
        variant,
        tag);
  }

  @Override
  protected Object value(Object bean, JsonGenerator json, SerializerProvider provider) {
    return tag;
  }

  @Override
  public VirtualBeanPropertyWriter withConfig(
      MapperConfig<?> config,
      AnnotatedClass owner,
      BeanPropertyDefinition property,
      JavaType type) {
    return this;
  }
}
