package dev.tenon.processor.kotlin;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.kotlin.Declaration.Head;
import dev.tenon.processor.kotlin.KotlinFunction.Role;
import dev.tenon.processor.model.KotlinCall;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import kotlin.metadata.Attributes;
import kotlin.metadata.ClassKind;
import kotlin.metadata.KmConstructor;
import kotlin.metadata.KmFunction;
import kotlin.metadata.KmProperty;
import kotlin.metadata.KmPropertyAccessorAttributes;
import kotlin.metadata.KmType;
import kotlin.metadata.KmValueParameter;
import kotlin.metadata.MemberKind;
import kotlin.metadata.Modality;
import kotlin.metadata.Visibility;
import kotlin.metadata.jvm.JvmAttributes;
import kotlin.metadata.jvm.JvmExtensionsKt;
import kotlin.metadata.jvm.JvmFieldSignature;
import kotlin.metadata.jvm.JvmMethodSignature;
import org.jspecify.annotations.Nullable;

/**
 * Lists what a Kotlin class declares. What the compiler adds is left out: overloads for defaults,
 * {@code copy}, {@code component1} and the fields of delegates.
 */
final class MemberReader {
  private final KotlinClass type;
  private final List<Element> members = new ArrayList<>();

  MemberReader(KotlinClass type) {
    this.type = type;
  }

  List<Element> read() {
    type.element.getEnclosedElements().stream()
        .filter(
            member ->
                !Set.of(ElementKind.FIELD, ElementKind.METHOD, ElementKind.CONSTRUCTOR)
                    .contains(member.getKind()))
        .forEach(members::add);
    List<KotlinFunction> constructors = constructors();
    members.addAll(constructors);
    type.container().getProperties().forEach(property -> addProperty(property, constructors));
    addFunctions(type);
    type.companion().ifPresent(this::addFunctions);
    return List.copyOf(members);
  }

  /** As for Jackson, the primary constructor is the one, unless another is a creator. */
  private List<KotlinFunction> constructors() {
    if (type.isObject()) {
      Head head =
          head(ElementKind.CONSTRUCTOR, "<init>", EnumSet.of(Modifier.PUBLIC), List.of(), null);
      Signature none = new Signature(type, new JvmMethodSignature("", "()V"), List.of());
      return List.of(none.function(head, type.element, List.of(), null, false, instanceOf(type)));
    }
    List<KmConstructor> all =
        type.declared.filter(own -> type.is(ClassKind.CLASS) && !Attributes.isInner(own)).stream()
            .flatMap(own -> own.getConstructors().stream())
            .toList();
    boolean hasPrimary =
        all.stream()
            .anyMatch(
                one -> !Attributes.isSecondary(one) && isVisible(Attributes.getVisibility(one)));
    List<KotlinFunction> shown = new ArrayList<>();
    for (KmConstructor declared : all) {
      JvmMethodSignature jvm = JvmExtensionsKt.getSignature(declared);
      if (jvm == null) {
        continue;
      }
      Signature signature = new Signature(type, jvm, List.of());
      Visibility visibility = Attributes.getVisibility(declared);
      List<AnnotationMirror> annotations =
          signature.annotations(
              declared.getAnnotations(), JvmAttributes.getHasAnnotationsInBytecode(declared));
      boolean mayBeCreator =
          has(annotations, "JsonCreator")
              || (signature.hidesAnnotations() && visibility == Visibility.PUBLIC);
      if (!hasPrimary || !Attributes.isSecondary(declared) || mayBeCreator) {
        Head head =
            head(
                ElementKind.CONSTRUCTOR,
                "<init>",
                modifiers(visibility),
                annotations,
                signature.origin);
        shown.add(
            signature.function(
                head, type.element, declared.getValueParameters(), null, false, null));
      }
    }
    return shown;
  }

  private void addProperty(KmProperty property, List<KotlinFunction> constructors) {
    if (property.getReceiverParameterType() != null || !property.getContextParameters().isEmpty()) {
      return;
    }
    JvmFieldSignature field = JvmExtensionsKt.getFieldSignature(property);
    boolean isOwnState = type.declared.isPresent() && !type.isObject();
    if (field != null && isOwnState && !Attributes.isDelegated(property)) {
      addField(property, field, constructors);
    }
    // A value class gives up what it holds even where its property is private.
    boolean isHeld =
        type.holds(property.getName()) && !isVisible(Attributes.getVisibility(property));
    JvmMethodSignature getter =
        field != null && isHeld
            ? new JvmMethodSignature("unbox-impl", "()" + field.getDescriptor())
            : JvmExtensionsKt.getGetterSignature(property);
    if (getter != null) {
      addAccessor(property, property.getGetter(), getter, isHeld);
    }
    JvmMethodSignature setter = JvmExtensionsKt.getSetterSignature(property);
    if (setter != null && property.getSetter() != null && isOwnState) {
      addAccessor(property, property.getSetter(), setter, false);
    }
  }

  private void addField(
      KmProperty property, JvmFieldSignature jvm, List<KotlinFunction> constructors) {
    VariableElement real =
        ElementFilter.fieldsIn(type.element.getEnclosedElements()).stream()
            .filter(field -> field.getSimpleName().contentEquals(jvm.getName()))
            .findFirst()
            .orElse(null);
    List<AnnotationMirror> annotations =
        new ArrayList<>(
            new Annotations(type.types).of(real, property.getBackingFieldAnnotations()));
    // Kotlin puts what is written on a constructor's val on the parameter. It counts for results
    // too.
    if (isVisible(Attributes.getVisibility(property))) {
      constructors.stream()
          .flatMap(constructor -> constructor.parameters.stream())
          .filter(parameter -> parameter.getSimpleName().contentEquals(property.getName()))
          .forEach(parameter -> annotations.addAll(parameter.getAnnotationMirrors()));
    }
    boolean isBare = JvmExtensionsKt.getGetterSignature(property) == null; // As with @JvmField.
    Set<Modifier> modifiers =
        real != null
            ? real.getModifiers()
            : modifiers(isBare ? Attributes.getVisibility(property) : Visibility.PRIVATE);
    Head head = head(ElementKind.FIELD, property.getName(), modifiers, annotations, real);
    members.add(
        new Signature(type, new JvmMethodSignature("", "()V"), List.of())
            .field(
                head,
                property.getReturnType(),
                jvm.getDescriptor(),
                !Attributes.isLateinit(property)));
  }

  private void addAccessor(
      KmProperty property,
      KmPropertyAccessorAttributes declared,
      JvmMethodSignature jvm,
      boolean isHeld) {
    Signature signature = new Signature(type, jvm, List.of());
    Set<Modifier> modifiers =
        modifiers(isHeld ? Visibility.PUBLIC : Attributes.getVisibility(declared));
    if (type.declared.isEmpty() || isStatic(signature.origin)) {
      modifiers.add(Modifier.STATIC);
    }
    Head head =
        head(
            ElementKind.METHOD,
            isHeld ? "unbox" : jvm.getName().replaceFirst("[-$].*", ""),
            modifiers,
            signature.annotations(
                declared.getAnnotations(), JvmAttributes.getHasAnnotationsInBytecode(declared)),
            signature.origin);
    KmType value = property.getReturnType();
    KotlinFunction accessor =
        declared.equals(property.getGetter())
            ? signature.function(head, type.element, List.of(), value, false, null)
            : signature.function(
                head, type.element, List.of(setterParameter(property)), null, false, null);
    accessor.role = Role.ACCESSOR;
    accessor.property = property.getName();
    members.add(accessor);
  }

  /** A companion's annotated functions are shown as the static ones of the class around it. */
  private void addFunctions(KotlinClass owner) {
    boolean lends =
        owner.is(ClassKind.COMPANION_OBJECT) && !has(owner.element.getAnnotationMirrors(), "Tool");
    for (KmFunction declared : owner.container().getFunctions()) {
      JvmMethodSignature jvm = JvmExtensionsKt.getSignature(declared);
      boolean isLent = lends && JvmAttributes.getHasAnnotationsInBytecode(declared);
      if (jvm != null
          && Attributes.getKind(declared) != MemberKind.SYNTHESIZED
          && isLent != owner.equals(type)) {
        members.add(function(owner, declared, jvm));
      }
    }
  }

  private KotlinFunction function(KotlinClass owner, KmFunction declared, JvmMethodSignature jvm) {
    Signature signature = new Signature(owner, jvm, declared.getTypeParameters());
    List<AnnotationMirror> annotations =
        signature.annotations(
            declared.getAnnotations(), JvmAttributes.getHasAnnotationsInBytecode(declared));
    Visibility visibility = Attributes.getVisibility(declared);
    boolean isLent = !owner.equals(type);
    boolean isOutOfSight =
        isLent && !isVisible(Attributes.getVisibility(owner.declared.orElseThrow()));
    Set<Modifier> modifiers = modifiers(isOutOfSight ? Visibility.PRIVATE : visibility);
    boolean isOnObject = isLent || (owner.isObject() && has(annotations, "ToolAdapter"));
    if (isOnObject
        || owner.declared.isEmpty()
        || (isStatic(signature.origin) && !owner.isValueClass())) {
      modifiers.add(Modifier.STATIC);
    } else if (Attributes.getModality(declared) == Modality.ABSTRACT) {
      modifiers.add(Modifier.ABSTRACT);
    }
    List<KmValueParameter> parameters = parameters(declared);
    KotlinFunction function =
        signature.function(
            head(ElementKind.METHOD, declared.getName(), modifiers, annotations, signature.origin),
            type.element,
            parameters,
            declared.getReturnType(),
            Attributes.isSuspend(declared),
            isOnObject ? instanceOf(owner) : null);
    if (parameters.size() > declared.getValueParameters().size()) {
      function.role = Role.EXTENSION;
    } else if (visibility == Visibility.PUBLIC && !isLent) {
      function.role = Role.PUBLIC_FUNCTION;
    }
    // Jackson's module for Kotlin keeps the "is" of a function, too.
    if (parameters.isEmpty()
        && declared.getName().matches("is\\p{Lu}.*")
        && function.getReturnType().toString().matches("boolean|java\\.lang\\.Boolean")
        && !function.suspends()) {
      function.property = declared.getName();
    }
    return function;
  }

  /** The parameters as the JVM has them, with the context and the receiver first. */
  private static List<KmValueParameter> parameters(KmFunction function) {
    List<KmValueParameter> parameters = new ArrayList<>(function.getContextParameters());
    if (function.getReceiverParameterType() != null) {
      parameters.add(parameter("receiver", function.getReceiverParameterType()));
    }
    parameters.addAll(function.getValueParameters());
    return parameters;
  }

  private static KmValueParameter setterParameter(KmProperty property) {
    KmValueParameter declared = property.getSetterParameter();
    return declared != null ? declared : parameter("value", property.getReturnType());
  }

  private static KmValueParameter parameter(String name, KmType type) {
    KmValueParameter parameter = new KmValueParameter(name);
    parameter.setType(type);
    return parameter;
  }

  private static KotlinCall.Singleton instanceOf(KotlinClass object) {
    ClassName name = ClassName.get(object.element);
    return object.is(ClassKind.COMPANION_OBJECT)
        ? new KotlinCall.Singleton(name.enclosingClassName(), name.simpleName())
        : new KotlinCall.Singleton(name, "INSTANCE");
  }

  private Head head(
      ElementKind kind,
      String name,
      Set<Modifier> modifiers,
      List<AnnotationMirror> annotations,
      @Nullable Element origin) {
    return new Head(kind, type.classes.elements.getName(name), modifiers, annotations, origin);
  }

  private static Set<Modifier> modifiers(Visibility visibility) {
    return EnumSet.of(isVisible(visibility) ? Modifier.PUBLIC : Modifier.PRIVATE);
  }

  /** Generated code is part of the module, so it may use what is internal. */
  private static boolean isVisible(Visibility visibility) {
    return visibility == Visibility.PUBLIC || visibility == Visibility.INTERNAL;
  }

  private static boolean isStatic(@Nullable Element element) {
    return element != null && element.getModifiers().contains(Modifier.STATIC);
  }

  private static boolean has(List<? extends AnnotationMirror> annotations, String simpleName) {
    return annotations.stream().anyMatch(one -> Annotations.nameOf(one).endsWith("." + simpleName));
  }
}
