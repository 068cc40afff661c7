package dev.tenon.processor.kotlin;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.kotlin.Declaration.Head;
import dev.tenon.processor.kotlin.Declaration.Typed;
import dev.tenon.processor.model.KotlinCall;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import kotlin.metadata.Attributes;
import kotlin.metadata.KmAnnotation;
import kotlin.metadata.KmType;
import kotlin.metadata.KmTypeParameter;
import kotlin.metadata.KmValueParameter;
import kotlin.metadata.jvm.JvmAttributes;
import kotlin.metadata.jvm.JvmMethodSignature;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Sets one function of the metadata beside the JVM's method for it, and gives it its types. */
final class Signature {
  /** The compiler's element, if it shows one. */
  final @Nullable ExecutableElement origin;

  private final KotlinClass owner;
  private final JvmMethodSignature jvm;
  private final Elements elements;
  private final Types types;
  private final Annotations annotations;
  private final Map<Integer, TypeMirror> variables = new HashMap<>();
  private @Nullable Flaw flaw;

  Signature(KotlinClass owner, JvmMethodSignature jvm, List<KmTypeParameter> typeParameters) {
    this.owner = owner;
    this.jvm = jvm;
    this.elements = owner.classes.elements;
    this.types = owner.classes.types;
    this.annotations = new Annotations(owner.types);
    this.origin =
        owner.element.getEnclosedElements().stream()
            .filter(member -> member.getSimpleName().contentEquals(jvm.getName()))
            .filter(member -> member instanceof ExecutableElement method && matches(method))
            .map(ExecutableElement.class::cast)
            .findFirst()
            .orElse(null);
    owner.declared.ifPresent(
        own -> bind(own.getTypeParameters(), owner.element.getTypeParameters()));
    bind(typeParameters, origin == null ? List.of() : origin.getTypeParameters());
  }

  /** The function's annotations. */
  List<AnnotationMirror> annotations(List<KmAnnotation> listed, boolean hasAny) {
    if (origin == null && hasAny && listed.isEmpty()) {
      flaw = Flaw.HIDDEN_ANNOTATIONS;
    }
    return annotations.of(origin, listed);
  }

  /** Whether the function has annotations that are not known. */
  boolean hidesAnnotations() {
    return flaw == Flaw.HIDDEN_ANNOTATIONS;
  }

  /**
   * The function.
   *
   * @param shownIn the class whose member it is taken to be
   * @param result null for a constructor or a setter
   * @param on the object that a function that is shown as static is really called on
   */
  KotlinFunction function(
      Head head,
      TypeElement shownIn,
      List<KmValueParameter> parameters,
      @Nullable KmType result,
      boolean suspends,
      KotlinCall.@Nullable Singleton on) {
    Typed returned =
        result == null || KotlinTypes.isUnit(result)
            ? new Typed(types.getNoType(TypeKind.VOID), Map.of())
            : typed(result, origin == null || suspends ? null : origin.getReturnType());
    Optional<TypeElement> boxed =
        head.kind() == ElementKind.CONSTRUCTOR
            ? Optional.of(owner.element).filter(unused -> owner.isValueClass())
            : Optional.ofNullable(result)
                .flatMap(type -> inlined(type, Type.getReturnType(jvm.getDescriptor())));
    KotlinCall.Target target =
        new KotlinCall.Target(
            ClassName.get(owner.element),
            jvm.getName(),
            jvm.getDescriptor(),
            on,
            suspends,
            boxed.map(ClassName::get).orElse(null),
            result != null && Attributes.isNullable(result));
    KotlinFunction function = new KotlinFunction(head, shownIn, returned, target);
    // The JVM passes a value class's own value first, and a continuation or a marker last.
    int first = owner.isValueClass() && head.kind() == ElementKind.METHOD ? 1 : 0;
    for (KmValueParameter parameter : parameters) {
      function.parameters.add(parameter(function, parameter, first++));
    }
    function.flaw = flaw;
    return function;
  }

  /** The field behind the property whose accessor this is. */
  KotlinVariable field(Head head, KmType type, String descriptor, boolean isInitialised) {
    Typed typed = typed(type, head.origin() == null ? null : head.origin().asType());
    boolean isInlined = inlined(type, Type.getType(descriptor)).isPresent();
    return new KotlinVariable(head, owner.element, typed, isInitialised, isInlined);
  }

  private KotlinVariable parameter(KotlinFunction function, KmValueParameter declared, int index) {
    VariableElement real = origin == null ? null : origin.getParameters().get(index);
    if (real == null
        && JvmAttributes.getHasAnnotationsInBytecode(declared)
        && declared.getAnnotations().isEmpty()) {
      flaw = Flaw.HIDDEN_ANNOTATIONS;
    }
    Head head =
        new Head(
            ElementKind.PARAMETER,
            elements.getName(declared.getName()),
            Set.<Modifier>of(),
            annotations.of(real, declared.getAnnotations()),
            real);
    Type[] passed = Type.getArgumentTypes(jvm.getDescriptor());
    return new KotlinVariable(
        head,
        function,
        typed(declared.getType(), real == null ? null : real.asType()),
        Attributes.getDeclaresDefaultValue(declared),
        index < passed.length && inlined(declared.getType(), passed[index]).isPresent());
  }

  /** The compiler's type is kept where it is Kotlin's too, since a plain call must fit it. */
  private Typed typed(KmType type, @Nullable TypeMirror shown) {
    Optional<TypeMirror> mirror =
        shown == null || owner.types.valueClass(type).isPresent()
            ? owner.types.mirror(type, variables)
            : Optional.of(shown);
    if (mirror.isEmpty() && flaw == null) {
      flaw = Flaw.UNKNOWN_TYPE;
    }
    return owner.types.noted(
        mirror.orElseGet(() -> elements.getTypeElement("java.lang.Object").asType()), type);
  }

  /** The value class of a type for which the JVM passes something else. */
  private Optional<TypeElement> inlined(KmType type, Type passed) {
    return owner
        .types
        .valueClass(type)
        .filter(boxed -> !elements.getBinaryName(boxed).contentEquals(passed.getClassName()));
  }

  private void bind(List<KmTypeParameter> declared, List<? extends TypeParameterElement> shown) {
    for (int i = 0; i < Math.min(declared.size(), shown.size()); i++) {
      variables.put(declared.get(i).getId(), shown.get(i).asType());
    }
  }

  private boolean matches(ExecutableElement method) {
    Type[] passed = Type.getArgumentTypes(jvm.getDescriptor());
    return passed.length == method.getParameters().size()
        && IntStream.range(0, passed.length)
            .allMatch(
                i ->
                    matches(
                        types.erasure(method.getParameters().get(i).asType()),
                        passed[i].getClassName()));
  }

  private boolean matches(TypeMirror shown, String passed) {
    return switch (shown.getKind()) {
      case ERROR -> true; // A class that is yet to be generated.
      case ARRAY ->
          passed.endsWith("[]")
              && matches(
                  ((ArrayType) shown).getComponentType(), passed.substring(0, passed.length() - 2));
      case DECLARED ->
          elements.getBinaryName((TypeElement) types.asElement(shown)).contentEquals(passed);
      default -> shown.getKind().name().toLowerCase(Locale.ROOT).equals(passed);
    };
  }
}
