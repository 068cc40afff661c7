package dev.tenon.tool.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Jackson 3's own annotations, on a class that only {@link Databind} meets. That is Jackson 2, so
 * it applies those that have a twin there, and refuses a value that needs any other.
 */
final class Jackson3 {
  private static final String HOME = "tools.jackson.databind.";

  private Jackson3() {}

  /** Whether a class or a property has one that changes how it is written. */
  static boolean changes(Annotated annotated) {
    return serializer(annotated) != null;
  }

  /** The class of Jackson 2's strategy of the same name, or null. */
  static @Nullable Class<?> naming(Annotated type) {
    return find(type, "JsonNaming")
        .map(mark -> member(mark, "value"))
        .filter(strategy -> strategy.getName().startsWith(HOME + "PropertyNamingStrategies$"))
        .flatMap(
            strategy ->
                List.of(PropertyNamingStrategies.class.getClasses()).stream()
                    .filter(twin -> twin.getSimpleName().equals(strategy.getSimpleName()))
                    .findFirst())
        .orElse(null);
  }

  /** What writes a class or a property in place of its usual serializer, or null. */
  static @Nullable JsonSerializer<?> serializer(Annotated annotated) {
    if (find(annotated, "JsonAppend").isPresent()
        || find(annotated, "EnumNaming").isPresent()
        || (find(annotated, "JsonNaming").isPresent() && naming(annotated) == null)) {
      return new Refusal();
    }
    Annotation mark = find(annotated, "JsonSerialize").orElse(null);
    if (mark == null) {
      return null;
    } else if (member(mark, "using").getName().equals(HOME + "ser.std.ToStringSerializer")) {
      return ToStringSerializer.instance;
    }
    for (Method member : mark.annotationType().getDeclaredMethods()) {
      if (member.getReturnType() == Class.class) {
        Class<?> named = member(mark, member.getName());
        if (named != member.getDefaultValue()
            && named != annotated.getRawType()
            && !named.getName().startsWith(HOME + "ext.javatime.")) {
          return new Refusal();
        }
      }
    }
    return null;
  }

  private static Optional<Annotation> find(Annotated annotated, String name) {
    Class<?> home =
        annotated instanceof AnnotatedMember member
            ? member.getDeclaringClass()
            : annotated.getRawType();
    try {
      Class<?> type = Class.forName(HOME + "annotation." + name, false, home.getClassLoader());
      return Optional.ofNullable(annotated.getAnnotation(type.asSubclass(Annotation.class)));
    } catch (ClassNotFoundException noJackson3) {
      return Optional.empty();
    }
  }

  private static Class<?> member(Annotation mark, String name) {
    try {
      return (Class<?>) mark.annotationType().getMethod(name).invoke(mark);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class Refusal extends JsonSerializer<Object> {
    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider provider) {
      throw new Output.Unwritable(
          "a Jackson 3 annotation applies here only if the tool's result is declared with its"
              + " class, and not with a supertype or Object.");
    }
  }
}
