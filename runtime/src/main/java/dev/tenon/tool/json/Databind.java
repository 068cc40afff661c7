package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** Writes an object that was declared only as {@code Object}, in the forms of generated code. */
final class Databind {
  /** The classes that databind would refuse, or write differently. */
  private static final List<Class<?>> OWN_FORMS =
      List.of(
          Instant.class,
          LocalDate.class,
          LocalTime.class,
          LocalDateTime.class,
          OffsetTime.class,
          OffsetDateTime.class,
          ZonedDateTime.class,
          Year.class,
          YearMonth.class,
          MonthDay.class,
          Duration.class,
          Period.class,
          ZoneId.class,
          Path.class,
          Locale.class,
          BigDecimal.class,
          Double.class,
          double.class,
          Float.class,
          float.class,
          Optional.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          Output.Written.class);

  private static final ObjectMapper MAPPER = newMapper();

  private Databind() {}

  static void write(Output out, Object value) {
    Bounded text = new Bounded();
    try {
      MAPPER.writeValue(text, value);
    } catch (IOException e) {
      throw unwrapped(e);
    }
    String json = text.json.toString();
    if (out.isInKey() && json.startsWith("\"")) {
      out.write(Parser.tryParse(json, 0));
    } else {
      out.literal(json);
    }
  }

  private static RuntimeException unwrapped(IOException thrown) {
    Throwable root = thrown;
    for (int i = 0; i < Output.DEEPEST && root.getCause() != null; i++) {
      root = root.getCause();
    }
    if (root instanceof StreamConstraintsException
        || root instanceof StackOverflowError
        || Texts.messageOf(root).startsWith("Direct self-reference")) {
      return Output.tooDeep();
    }
    return root instanceof RuntimeException unchecked
        ? unchecked
        : new IllegalArgumentException(root);
  }

  private static ObjectMapper newMapper() {
    SimpleModule forms = new SimpleModule();
    forms.setSerializerModifier(new VariantTags());
    for (Class<?> type : OWN_FORMS) {
      forms.addSerializer(type, new OwnForm());
      forms.addKeySerializer(type, new OwnKey());
    }
    for (Class<?> type : List.of(double[].class, float[].class, char[].class)) {
      forms.addSerializer(type, new EachItem());
    }
    for (Class<?> type :
        List.of(Throwable.class, Future.class, BaseStream.class, InputStream.class)) {
      forms.addSerializer(type, new NoForm());
    }
    StreamWriteConstraints depth =
        StreamWriteConstraints.builder().maxNestingDepth(Output.DEEPEST).build();
    return JsonMapper.builder(JsonFactory.builder().streamWriteConstraints(depth).build())
        .addModule(forms)
        .annotationIntrospector(new AsGenerated())
        .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
        .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
        .build();
  }

  private static class OwnForm extends JsonSerializer<Object> {
    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      if (value instanceof Optional<?> optional) {
        provider.defaultSerializeValue(optional.orElse(null), json);
      } else if (value instanceof Output.Written written) {
        json.writeRawValue(written.json());
      } else {
        json.writeRawValue(Output.of(value));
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
      return Output.isAbsent(value);
    }
  }

  private static final class OwnKey extends JsonSerializer<Object> {
    @Override
    public void serialize(Object key, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      String written = Output.of(key);
      json.writeFieldName(Parser.tryParse(written, 0) instanceof String text ? text : written);
    }
  }

  private static final class EachItem extends OwnForm {
    @Override
    public void serialize(Object array, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      json.writeStartArray();
      for (int i = 0; i < Array.getLength(array); i++) {
        super.serialize(Array.get(array, i), json, provider);
      }
      json.writeEndArray();
    }

    @Override
    public boolean isEmpty(SerializerProvider provider, Object array) {
      return Output.isEmpty(array);
    }
  }

  /** Databind would write these as beans: a stack trace, say, or whether a future is done. */
  private static final class NoForm extends JsonSerializer<Object> {
    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider provider) {
      throw new Output.Unwritable(
          "it holds a " + value.getClass().getName() + ", which has no JSON form.");
    }
  }

  /** Gives a record only its components, as generated code does, and leaves tags to others. */
  private static final class AsGenerated extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public boolean hasIgnoreMarker(AnnotatedMember member) {
      Class<?> owner = member.getDeclaringClass();
      boolean extraGetter =
          owner.isRecord()
              && member instanceof AnnotatedMethod
              && findNameForSerialization(member) == null
              && Arrays.stream(owner.getRecordComponents())
                  .noneMatch(component -> component.getName().equals(member.getName()));
      return extraGetter || super.hasIgnoreMarker(member);
    }

    @Override
    public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(
        MapperConfig<?> config, Annotated annotated) {
      return VariantTags.takesOver(annotated)
          ? null
          : super.findPolymorphicTypeInfo(config, annotated);
    }
  }

  private static final class Bounded extends Writer {
    final StringBuilder json = new StringBuilder();

    @Override
    public void write(char[] characters, int offset, int length) {
      Output.requireLength((long) json.length() + length);
      json.append(characters, offset, length);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
