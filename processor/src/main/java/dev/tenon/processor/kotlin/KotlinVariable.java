package dev.tenon.processor.kotlin;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.KotlinCall;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementVisitor;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A parameter, or the field behind a property. */
public final class KotlinVariable extends Declaration implements VariableElement {
  private final boolean hasDefault;
  private final boolean isInlined;

  KotlinVariable(Head head, Element enclosing, Typed type, boolean hasDefault, boolean isInlined) {
    super(head, enclosing, type);
    this.hasDefault = hasDefault;
    this.isInlined = isInlined;
  }

  /** Whether a parameter has a default argument, or a field gets a value when it is made. */
  public static boolean hasDefault(Element element) {
    return element instanceof KotlinVariable variable && variable.hasDefault;
  }

  /** Whether it is of a value class, of which the JVM holds only what is inside. */
  static boolean isInlined(Element element) {
    return element instanceof KotlinVariable variable && variable.isInlined;
  }

  @Override
  public Optional<KotlinCall> call(TypeName result) {
    if (!isInlined) {
      return Optional.empty();
    }
    KotlinCall.Target field =
        new KotlinCall.Target(
            ClassName.get((TypeElement) getEnclosingElement()),
            getSimpleName().toString(),
            "",
            null,
            false,
            ClassName.get((TypeElement) ((DeclaredType) asType()).asElement()),
            requireNonNull(typeNotes().get("")).nullable());
    return Optional.of(new KotlinCall(field, List.of(), List.of(), true, result));
  }

  @Override
  public TypeMirror asType() {
    return type.mirror();
  }

  @Override
  public @Nullable Object getConstantValue() {
    return null;
  }

  @Override
  public <R, P> R accept(ElementVisitor<R, P> visitor, P argument) {
    return visitor.visitVariable(this, argument);
  }
}
