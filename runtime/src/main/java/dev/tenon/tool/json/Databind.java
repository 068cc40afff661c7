package dev.tenon.tool.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.ObjectIdGenerators.IntSequenceGenerator;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.introspect.ObjectIdInfo;
import com.fasterxml.jackson.databind.ser.AnyGetterWriter;
import com.fasterxml.jackson.databind.ser.DefaultSerializerProvider;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import dev.tenon.internal.JacksonVersion;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes what the processor could not see: an {@code Object}, or what a subclass adds. */
final class Databind {
  private static final ObjectMapper MAPPER = newMapper();

  /** Serializers are shared, and one of the application's may start a writer of its own. */
  private static final ThreadLocal<Output> CURRENT = new ThreadLocal<>();

  private final Output out;
  private final OutputGenerator generator;

  /** One for the whole result, since it numbers objects and knows which have been written. */
  private final DefaultSerializerProvider provider;

  private @Nullable Object carrier;

  interface Work<T> {
    T run() throws Throwable;
  }

  Databind(Output out) {
    this.out = out;
    this.generator = new OutputGenerator(out, MAPPER);
    this.provider =
        ((DefaultSerializerProvider) MAPPER.getSerializerProvider())
            .createInstance(
                MAPPER.getSerializationConfig().withView(out.view()),
                MAPPER.getSerializerFactory());
  }

  static Output current() {
    return requireNonNull(CURRENT.get());
  }

  static BeanDescription describe(Class<?> type) {
    JacksonVersion.require();
    return MAPPER.getSerializationConfig().introspect(MAPPER.constructType(type));
  }

  void write(Object value) {
    if (out.isInKey()) {
      Output key = new Output(out.secrecy()).view(out.view());
      key.databind().write(value);
      String json = key.toString();
      out.write(Parser.tryParse(json, 0) instanceof String text ? text : json);
    } else {
      run(() -> provider.serializeValue(generator, value));
    }
  }

  /** Writes a value that its schema says is an object. */
  void writeAsObject(Object value) {
    Output.Mark start = out.mark();
    write(value);
    if (out.charAt(start.length() + (start.needsComma() ? 1 : 0)) != '{') {
      out.rewind(start);
      String type = Proxies.realClass(value.getClass()).getSimpleName();
      throw new Output.Unwritable(
          "it holds a " + type + ", whose serializer writes no object, as its schema needs.");
    }
  }

  /** Writes what a subclass adds or changes, into the object that generated code has opened. */
  void writeAdded(OpenBean bean, Predicate<String> isWanted) {
    generator.joinObject(bean.value);
    run(
        () -> {
          Iterator<PropertyWriter> all = provider.findValueSerializer(bean.real).properties();
          while (all.hasNext()) {
            PropertyWriter property = all.next();
            if (isAdded(property, bean) && isWanted.test(property.getName())) {
              int before = out.mark().length();
              property.serializeAsField(bean.value, generator, provider);
              if (out.mark().length() > before) {
                Additions.note(bean, property.getName());
              }
            }
          }
        });
    generator.checkLastProperty();
  }

  /**
   * Runs another mapper that has {@link Guards}, under this result's rules.
   *
   * @param record holds a property that the processor has already held to them
   */
  String carrying(Object record, Work<String> work) throws Throwable {
    carrier = record;
    return guarded(work);
  }

  @SuppressWarnings("ReferenceEquality") // A record's equals would compare what it carries.
  boolean isCarrier(Object bean) {
    return bean == carrier;
  }

  private <T> T guarded(Work<T> work) throws Throwable {
    Output outer = CURRENT.get();
    CURRENT.set(out);
    try {
      return work.run();
    } finally {
      CURRENT.set(outer);
    }
  }

  /** Writes what an application's serializer wrote elsewhere, but for secrets among its names. */
  void copy(Object parsed) {
    if (parsed instanceof Members members) {
      generator.writeStartObject();
      for (int i = 0; i < members.size(); i++) {
        generator.writeFieldName(members.name(i));
        copy(members.value(i));
      }
      generator.writeEndObject();
    } else if (parsed instanceof List<?> items) {
      generator.writeStartArray();
      items.forEach(this::copy);
      generator.writeEndArray();
    } else {
      Codec.copy(out, parsed);
    }
  }

  private boolean isAdded(PropertyWriter property, OpenBean bean) {
    if (property instanceof AnyGetterWriter) {
      return !Subclass.of(bean).inherits(bean.value, GuardedProperty.ANY_GETTER);
    }
    return !bean.hasUsed(property.getName())
        && !(property instanceof GuardedProperty own
            && (!own.isIn(out.view()) || Subclass.of(bean).inherits(bean.value, own.javaName)));
  }

  private void run(Beans.Part part) {
    try {
      guarded(
          () -> {
            part.write();
            return out;
          });
    } catch (Error e) {
      throw e;
    } catch (Throwable thrown) {
      throw unwrapped(thrown);
    }
  }

  private static RuntimeException unwrapped(Throwable thrown) {
    Throwable root = thrown;
    for (int i = 0; i < Output.DEEPEST && root.getCause() != null; i++) {
      root = root.getCause();
    }
    if (root instanceof StackOverflowError) {
      return Output.tooDeep();
    }
    return root instanceof RuntimeException unchecked
        ? unchecked
        : new IllegalArgumentException(root);
  }

  private static ObjectMapper newMapper() {
    return Guards.builder()
        .addModule(OwnForms.module())
        .addModule(new AdaptedModule())
        .annotationIntrospector(AnnotationIntrospector.pair(new AsGenerated(), new KotlinBeans()))
        .disable(MapperFeature.DEFAULT_VIEW_INCLUSION)
        .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
        .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
        .build();
  }

  /** Knows Jackson 3's annotations, shares a result's ids, and leaves tags to others. */
  private static final class AsGenerated extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Object findSerializer(Annotated annotated) {
      Object own = super.findSerializer(annotated);
      return own == null ? Jackson3.serializer(annotated) : own;
    }

    @Override
    public @Nullable Object findNamingStrategy(AnnotatedClass type) {
      Object own = super.findNamingStrategy(type);
      return own == null ? Jackson3.naming(type) : own;
    }

    @Override
    public @Nullable ObjectIdInfo findObjectIdInfo(Annotated annotated) {
      ObjectIdInfo info = super.findObjectIdInfo(annotated);
      return info == null || info.getGeneratorType() != IntSequenceGenerator.class
          ? info
          : new ObjectIdInfo(
              info.getPropertyName(),
              info.getScope(),
              SharedSequence.class,
              info.getResolverType());
    }

    @Override
    public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(
        MapperConfig<?> config, Annotated annotated) {
      return VariantTags.takesOver(annotated)
          ? null
          : super.findPolymorphicTypeInfo(config, annotated);
    }
  }
}
