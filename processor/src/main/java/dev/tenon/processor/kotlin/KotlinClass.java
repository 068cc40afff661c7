package dev.tenon.processor.kotlin;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import kotlin.metadata.Attributes;
import kotlin.metadata.ClassKind;
import kotlin.metadata.KmClass;
import kotlin.metadata.KmDeclarationContainer;
import kotlin.metadata.KmEnumEntry;
import kotlin.metadata.KmPackage;
import kotlin.metadata.jvm.JvmMetadataUtil;
import kotlin.metadata.jvm.KotlinClassMetadata;
import org.jspecify.annotations.Nullable;

/** A class, an object or the top level of a file, as its {@code Metadata} annotation has it. */
public final class KotlinClass {
  final TypeElement element;
  final KotlinClasses classes;
  final KotlinTypes types;

  /** Empty for a file, and for metadata that cannot be read. */
  final Optional<KmClass> declared;

  private final Optional<KmDeclarationContainer> container;
  private final boolean isAtLeast24;
  private @Nullable List<Element> members;

  KotlinClass(TypeElement element, AnnotationMirror annotation, KotlinClasses classes) {
    this.element = element;
    this.classes = classes;
    this.types = new KotlinTypes(classes);
    Optional<KotlinClassMetadata> metadata = read(annotation);
    this.container = metadata.flatMap(KotlinClass::containerOf);
    this.declared = container.filter(KmClass.class::isInstance).map(KmClass.class::cast);
    this.isAtLeast24 =
        metadata
            .map(KotlinClassMetadata::getVersion)
            .filter(version -> version.getMajor() * 100 + version.getMinor() >= 204)
            .isPresent();
  }

  /** Whether the metadata lists the members. That of a {@code @JvmMultifileClass} does not. */
  public boolean isReadable() {
    return container.isPresent();
  }

  /** Whether it is declared with {@code value class}. */
  public boolean isValueClass() {
    return declared.map(KmClass::getInlineClassUnderlyingType).isPresent();
  }

  /** The members as they were declared, in place of those that the compiler shows. */
  public List<Element> members() {
    if (members == null) {
      members =
          isReadable() && !is(ClassKind.ANNOTATION_CLASS)
              ? new MemberReader(this).read()
              : List.copyOf(element.getEnclosedElements());
    }
    return members;
  }

  /** The functions, constructors and accessors among {@link #members}. */
  public Stream<KotlinFunction> functions() {
    return members().stream()
        .filter(KotlinFunction.class::isInstance)
        .map(KotlinFunction.class::cast);
  }

  /** The getter of what a value class holds. */
  public KotlinFunction valueGetter() {
    return functions().filter(one -> holds(one.property)).findFirst().orElseThrow();
  }

  /** The direct subclasses of a sealed type, which kapt's stubs do not list. */
  public List<TypeMirror> sealedSubclasses() {
    return declared.stream()
        .flatMap(own -> own.getSealedSubclasses().stream())
        .map(name -> types.find(name).orElseThrow().asType())
        .toList();
  }

  /** The entries of an enum that kapt left out, since Java cannot spell their names. */
  public List<String> unspeakableEntries() {
    return declared.stream()
        .flatMap(own -> own.getKmEnumEntries().stream())
        .map(KmEnumEntry::getName)
        .filter(name -> !SourceVersion.isName(name))
        .toList();
  }

  /** The properties whose fields kapt left out, along with any annotations that they have. */
  public List<String> hiddenFields() {
    return classes.metadataHasAnnotations()
        ? List.of()
        : ElementFilter.fieldsIn(members()).stream()
            .filter(field -> field instanceof KotlinVariable own && own.origin().isEmpty())
            .map(Object::toString)
            .toList();
  }

  KmDeclarationContainer container() {
    return container.orElseGet(KmPackage::new);
  }

  boolean is(ClassKind kind) {
    return declared.filter(own -> Attributes.getKind(own) == kind).isPresent();
  }

  /** Whether it is an {@code object}, or a companion. */
  public boolean isObject() {
    return is(ClassKind.OBJECT) || is(ClassKind.COMPANION_OBJECT);
  }

  /** Whether this is a value class around that property. */
  boolean holds(@Nullable String property) {
    return declared
        .map(KmClass::getInlineClassUnderlyingPropertyName)
        .filter(name -> name.equals(property))
        .isPresent();
  }

  Optional<KotlinClass> companion() {
    return declared
        .filter(own -> own.getCompanionObject() != null)
        .flatMap(own -> types.find(own.getName() + "." + own.getCompanionObject()))
        .flatMap(classes::of);
  }

  boolean listsAnnotations() {
    return isAtLeast24
        || container().getFunctions().stream().anyMatch(one -> !one.getAnnotations().isEmpty());
  }

  private static Optional<KmDeclarationContainer> containerOf(KotlinClassMetadata metadata) {
    if (metadata instanceof KotlinClassMetadata.Class type) {
      return Optional.of(type.getKmClass());
    }
    return metadata instanceof KotlinClassMetadata.FileFacade file
        ? Optional.of(file.getKmPackage())
        : Optional.empty();
  }

  private static Optional<KotlinClassMetadata> read(AnnotationMirror annotation) {
    Map<String, Object> values = new HashMap<>();
    annotation
        .getElementValues()
        .forEach(
            (member, value) -> values.put(member.getSimpleName().toString(), value.getValue()));
    try {
      return Optional.of(
          KotlinClassMetadata.readLenient(
              JvmMetadataUtil.Metadata(
                  (Integer) values.get("k"),
                  items(values.get("mv")).mapToInt(Integer.class::cast).toArray(),
                  items(values.get("d1")).toArray(String[]::new),
                  items(values.get("d2")).toArray(String[]::new),
                  (String) values.get("xs"),
                  (String) values.get("pn"),
                  (Integer) values.get("xi"))));
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  private static Stream<Object> items(@Nullable Object array) {
    return array instanceof List<?> list
        ? list.stream().map(item -> ((AnnotationValue) item).getValue())
        : Stream.empty();
  }
}
