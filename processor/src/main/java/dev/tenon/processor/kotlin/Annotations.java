package dev.tenon.processor.kotlin;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.AnnotationValueVisitor;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import kotlin.metadata.KmAnnotation;
import kotlin.metadata.KmAnnotationArgument;
import org.jspecify.annotations.Nullable;

/** The annotations of declarations, from the compiler where it has them and else from metadata. */
final class Annotations {
  private final KotlinTypes types;

  Annotations(KotlinTypes types) {
    this.types = types;
  }

  static String nameOf(AnnotationMirror mirror) {
    return ((TypeElement) mirror.getAnnotationType().asElement()).getQualifiedName().toString();
  }

  /** Kotlin's own notes on null are left out, since the types say more. */
  List<AnnotationMirror> of(@Nullable Element origin, List<KmAnnotation> listed) {
    return origin == null
        ? listed.stream().flatMap(one -> mirror(one).stream()).toList()
        : origin.getAnnotationMirrors().stream()
            .filter(one -> !nameOf(one).startsWith("org.jetbrains.annotations."))
            .map(AnnotationMirror.class::cast)
            .toList();
  }

  /** As the compiler does with a class file, this passes over an annotation that it cannot find. */
  private Optional<AnnotationMirror> mirror(KmAnnotation annotation) {
    return types
        .find(annotation.getClassName())
        .map(
            type -> {
              Map<ExecutableElement, AnnotationValue> values = new LinkedHashMap<>();
              for (ExecutableElement member : ElementFilter.methodsIn(type.getEnclosedElements())) {
                var argument = annotation.getArguments().get(member.getSimpleName().toString());
                if (argument != null) {
                  values.put(member, value(argument));
                }
              }
              return new Listed((DeclaredType) type.asType(), values);
            });
  }

  private AnnotationValue value(KmAnnotationArgument argument) {
    Optional<?> value = Optional.empty();
    if (argument instanceof KmAnnotationArgument.LiteralValue<?> literal) {
      value = Optional.of(literal.getValue());
    } else if (argument instanceof KmAnnotationArgument.ArrayValue array) {
      value = Optional.of(array.getElements().stream().map(this::value).toList());
    } else if (argument instanceof KmAnnotationArgument.AnnotationValue nested) {
      value = mirror(nested.getAnnotation());
    } else if (argument instanceof KmAnnotationArgument.KClassValue named) {
      value = types.find(named.getClassName()).map(types::erasure);
    } else if (argument instanceof KmAnnotationArgument.EnumValue constant) {
      value =
          types.find(constant.getEnumClassName()).stream()
              .flatMap(type -> ElementFilter.fieldsIn(type.getEnclosedElements()).stream())
              .filter(field -> field.getSimpleName().contentEquals(constant.getEnumEntryName()))
              .findFirst();
    }
    return new Constant(value.isPresent() ? value.get() : "<error>"); // As javac has it.
  }

  private record Listed(
      DeclaredType getAnnotationType, Map<ExecutableElement, AnnotationValue> getElementValues)
      implements AnnotationMirror {}

  private record Constant(Object getValue) implements AnnotationValue {
    @Override
    public <R, P> R accept(AnnotationValueVisitor<R, P> visitor, P argument) {
      return visitor.visitUnknown(this, argument);
    }
  }
}
