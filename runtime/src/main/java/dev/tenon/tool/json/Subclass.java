package dev.tenon.tool.json;

import com.fasterxml.jackson.annotation.JsonGetter;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.tenon.internal.PerClass;
import java.lang.annotation.Annotation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How Jackson writes a class otherwise than a supertype of it. Generated code writes the properties
 * that stay as they were declared, and databind the rest.
 */
final class Subclass {
  private static final PerClass<Map<Class<?>, Subclass>> BY_DECLARED =
      new PerClass<>(real -> new ConcurrentHashMap<>());

  /** By their Java names, in lower case. */
  private final Set<String> inherited = new HashSet<>();

  private final Set<String> rewritten = new HashSet<>();

  /** Those that only the subclass leaves out when they are empty. */
  private final Map<String, AnnotatedMember> omitted = new HashMap<>();

  private final boolean hasOwnSerializer;
  private boolean addsAny;

  private Subclass(Class<?> realClass, Class<?> declaredClass) {
    BeanDescription real = Databind.describe(realClass);
    BeanDescription declared = Databind.describe(declaredClass);
    JsonSerialize form = real.getClassAnnotations().get(JsonSerialize.class);
    hasOwnSerializer =
        (form != null && !form.equals(declared.getClassAnnotations().get(JsonSerialize.class)))
            || (Jackson3.changes(real.getClassInfo())
                && !Jackson3.changes(declared.getClassInfo()));
    // Jackson writes these as no object, which the declared class's schema would not allow.
    if (Enum.class.isAssignableFrom(realClass)
        || real.getType().isContainerType()
        || Throwable.class.isAssignableFrom(realClass)
        || real.findJsonValueAccessor() != null
        || real.getClassAnnotations().has(JsonIgnoreType.class)) {
      return;
    }
    Map<String, BeanPropertyDefinition> before = new HashMap<>();
    declared.findProperties().stream()
        .filter(BeanPropertyDefinition::couldSerialize)
        .forEach(property -> before.put(key(property.getInternalName()), property));
    JsonInclude.Value always = JsonInclude.Value.empty();
    boolean omitsMore =
        !real.findPropertyInclusion(always).equals(declared.findPropertyInclusion(always));
    for (BeanPropertyDefinition property : real.findProperties()) {
      String key = key(property.getInternalName());
      BeanPropertyDefinition earlier = property.couldSerialize() ? before.remove(key) : null;
      if (earlier == null) {
        addsAny |= property.couldSerialize();
      } else if (!earlier.getName().equals(property.getName())
          || !formOf(earlier).equals(formOf(property))) {
        rewritten.add(key);
      } else if (omitsMore) {
        property.getAccessor().fixAccess(false);
        omitted.put(key, property.getAccessor());
      } else {
        inherited.add(key);
      }
    }
    addsAny |=
        !rewritten.isEmpty()
            || !omitted.isEmpty()
            || (real.findAnyGetter() != null && declared.findAnyGetter() == null)
            || real.getClassAnnotations().has(JsonTypeInfo.class);
    if (!realClass.isRecord()) {
      rewritten.addAll(before.keySet()); // Databind no longer finds these, and so leaves them out.
    }
    if (declared.findAnyGetter() != null) {
      inherited.add(GuardedProperty.ANY_GETTER);
    }
  }

  static Subclass of(OpenBean bean) {
    return BY_DECLARED
        .get(bean.real)
        .computeIfAbsent(bean.declared, declared -> new Subclass(bean.real, declared));
  }

  boolean hasOwnSerializer() {
    return hasOwnSerializer;
  }

  boolean addsAny() {
    return addsAny;
  }

  /** Whether a declared property is databind's to write, or to leave out. */
  boolean rewrites(Object bean, String javaName) {
    AnnotatedMember getter = omitted.get(key(javaName));
    return getter == null ? rewritten.contains(key(javaName)) : isEmpty(getter, bean);
  }

  /** Whether generated code has had its say on a property. */
  boolean inherits(Object bean, String javaName) {
    AnnotatedMember getter = omitted.get(key(javaName));
    return getter == null ? inherited.contains(key(javaName)) : !isEmpty(getter, bean);
  }

  private static boolean isEmpty(AnnotatedMember getter, Object bean) {
    Object value = getter.getValue(bean);
    return (value == null || !Proxies.isUnloadedCollection(value)) && Output.isEmpty(value);
  }

  /** Jackson's annotations, but for those that only name the property. */
  @SuppressWarnings("deprecation") // Nothing else lists the merged annotations.
  private static Set<Annotation> formOf(BeanPropertyDefinition property) {
    Set<Annotation> marks = new HashSet<>();
    var all = property.getAccessor().getAllAnnotations();
    if (all != null) {
      all.annotations().forEach(marks::add);
    }
    marks.removeIf(
        mark ->
            mark instanceof JsonProperty
                || mark instanceof JsonGetter
                || !mark.annotationType()
                    .getName()
                    .matches("(com\\.fasterxml|tools)\\.jackson\\..*"));
    return marks;
  }

  private static String key(String javaName) {
    return javaName.toLowerCase(Locale.ROOT);
  }
}
