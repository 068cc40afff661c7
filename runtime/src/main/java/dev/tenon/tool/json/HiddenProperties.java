package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.tenon.internal.Foreign;
import dev.tenon.internal.Names;
import dev.tenon.internal.PerClass;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one class hides with Jackson's annotations. The processor sees only the type that a result
 * is declared as, so those of its subclasses are read when one turns up.
 */
final class HiddenProperties {
  /** For a class: itself and its supertypes, as far as they hide anything. */
  private static final PerClass<List<HiddenProperties>> HIDING =
      new PerClass<>(
          type ->
              Foreign.lineage(type).stream()
                  .map(HiddenProperties::new)
                  .filter(HiddenProperties::hidesAny)
                  .toList());

  private final Class<?> type;
  private final Set<String> ignored = new HashSet<>();
  private @Nullable Set<String> included;

  private HiddenProperties(Class<?> type) {
    this.type = type;
    annotationsOn(type).forEach(this::readOfClass);
    for (Field field : type.getDeclaredFields()) {
      read(field, field.getName());
    }
    for (Method method : type.getDeclaredMethods()) {
      read(method, method.getName());
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      for (Parameter parameter : constructor.getParameters()) {
        read(parameter, parameter.getName());
      }
    }
  }

  /** Whether a class hides a property of the declared type, which has had its own say already. */
  static boolean hides(Class<?> actual, Class<?> declared, String name, String javaName) {
    for (HiddenProperties layer : HIDING.get(actual)) {
      if (!layer.type.isAssignableFrom(declared) && layer.hides(keyOf(name), keyOf(javaName))) {
        return true;
      }
    }
    return false;
  }

  private boolean hides(String name, String javaName) {
    return ignored.contains(name)
        || ignored.contains(javaName)
        || (included != null && !included.contains(name) && !included.contains(javaName));
  }

  private boolean hidesAny() {
    return included != null || !ignored.isEmpty();
  }

  private void readOfClass(Annotation mark) {
    if (mark instanceof JsonIgnoreProperties list && !list.allowGetters()) {
      ignored.addAll(keysOf(list.value()));
    } else if (mark instanceof JsonIncludeProperties list && included == null) {
      included = keysOf(list.value());
    } else if (mark instanceof JsonIgnoreType ignore && ignore.value()) {
      included = Set.of();
    }
  }

  private void read(AnnotatedElement member, String name) {
    List<Annotation> marks = annotationsOn(member);
    if (marks.stream().anyMatch(HiddenProperties::hidesMember)) {
      ignored.add(keyOf(name));
      if (member instanceof Method) {
        ignored.add(keyOf(name.replaceFirst("^(get|set|is)(?=\\P{Ll})", "")));
      }
      for (Annotation mark : marks) {
        if (mark instanceof JsonProperty property) {
          ignored.add(keyOf(property.value()));
        }
      }
    }
  }

  /** A member that hides a part of its value is left out whole. */
  private static boolean hidesMember(Annotation mark) {
    return (mark instanceof JsonIgnore ignore && ignore.value())
        || (mark instanceof JsonProperty named && named.access() == JsonProperty.Access.WRITE_ONLY)
        || (mark instanceof JsonIgnoreProperties list
            && list.value().length > 0
            && !list.allowGetters())
        || mark instanceof JsonIncludeProperties
        || mark instanceof JsonBackReference;
  }

  /** With those inside an annotation that bundles others. */
  private static List<Annotation> annotationsOn(AnnotatedElement element) {
    List<Annotation> marks = new ArrayList<>(List.of(element.getDeclaredAnnotations()));
    for (int i = 0; i < marks.size(); i++) {
      Class<?> kind = marks.get(i).annotationType();
      if (kind.isAnnotationPresent(JacksonAnnotationsInside.class)) {
        Stream.of(kind.getAnnotations()).filter(it -> !marks.contains(it)).forEach(marks::add);
      }
    }
    return marks;
  }

  private static Set<String> keysOf(String[] names) {
    return new HashSet<>(Stream.of(names).map(HiddenProperties::keyOf).toList());
  }

  /** The same under every naming strategy. */
  private static String keyOf(String name) {
    return Names.fold(name.replace(".", ""));
  }
}
