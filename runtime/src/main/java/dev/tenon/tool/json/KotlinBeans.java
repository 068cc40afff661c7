package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Has databind name Kotlin's properties, and write its value classes, as generated code does. */
final class KotlinBeans extends NopAnnotationIntrospector {
  private static final long serialVersionUID = 1;

  @Override
  public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
    Class<?> owner = member.getDeclaringClass();
    if (!(member instanceof AnnotatedMethod getter)
        || getter.getParameterCount() > 0
        || !has(owner, "kotlin.Metadata")) {
      return null;
    }
    // The JVM's name may end in a hash of value classes, or in the module of what is internal.
    String name = getter.getName().replaceFirst("[-$].*", "");
    boolean isBoolean =
        getter.getRawType() == boolean.class || getter.getRawType() == Boolean.class;
    if (name.matches("is\\P{Ll}.*")) {
      return isBoolean ? name : field(owner, name).orElse(null);
    } else if (!name.matches("get\\P{Ll}.*")) {
      return null;
    }
    String rest = name.substring("get".length());
    return field(owner, rest).orElse(Character.toLowerCase(rest.charAt(0)) + rest.substring(1));
  }

  @Override
  public @Nullable Object findSerializer(Annotated annotated) {
    return isValueClass(annotated) ? new Held(false) : null;
  }

  @Override
  public @Nullable Object findKeySerializer(Annotated annotated) {
    return isValueClass(annotated) ? new Held(true) : null;
  }

  private static boolean isValueClass(Annotated annotated) {
    return annotated instanceof AnnotatedClass type
        && has(type.getRawType(), "kotlin.jvm.JvmInline");
  }

  private static boolean has(Class<?> type, String annotation) {
    return Arrays.stream(type.getDeclaredAnnotations())
        .anyMatch(one -> one.annotationType().getName().equals(annotation));
  }

  private static Optional<String> field(Class<?> owner, String name) {
    return Arrays.stream(owner.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .map(Field::getName)
        .filter(
            own ->
                own.regionMatches(true, 0, name, 0, 1)
                    && own.substring(1).equals(name.substring(1)))
        .findFirst();
  }

  /** Writes what a value class holds. */
  private static final class Held extends JsonSerializer<Object> {
    private final boolean isKey;

    Held(boolean isKey) {
      this.isKey = isKey;
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider provider)
        throws IOException {
      Object held;
      try {
        if (value.getClass().getName().startsWith("kotlin.")) { // Unsigned, a Duration or a Result.
          throw new Output.Unwritable(
              "it holds a " + value.getClass().getName() + ", which has no JSON form.");
        }
        Method unbox = value.getClass().getDeclaredMethod("unbox-impl");
        ClassUtil.checkAndFixAccess(unbox, false);
        held = unbox.invoke(value);
        for (Method function : value.getClass().getMethods()) { // Each is static, and takes that.
          if (function.isAnnotationPresent(JsonValue.class) && function.getParameterCount() == 1) {
            held = function.invoke(null, held);
            break;
          }
        }
      } catch (ReflectiveOperationException e) {
        throw new IOException(e);
      }
      if (isKey && held != null) {
        provider.findKeySerializer(held.getClass(), null).serialize(held, json, provider);
      } else {
        provider.defaultSerializeValue(held, json);
      }
    }
  }
}
