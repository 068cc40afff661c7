package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.introspect.VirtualAnnotatedMember;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.VirtualBeanPropertyWriter;
import com.fasterxml.jackson.databind.util.ClassUtil;
import com.fasterxml.jackson.databind.util.SimpleBeanPropertyDefinition;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Has databind write a variant's tag as a property, named as generated code names it. Its own tags
 * follow declared types, and so are lost wherever a variant is held as an {@code Object}.
 */
final class VariantTags extends BeanSerializerModifier {
  private static final long serialVersionUID = 1;

  /** Whether this class asks for a tag of the kind that is written here, and not by databind. */
  static boolean takesOver(Annotated annotated) {
    JsonTypeInfo info = annotated.getAnnotation(JsonTypeInfo.class);
    return annotated instanceof AnnotatedClass
        && info != null
        && (info.use() == JsonTypeInfo.Id.NAME || info.use() == JsonTypeInfo.Id.SIMPLE_NAME)
        && (info.include() == JsonTypeInfo.As.PROPERTY
            || info.include() == JsonTypeInfo.As.EXISTING_PROPERTY);
  }

  // The last step, which comes after properties have been filtered.
  @Override
  public List<BeanPropertyWriter> orderProperties(
      SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> properties) {
    AnnotatedClass type = bean.getClassInfo();
    JsonTypeInfo info = type.getAnnotation(JsonTypeInfo.class);
    Optional<String> listed = tagOf(type.getRawType());
    if (info == null ? listed.isEmpty() : !takesOver(type)) {
      return properties;
    }
    String name = info == null ? "type" : info.property().isEmpty() ? "@type" : info.property();
    if (properties.stream().noneMatch(own -> own.getName().equals(name))) {
      VirtualAnnotatedMember member =
          new VirtualAnnotatedMember(
              type, type.getRawType(), name, config.constructType(String.class));
      BeanPropertyDefinition property =
          SimpleBeanPropertyDefinition.construct(config, member, PropertyName.construct(name));
      properties.add(0, new Tag(property, type, listed.orElse(ownName(type.getRawType()))));
    }
    return properties;
  }

  /** The tag of the nearest class, from this one up, that a supertype permits or lists. */
  private static Optional<String> tagOf(Class<?> type) {
    Optional<JsonSubTypes.Type> entry =
        ClassUtil.findRawSuperTypes(type, Object.class, /* addClassItself= */ true).stream()
            .map(above -> above.getAnnotation(JsonSubTypes.class))
            .filter(Objects::nonNull)
            .flatMap(list -> Stream.of(list.value()))
            .filter(one -> one.value() == type)
            .findFirst();
    boolean permitted =
        Stream.concat(Stream.of(type, type.getSuperclass()), Stream.of(type.getInterfaces()))
            .anyMatch(one -> one != null && one.isSealed() && !one.getName().startsWith("java."));
    if (entry.isEmpty() && !permitted) {
      return Optional.<Class<?>>ofNullable(type.getSuperclass()).flatMap(VariantTags::tagOf);
    }
    return entry.stream()
        .flatMap(one -> Stream.concat(Stream.of(one.name()), Stream.of(one.names())))
        .filter(name -> !name.isEmpty())
        .findFirst()
        .or(() -> Optional.of(ownName(type)));
  }

  private static String ownName(Class<?> type) {
    JsonTypeName named = type.getAnnotation(JsonTypeName.class);
    if (named != null && !named.value().isEmpty()) {
      return named.value();
    }
    boolean isByName =
        ClassUtil.findRawSuperTypes(type, Object.class, /* addClassItself= */ true).stream()
            .map(above -> above.getAnnotation(JsonTypeInfo.class))
            .anyMatch(info -> info != null && info.use() == JsonTypeInfo.Id.NAME);
    return isByName
        ? type.getName().substring(type.getName().lastIndexOf('.') + 1)
        : type.getSimpleName();
  }

  private static final class Tag extends VirtualBeanPropertyWriter {
    private static final long serialVersionUID = 1;

    private final String tag;

    Tag(BeanPropertyDefinition property, AnnotatedClass owner, String tag) {
      super(property, owner.getAnnotations(), property.getPrimaryType());
      this.tag = tag;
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
}
