package dev.tenon.processor.shape;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Copies a property's annotations into generated code, where a serializer will look for them. */
final class Annotations {
  private static final Set<String> ABOUT_THE_FORM =
      Set.of("JsonSerialize", "JsonDeserialize", "JsonFormat");

  private static final Set<String> COMPONENT_TARGETS =
      Set.of("FIELD", "METHOD", "PARAMETER", "RECORD_COMPONENT");

  private final ShapeReader shapes;
  private final Program program;
  private final Site site;

  Annotations(ShapeReader shapes, Site site) {
    this.shapes = shapes;
    this.program = shapes.reading.program;
    this.site = site;
  }

  /** Those that are about the value's form, and the application's own, such as a mask. */
  List<AnnotationSpec> copy(Marks marks) {
    String otherWay = shapes.isInput() ? "JsonSerialize" : "JsonDeserialize";
    return marks.all().stream()
        .filter(mark -> marks.named(mark.name()).orElseThrow().equals(mark))
        .filter(
            mark ->
                mark.isJackson()
                    ? ABOUT_THE_FORM.contains(mark.simpleName())
                        && !mark.simpleName().equals(otherWay)
                    : isOwn(mark))
        .map(this::spec)
        .toList();
  }

  private boolean isOwn(Mark mark) {
    if (mark.name().matches("(javax?|jakarta|dev\\.tenon\\.annotations|org\\.jspecify)\\..*")) {
      return false;
    }
    Marks meta = program.annotationType(mark.name()).map(Marks::on).orElse(Marks.NONE);
    return meta.named("java.lang.annotation.Retention")
            .filter(retention -> retention.text("value", "").equals("RUNTIME"))
            .isPresent()
        && meta.named("java.lang.annotation.Target")
            .map(target -> target.texts("value").stream().anyMatch(COMPONENT_TARGETS::contains))
            .orElse(true);
  }

  private AnnotationSpec spec(Mark mark) {
    TypeElement type = program.annotationType(mark.name()).orElseThrow();
    AnnotationSpec.Builder spec = AnnotationSpec.builder(visible(type));
    for (ExecutableElement member : ElementFilter.methodsIn(type.getEnclosedElements())) {
      String name = member.getSimpleName().toString();
      Object value = mark.values().get(name);
      if (value != null) {
        spec.addMember(name, code(value, member.getReturnType()));
      }
    }
    return spec.build();
  }

  private CodeBlock code(Object value, TypeMirror type) {
    if (value instanceof List<?> items && type instanceof ArrayType array) {
      return items.stream()
          .map(item -> code(item, array.getComponentType()))
          .collect(CodeBlock.joining(", ", "{", "}"));
    } else if (type instanceof ArrayType array) {
      return code(value, array.getComponentType());
    } else if (value instanceof Mark nested) {
      return CodeBlock.of("$L", spec(nested));
    } else if (value instanceof TypeMirror named) {
      return program.types.asElement(named) instanceof TypeElement element
          ? CodeBlock.of("$T.class", visible(element))
          : CodeBlock.of("$T.class", named);
    } else if (program.types.asElement(type) instanceof TypeElement choice
        && !choice.getQualifiedName().contentEquals("java.lang.String")) {
      return CodeBlock.of("$T.$L", visible(choice), value);
    }
    return CodeBlock.of("$L", program.elements.getConstantExpression(value));
  }

  private ClassName visible(TypeElement type) {
    shapes.reading.requireVisible(JavaType.declared(type, List.of(), Marks.NONE, false), site);
    return ClassName.get(type);
  }
}
