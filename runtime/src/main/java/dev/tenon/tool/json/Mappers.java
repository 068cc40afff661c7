package dev.tenon.tool.json;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tenon.internal.Foreign;
import dev.tenon.internal.JacksonVersion;
import dev.tenon.internal.PerClass;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A mapper for an application's serializers, set up as Spring Boot does and with the modules of its
 * class path. Jackson 3 is no dependency, so it is called by the names that both versions share.
 */
final class Mappers {
  private static final PerClass<Mappers> BY_CLASS = new PerClass<>(Mappers::make);

  private final Object mapper;

  /** For results, whose secrets and cycles are not those of arguments. */
  private final Object guarded;

  private Mappers(Object mapper, Object guarded) {
    this.mapper = mapper;
    this.guarded = guarded;
  }

  /** The mapper of this major version that the class can see. */
  static Mappers of(int jackson, Class<?> user) throws ClassNotFoundException {
    return BY_CLASS.get(
        jackson == 2
            ? JsonMapper.class
            : Class.forName("tools.jackson.databind.json.JsonMapper", true, user.getClassLoader()));
  }

  String write(Object value, @Nullable Class<?> view) throws Throwable {
    Object writer =
        call(guarded, guarded.getClass().getMethod("writerWithView", Class.class), view);
    Method write = writer.getClass().getMethod("writeValueAsString", Object.class);
    return (String) call(writer, write, value);
  }

  Object read(String json, Class<?> type) throws Throwable {
    return call(
        mapper, mapper.getClass().getMethod("readValue", String.class, Class.class), json, type);
  }

  private static Mappers make(Class<?> mapper) {
    if (mapper == JsonMapper.class) {
      JacksonVersion.require();
      return new Mappers(two(JsonMapper.builder()), two(Guards.builder()));
    }
    Object builder = Foreign.get(mapper, "builder");
    Foreign.call(
        builder,
        "addModules",
        Foreign.<List<?>>get(builder, "findModules", mapper.getClassLoader()));
    Object three = Foreign.get(builder, "build");
    return new Mappers(three, three);
  }

  private static Object two(JsonMapper.Builder builder) {
    return builder
        .addModules(JsonMapper.findModules(JsonMapper.class.getClassLoader()))
        .disable(MapperFeature.DEFAULT_VIEW_INCLUSION)
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
        .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
        .build();
  }

  /** Throws what the application's code threw, whose words a model may be shown. */
  private static Object call(Object target, Method method, @Nullable Object... arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      Throwable thrown = Objects.requireNonNullElse(e.getCause(), e);
      boolean isWrapper = thrown.getClass().getName().contains(".jackson.databind.");
      throw isWrapper ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
    }
  }
}
