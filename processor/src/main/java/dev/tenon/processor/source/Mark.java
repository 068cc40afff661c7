package dev.tenon.processor.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * An annotation, known by its name alone so that none is a dependency.
 *
 * @param values the members that were written: strings (for enum constants too), boxed primitives,
 *     type mirrors, marks, and lists of those
 */
public record Mark(String name, Map<String, Object> values) {
  static Mark of(AnnotationMirror mirror) {
    Map<String, Object> values = new TreeMap<>();
    mirror
        .getElementValues()
        .forEach((member, value) -> values.put(member.getSimpleName().toString(), plain(value)));
    TypeElement type = (TypeElement) mirror.getAnnotationType().asElement();
    return new Mark(type.getQualifiedName().toString(), values);
  }

  /** The name without its package. */
  public String simpleName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** Whether it is one of Jackson 2 or 3. */
  public boolean isJackson() {
    return name.startsWith("com.fasterxml.jackson.") || name.startsWith("tools.jackson.");
  }

  /** Whether it is one of Bean Validation's own constraints. */
  public boolean isConstraint() {
    return name.startsWith("jakarta.validation.constraints.")
        || name.startsWith("javax.validation.constraints.");
  }

  /** Whether a constraint holds where no validation group is asked for. */
  public boolean appliesByDefault() {
    List<String> groups = texts("groups");
    return groups.isEmpty() || groups.stream().anyMatch(one -> one.endsWith(".groups.Default"));
  }

  /** Whether the member was written. */
  public boolean has(String member) {
    return values.containsKey(member);
  }

  /** The members that were written, but for these. */
  List<String> membersBut(String... known) {
    return values.keySet().stream().filter(member -> !List.of(known).contains(member)).toList();
  }

  /** A member as text. */
  public String text(String member, String fallback) {
    return values.getOrDefault(member, fallback).toString();
  }

  /** A member that is a boolean. */
  public boolean flag(String member, boolean fallback) {
    return values.get(member) instanceof Boolean value ? value : fallback;
  }

  /** A member's items, of which a lone value is the only one. */
  public List<?> list(String member) {
    Object value = values.getOrDefault(member, List.of());
    return value instanceof List<?> list ? list : List.of(value);
  }

  /** A member's items as text. */
  public List<String> texts(String member) {
    return list(member).stream().map(Object::toString).toList();
  }

  /** A member's items that are annotations. */
  public List<Mark> marks(String member) {
    return list(member).stream().filter(Mark.class::isInstance).map(Mark.class::cast).toList();
  }

  /** The classes that a member names. One that does not exist yet comes as text or an error. */
  public List<TypeMirror> types(String member) {
    List<TypeMirror> types = new ArrayList<>();
    for (Object value : list(member)) {
      if (!(value instanceof TypeMirror type) || type.getKind() == TypeKind.ERROR) {
        throw new MissingType("A class in @" + simpleName());
      }
      types.add(type);
    }
    return types;
  }

  private static Object plain(AnnotationValue annotated) {
    Object value = annotated.getValue();
    if (value instanceof List<?> list) {
      return list.stream().map(item -> plain((AnnotationValue) item)).toList();
    } else if (value instanceof AnnotationMirror nested) {
      return of(nested);
    } else if (value instanceof VariableElement constant) {
      return constant.getSimpleName().toString();
    } else if (value == null || value.equals("<error>")) {
      throw new MissingType("A constant or class in an annotation");
    }
    return value;
  }
}
