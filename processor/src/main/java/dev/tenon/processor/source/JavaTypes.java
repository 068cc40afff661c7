package dev.tenon.processor.source;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.tenon.processor.model.Direction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/** Makes {@link JavaType}s from the compiler's mirrors. */
public final class JavaTypes {

  private final Program program;
  private final Direction direction;

  /** The direction decides what wildcards and {@code @NullMarked} stand for. */
  public JavaTypes(Program program, Direction direction) {
    this.program = program;
    this.direction = direction;
  }

  /** What the variables of a class or a method stand for. */
  public record Bindings(Map<String, JavaType> byVariable) {
    /** Leaves every variable unbound. */
    public static final Bindings NONE = new Bindings(Map.of());

    /** Binds a class's variables to this type's arguments. */
    public static Bindings of(JavaType type) {
      Map<String, JavaType> bound = new HashMap<>();
      for (int i = 0; i < type.arguments().size(); i++) {
        bound.put(keyOf(type.declaration().getTypeParameters().get(i)), type.arguments().get(i));
      }
      return new Bindings(bound);
    }

    /** The bindings under which the pattern is the actual type, if there are any. */
    public static Optional<Bindings> unify(JavaType pattern, JavaType actual) {
      Bindings found = new Bindings(new HashMap<>());
      return found.match(pattern, actual) ? Optional.of(found) : Optional.empty();
    }

    private boolean match(JavaType pattern, JavaType actual) {
      if (pattern.isVariable()) {
        JavaType earlier = byVariable.putIfAbsent(keyOf(requireNonNull(pattern.element())), actual);
        return !actual.name().isPrimitive()
            && (earlier == null || earlier.name().equals(actual.name()));
      }
      int count = pattern.arguments().size();
      boolean alike =
          pattern.isArray() ? actual.isArray() : pattern.erasure().equals(actual.erasure());
      return alike
          && count == actual.arguments().size()
          && IntStream.range(0, count)
              .allMatch(i -> match(pattern.arguments().get(i), actual.arguments().get(i)));
    }

    private static String keyOf(Element variable) {
      Element generic = ((TypeParameterElement) variable).getGenericElement();
      return generic.getKind() + " " + generic.getSimpleName() + " " + variable.getSimpleName();
    }
  }

  /** A class with its own variables as its arguments. */
  public JavaType of(TypeElement type) {
    return of(type, Bindings.NONE);
  }

  /** A class with its variables bound. */
  public JavaType of(TypeElement type, Bindings bindings) {
    return resolve(type.asType(), new Scope(bindings, Map.of(), false), "");
  }

  /** A field's type or a method's return type, with the declaration's annotations too. */
  public JavaType ofMember(Element member, Bindings bindings) {
    TypeMirror type =
        member instanceof ExecutableElement method ? method.getReturnType() : member.asType();
    return declaredAs(member, resolve(type, scope(member, ClassFile.OWN_TYPE, bindings), ""));
  }

  /** A parameter's type, with the declaration's annotations too. */
  public JavaType ofParameter(ExecutableElement method, int index, Bindings bindings) {
    VariableElement parameter = method.getParameters().get(index);
    return declaredAs(parameter, resolve(parameter.asType(), scope(method, index, bindings), ""));
  }

  /** The bindings, and for each of the method's own variables its bound, if that is one type. */
  Bindings withBounds(ExecutableElement method, Bindings bindings) {
    Bindings all = new Bindings(new HashMap<>(bindings.byVariable()));
    for (TypeParameterElement variable : method.getTypeParameters()) {
      if (variable.getBounds().size() == 1) {
        JavaType bound = resolve(variable.getBounds().get(0), new Scope(all, Map.of(), false), "");
        if (!bound.is("java.lang.Object")
            && bound.flatten().noneMatch(part -> variable.equals(part.element()))) {
          all.byVariable().put(Bindings.keyOf(variable), bound);
        }
      }
    }
    return all;
  }

  /** The type's supertypes but {@code Object}, each after its own, and last the type itself. */
  public List<JavaType> hierarchy(JavaType type) {
    Map<TypeName, JavaType> found = new LinkedHashMap<>();
    collect(type, found);
    return List.copyOf(found.values());
  }

  /** The type as that class, if it is one. */
  public Optional<JavaType> asSuper(JavaType type, String qualifiedName) {
    return type.isDeclared()
        ? hierarchy(type).stream().filter(above -> above.is(qualifiedName)).findFirst()
        : Optional.empty();
  }

  private record Scope(Bindings bindings, Map<String, List<Mark>> hidden, boolean nullMarked) {}

  private Scope scope(Element member, int position, Bindings bindings) {
    return new Scope(
        bindings,
        KotlinMembers.typeMarks(member, position)
            .or(() -> program.classFile(member).map(file -> file.typeMarks(member, position)))
            .orElse(Map.of()),
        direction == Direction.OUTPUT && isNullMarked(member));
  }

  private static boolean isNullMarked(Element member) {
    for (Element scope = member; scope != null; scope = scope.getEnclosingElement()) {
      if (Marks.isOn(scope.getAnnotationMirrors(), "org.jspecify.annotations.NullUnmarked")) {
        return false;
      } else if (Marks.isOn(scope.getAnnotationMirrors(), "org.jspecify.annotations.NullMarked")) {
        return true;
      }
    }
    return false;
  }

  private static JavaType declaredAs(Element declaration, JavaType type) {
    Marks own = Marks.on(declaration);
    return withoutCopies(type, own).with(own);
  }

  /**
   * In {@code @Size String[] a}, javac puts the annotation on both {@code a} and {@code String}.
   */
  private static JavaType withoutCopies(JavaType type, Marks declared) {
    if (type.isArray()) {
      return JavaType.arrayOf(withoutCopies(type.arguments().get(0), declared), type.marks());
    }
    Set<String> names = declared.all().stream().map(Mark::name).collect(Collectors.toSet());
    return type.withOnly(type.marks().only(mark -> !names.contains(mark.name())));
  }

  private void collect(JavaType type, Map<TypeName, JavaType> found) {
    if (type.is("java.lang.Object") || found.containsKey(type.erasure())) {
      return;
    }
    Scope scope = new Scope(Bindings.of(type), Map.of(), false);
    List<TypeMirror> above = new ArrayList<>(type.declaration().getInterfaces());
    above.add(type.declaration().getSuperclass());
    for (TypeMirror supertype : above) {
      if (supertype.getKind() != TypeKind.NONE) {
        collect(resolve(supertype, scope, ""), found);
      }
    }
    found.put(type.erasure(), type);
  }

  private JavaType resolve(TypeMirror type, Scope scope, String path) {
    Marks shown = Marks.of(type.getAnnotationMirrors());
    Marks hidden = new Marks(scope.hidden().getOrDefault(path, List.of()));
    Marks marks = shown.and(hidden.only(mark -> shown.named(mark.name()).isEmpty()));
    // JSpecify's scopes stand for that annotation on every type in them.
    Marks scoped = scope.nullMarked() ? marks.and(Marks.NEVER_NULL) : marks;
    return switch (type.getKind()) {
      case ERROR -> throw new MissingType(type.toString());
      case ARRAY ->
          JavaType.arrayOf(
              resolve(((ArrayType) type).getComponentType(), scope, path + "["), scoped);
      case DECLARED -> declared((DeclaredType) type, scope, path, scoped);
      case TYPEVAR -> variable(((TypeVariable) type).asElement(), scope, marks);
      default -> new JavaType(TypeName.get(type), null, List.of(), marks, false);
    };
  }

  private static JavaType variable(Element variable, Scope scope, Marks marks) {
    JavaType bound = scope.bindings().byVariable().get(Bindings.keyOf(variable));
    TypeName name = TypeVariableName.get(variable.getSimpleName().toString());
    return bound != null
        ? bound.with(marks)
        : new JavaType(name, variable, List.of(), marks, false);
  }

  private JavaType declared(DeclaredType type, Scope scope, String path, Marks marks) {
    TypeElement element = (TypeElement) type.asElement();
    List<? extends TypeMirror> written = type.getTypeArguments();
    List<JavaType> arguments = new ArrayList<>();
    boolean loose = false;
    for (TypeParameterElement parameter : element.getTypeParameters()) {
      int i = arguments.size();
      TypeMirror argument = i < written.size() ? written.get(i) : null;
      JavaType resolved;
      if (argument == null) {
        resolved = upperBound(parameter);
      } else if (argument.getKind() == TypeKind.WILDCARD) {
        resolved = wildcard((WildcardType) argument, parameter, scope, path + i + ";");
      } else {
        resolved = resolve(argument, scope, path + i + ";");
      }
      loose |= resolved.loose() || argument == null || argument.getKind() == TypeKind.WILDCARD;
      arguments.add(resolved);
    }
    return JavaType.declared(element, arguments, marks, loose);
  }

  private JavaType wildcard(
      WildcardType wildcard, TypeParameterElement parameter, Scope scope, String path) {
    TypeMirror bound = wildcard.getExtendsBound();
    if (bound == null && direction == Direction.INPUT) {
      bound = wildcard.getSuperBound();
    }
    JavaType type = bound == null ? upperBound(parameter) : resolve(bound, scope, path + "*");
    Marks hidden = new Marks(scope.hidden().getOrDefault(path, List.of()));
    return type.with(Marks.of(wildcard.getAnnotationMirrors()).and(hidden));
  }

  /** A generic bound may mention the variable again, so such a variable is left unbound. */
  private JavaType upperBound(TypeParameterElement parameter) {
    TypeElement bound =
        (TypeElement) program.types.asElement(program.types.erasure(parameter.asType()));
    return bound.getTypeParameters().isEmpty()
        ? JavaType.declared(bound, List.of(), Marks.NONE, false)
        : variable(parameter, new Scope(Bindings.NONE, Map.of(), false), Marks.NONE);
  }
}
