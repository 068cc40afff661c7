package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.io.InputStream;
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
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Has databind write the JDK's values as generated code does. */
final class OwnForms {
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
          Optional.class,
          OptionalInt.class,
          OptionalLong.class,
          OptionalDouble.class,
          Output.Written.class);

  private OwnForms() {}

  static SimpleModule module() {
    SimpleModule forms = new SimpleModule();
    forms.setSerializerModifier(new VariantTags());
    for (Class<?> type : OWN_FORMS) {
      forms.addSerializer(type, new OwnForm(type, null));
      forms.addKeySerializer(type, new OwnKey());
    }
    for (Class<?> type : List.of(Throwable.class, Future.class, InputStream.class)) {
      forms.addSerializer(type, new NoForm());
    }
    return forms;
  }

  /** For every mapper that writes a result, so that a file is found however deep it lies. */
  static SimpleModule files() {
    return new SimpleModule("files")
        .addSerializer(Output.Attached.class, new OwnForm(Output.Attached.class, null))
        .addKeySerializer(Output.Attached.class, new OwnKey());
  }

  private static final class OwnForm extends JsonSerializer<Object>
      implements ContextualSerializer {
    private final Class<?> type;
    private final @Nullable TimeFormat<?> pattern;

    OwnForm(Class<?> type, @Nullable TimeFormat<?> pattern) {
      this.type = type;
      this.pattern = pattern;
    }

    @Override
    public JsonSerializer<?> createContextual(
        SerializerProvider provider, @Nullable BeanProperty property) {
      JsonFormat format = property == null ? null : property.getAnnotation(JsonFormat.class);
      if (format != null && type == BigDecimal.class && format.shape() == JsonFormat.Shape.STRING) {
        return ToStringSerializer.instance;
      }
      return format == null ? this : new OwnForm(type, TimeFormat.of(type, format));
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      if (pattern != null) {
        json.writeString(pattern.format(value));
      } else if (value instanceof Optional<?> optional) {
        provider.defaultSerializeValue(optional.orElse(null), json);
      } else if (value instanceof Output.Attached file) {
        json.writeString(Databind.current().attach(file));
      } else if (value instanceof Output.Written written) {
        written.media().forEach(Databind.current()::attach);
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
      String written =
          Output.of(key instanceof Output.Attached file ? Databind.current().attach(file) : key);
      json.writeFieldName(Parser.tryParse(written, 0) instanceof String text ? text : written);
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
}
