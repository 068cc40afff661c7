package dev.tenon.processor.kotlin;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.KotlinCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ElementVisitor;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A function, a constructor or a property's accessor. Its value classes are boxed, and if it
 * suspends it has no continuation.
 */
public final class KotlinFunction extends Declaration implements ExecutableElement {
  /** What a function is in Kotlin. */
  public enum Role {
    /** A public function of the class itself. */
    PUBLIC_FUNCTION,
    /** A function with a receiver or context parameters, which come before its others. */
    EXTENSION,
    /** Any other function or constructor. */
    OTHER,
    /** A getter or a setter. */
    ACCESSOR
  }

  final List<KotlinVariable> parameters = new ArrayList<>();
  Role role = Role.OTHER;
  @Nullable String property;
  @Nullable Flaw flaw;

  private final KotlinCall.Target target;

  KotlinFunction(Head head, TypeElement owner, Typed result, KotlinCall.Target target) {
    super(head, owner, result);
    this.target = target;
  }

  /** What this is in Kotlin. */
  public Role role() {
    return role;
  }

  /** The property that this gets or sets, where Java's rules would give another name or none. */
  public Optional<String> property() {
    return Optional.ofNullable(property);
  }

  /** What keeps this from being read faithfully. */
  public Optional<Flaw> flaw() {
    return Optional.ofNullable(flaw);
  }

  /** Whether it is declared with {@code suspend}. */
  public boolean suspends() {
    return target.suspends();
  }

  /** Whether a parameter has a default argument. */
  public boolean hasDefaults() {
    return parameters.stream().anyMatch(KotlinVariable::hasDefault);
  }

  /** Whether Java sees the name and the signature that this shows. */
  public boolean isAsInJava() {
    return isReachable()
        && !suspends()
        && target.boxed() == null
        && target.singleton() == null
        && getSimpleName().contentEquals(target.name());
  }

  @Override
  public Optional<KotlinCall> call(TypeName result) {
    if (isAsInJava() && !hasDefaults()) {
      return Optional.empty();
    }
    return Optional.of(
        new KotlinCall(
            target,
            positions(KotlinVariable::isInlined),
            positions(KotlinVariable::hasDefault),
            !isReachable() || hasDefaults(),
            result));
  }

  private List<Integer> positions(Predicate<Element> test) {
    return IntStream.range(0, parameters.size())
        .filter(i -> test.test(parameters.get(i)))
        .boxed()
        .toList();
  }

  private boolean isReachable() {
    boolean isConstructor = target.name().equals("<init>");
    return origin().isPresent()
        && !getModifiers().contains(Modifier.PRIVATE)
        && (isConstructor || SourceVersion.isName(target.name()))
        && parameters.stream().noneMatch(KotlinVariable::isInlined);
  }

  @Override
  public List<? extends VariableElement> getParameters() {
    return Collections.unmodifiableList(parameters);
  }

  @Override
  public TypeMirror getReturnType() {
    return type.mirror();
  }

  @Override
  public List<? extends TypeParameterElement> getTypeParameters() {
    return method().map(ExecutableElement::getTypeParameters).orElse(List.of());
  }

  @Override
  public List<? extends TypeMirror> getThrownTypes() {
    return method().map(ExecutableElement::getThrownTypes).orElse(List.of());
  }

  @Override
  public boolean isVarArgs() {
    return method().filter(ExecutableElement::isVarArgs).isPresent();
  }

  @Override
  public boolean isDefault() {
    return method().filter(ExecutableElement::isDefault).isPresent();
  }

  @Override
  public @Nullable TypeMirror getReceiverType() {
    return null;
  }

  @Override
  public @Nullable AnnotationValue getDefaultValue() {
    return null;
  }

  @Override
  public TypeMirror asType() {
    throw new UnsupportedOperationException("Ask for the parameters and the result of " + this);
  }

  @Override
  public <R, P> R accept(ElementVisitor<R, P> visitor, P argument) {
    return visitor.visitExecutable(this, argument);
  }

  /** The function as a diagnostic names it. */
  public String display() {
    String owner = getEnclosingElement().getSimpleName().toString();
    return getKind() == ElementKind.CONSTRUCTOR
        ? "the constructor of " + owner
        : owner + "." + (role == Role.ACCESSOR ? property : getSimpleName());
  }

  private Optional<ExecutableElement> method() {
    return origin().map(ExecutableElement.class::cast);
  }
}
