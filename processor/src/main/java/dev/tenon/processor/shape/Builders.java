package dev.tenon.processor.shape;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes.Bindings;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MissingType;
import dev.tenon.processor.source.Program;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** Finds the builder of a class: the one that Jackson is told of, or one of a usual pattern. */
final class Builders {
  static final String IMMUTABLE = "org.immutables.value.Value.Immutable";
  private static final Set<String> FACTORY_NAMES = Set.of("builder", "newBuilder");

  private final ShapeReader shapes;
  private final Reading reading;
  private final Program program;
  private final JavaType built;

  Builders(ShapeReader shapes, JavaType built) {
    this.shapes = shapes;
    this.reading = shapes.reading;
    this.program = reading.program;
    this.built = built.firm();
  }

  /** Whether the class's abstract methods are its properties, which a generator implements. */
  static boolean isValueTemplate(TypeElement type) {
    return Stream.of(IMMUTABLE, "com.google.auto.value.AutoValue")
        .anyMatch(name -> Marks.isOn(type.getAnnotationMirrors(), name));
  }

  /** The class that {@code @JsonDeserialize} names. */
  Optional<TypeElement> named() {
    return Marks.on(built.declaration()).jackson("JsonDeserialize").stream()
        .flatMap(mark -> mark.types("builder").stream())
        .map(type -> (TypeElement) program.types.asElement(type))
        .filter(type -> !Program.isPlatform(type))
        .findFirst();
  }

  /** Lombok names a class that other packages cannot see, and has {@code builder()} for them. */
  Optional<Builder> declared(TypeElement type) {
    program.awaitLombok(type);
    Mark settings =
        Marks.on(type).jackson("JsonPOJOBuilder").orElse(new Mark("JsonPOJOBuilder", Map.of()));
    JavaType bound = bound(type);
    return Stream.concat(new Creators(shapes, bound).annotated().stream(), plainConstructors(type))
        .filter(start -> reading.canSee(type))
        .flatMap(
            start ->
                method(bound, settings.text("buildMethodName", "build"))
                    .map(
                        build ->
                            new Builder(
                                bound, start, bound, build, settings.text("withPrefix", "with")))
                    .stream())
        .findFirst()
        .or(() -> fromFactory(built));
  }

  Optional<Builder> usual() {
    return fromFactory(built).or(this::nested).or(this::ofImmutables);
  }

  private Optional<Builder> fromFactory(JavaType owner) {
    return ElementFilter.methodsIn(program.members(owner.declaration())).stream()
        .filter(one -> FACTORY_NAMES.contains(one.getSimpleName().toString()))
        .filter(one -> Program.isStatic(one) && one.getParameters().isEmpty())
        .flatMap(
            start ->
                shapes.types.ofMember(start, Bindings.NONE).element() instanceof TypeElement type
                    ? startedBy(start, owner, type).stream()
                    : Stream.empty())
        .findFirst();
  }

  private Optional<Builder> nested() {
    return ElementFilter.typesIn(program.members(built.declaration())).stream()
        .filter(type -> type.getSimpleName().contentEquals("Builder"))
        .flatMap(
            type ->
                plainConstructors(type)
                    .flatMap(start -> startedBy(start, bound(type), type).stream()))
        .findFirst();
  }

  private Optional<Builder> ofImmutables() {
    TypeElement type = built.declaration();
    if (!Marks.isOn(type.getAnnotationMirrors(), IMMUTABLE)) {
      return Optional.empty();
    }
    String simpleName = "Immutable" + type.getSimpleName().toString().replaceFirst("^Abstract", "");
    String name = ClassName.get(program.packageOf(type), simpleName).canonicalName();
    TypeElement generated = program.elements.getTypeElement(name);
    if (generated == null && program.isSource(type)) {
      throw new MissingType(name);
    }
    return Optional.ofNullable(generated)
        .filter(reading::canSee)
        .flatMap(found -> fromFactory(bound(found)));
  }

  private Optional<Builder> startedBy(ExecutableElement start, JavaType owner, TypeElement type) {
    Types types = program.types;
    TypeMirror wanted = types.erasure(built.declaration().asType());
    JavaType bound = bound(type);
    return method(bound, "build")
        .filter(build -> reading.canSee(start) && reading.canSee(type) && reading.canSee(build))
        .filter(build -> types.isSubtype(types.erasure(build.getReturnType()), wanted))
        .map(build -> new Builder(bound, start, owner, build, ""));
  }

  private Stream<ExecutableElement> plainConstructors(TypeElement type) {
    return ElementFilter.constructorsIn(program.members(type)).stream()
        .filter(one -> Creators.isConcrete(type) && one.getParameters().isEmpty());
  }

  private Optional<ExecutableElement> method(JavaType type, String name) {
    return shapes.types.hierarchy(type).stream()
        .flatMap(owner -> ElementFilter.methodsIn(program.members(owner.declaration())).stream())
        .filter(one -> one.getSimpleName().contentEquals(name) && Accessor.takesNothing(one))
        .reduce((inherited, own) -> own);
  }

  /** A builder repeats the variables of its class, and may add some for its own type. */
  private JavaType bound(TypeElement builder) {
    List<String> names =
        built.declaration().getTypeParameters().stream()
            .map(variable -> variable.getSimpleName().toString())
            .toList();
    JavaType object = shapes.types.of(program.elements.getTypeElement("java.lang.Object"));
    List<JavaType> arguments =
        builder.getTypeParameters().stream()
            .map(variable -> names.indexOf(variable.getSimpleName().toString()))
            .map(index -> index < 0 ? object : built.arguments().get(index))
            .toList();
    return JavaType.declared(builder, arguments, Marks.NONE, false);
  }
}
