package dev.tenon.processor.kotlin;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.KotlinCall;
import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A member or a parameter, as Java would have it if Java could say what Kotlin does. It is not the
 * compiler's own, so the compiler's utilities must be given its {@link #origin} instead.
 */
public abstract sealed class Declaration implements Element permits KotlinFunction, KotlinVariable {
  /**
   * What every declaration has.
   *
   * @param origin the compiler's element; null where kapt or the JVM's form leaves it out
   */
  record Head(
      ElementKind kind,
      Name name,
      Set<Modifier> modifiers,
      List<? extends AnnotationMirror> annotations,
      @Nullable Element origin) {}

  /** A type, with a note on each of its parts by their path in the notation of the JVMS. */
  record Typed(TypeMirror mirror, Map<String, TypeNote> notes) {}

  /**
   * What Kotlin says about one part of a type.
   *
   * @param nullable whether it has a question mark
   * @param nonNull whether it excludes null, as a type variable or a platform type does not
   * @param annotations those on the type itself
   */
  public record TypeNote(boolean nullable, boolean nonNull, List<AnnotationMirror> annotations) {}

  private final Head head;
  private final Element enclosing;
  final Typed type;

  Declaration(Head head, Element enclosing, Typed type) {
    this.head = head;
    this.enclosing = enclosing;
    this.type = type;
  }

  /** The compiler's element for any element, if it has one. */
  public static Optional<Element> real(Element element) {
    return element instanceof Declaration declared ? declared.origin() : Optional.of(element);
  }

  /** The element itself if it is the compiler's, and else the nearest one that is. */
  public static Element nearestReal(Element element) {
    return element instanceof Declaration declared
        ? declared.origin().orElseGet(() -> nearestReal(declared.enclosing))
        : element;
  }

  /** The compiler's element for this, if it has one. */
  public Optional<Element> origin() {
    return Optional.ofNullable(head.origin());
  }

  /** What Kotlin says about the parts of a variable's type or a function's result. */
  public Map<String, TypeNote> typeNotes() {
    return type.notes();
  }

  /** How to get a value of the given type from this, unless that is done as in Java. */
  public abstract Optional<KotlinCall> call(TypeName result);

  @Override
  public ElementKind getKind() {
    return head.kind();
  }

  @Override
  public Name getSimpleName() {
    return head.name();
  }

  @Override
  public Set<Modifier> getModifiers() {
    return head.modifiers();
  }

  @Override
  public Element getEnclosingElement() {
    return enclosing;
  }

  @Override
  public List<? extends Element> getEnclosedElements() {
    return List.of();
  }

  @Override
  public List<? extends AnnotationMirror> getAnnotationMirrors() {
    return head.annotations();
  }

  @Override
  public <A extends Annotation> @Nullable A getAnnotation(Class<A> annotation) {
    return origin().map(real -> real.getAnnotation(annotation)).orElse(null);
  }

  @Override
  @SuppressWarnings("unchecked")
  public <A extends Annotation> A[] getAnnotationsByType(Class<A> annotation) {
    return origin()
        .map(real -> real.getAnnotationsByType(annotation))
        .orElseGet(() -> (A[]) Array.newInstance(annotation, 0));
  }

  @Override
  public String toString() {
    return head.name().toString();
  }
}
