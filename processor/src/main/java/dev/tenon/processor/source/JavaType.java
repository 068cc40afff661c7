package dev.tenon.processor.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * A type with its variables bound and its wildcards replaced by their bounds. Unlike a mirror, it
 * keeps its annotations through substitution, and has those that a class file hid.
 *
 * @param name the type as generated code writes it
 * @param element the class, or the variable if it is unbound; null for a primitive or an array
 * @param arguments the type arguments, or an array's component
 * @param loose the declared type is raw or has wildcards, so it is not exactly {@code name}
 */
public record JavaType(
    TypeName name,
    @Nullable Element element,
    List<JavaType> arguments,
    Marks marks,
    boolean loose) {

  /** An array of the component. */
  public static JavaType arrayOf(JavaType component, Marks marks) {
    return new JavaType(
        ArrayTypeName.of(component.name), null, List.of(component), marks, component.loose);
  }

  /** A class with these type arguments. */
  public static JavaType declared(
      TypeElement type, List<JavaType> arguments, Marks marks, boolean loose) {
    ClassName raw = ClassName.get(type);
    TypeName[] names = arguments.stream().map(JavaType::name).toArray(TypeName[]::new);
    TypeName name = names.length == 0 ? raw : ParameterizedTypeName.get(raw, names);
    return new JavaType(name, type, arguments, marks, loose);
  }

  /** Whether this is an array. */
  public boolean isArray() {
    return name instanceof ArrayTypeName;
  }

  /** Whether this is a variable that nothing binds. */
  public boolean isVariable() {
    return name instanceof TypeVariableName;
  }

  /** Whether this is a class or an interface. */
  public boolean isDeclared() {
    return element != null && !isVariable();
  }

  /** Whether this is just that class, and no subclass. */
  public boolean is(String qualifiedName) {
    return isDeclared() && declaration().getQualifiedName().contentEquals(qualifiedName);
  }

  /** The class of a type that {@link #isDeclared}. */
  public TypeElement declaration() {
    return (TypeElement) requireNonNull(element);
  }

  /** The type without its arguments. */
  public TypeName erasure() {
    if (isArray()) {
      return ArrayTypeName.of(arguments.get(0).erasure());
    }
    return name instanceof ParameterizedTypeName generic ? generic.rawType() : name;
  }

  /** This type and every type inside it. */
  public Stream<JavaType> flatten() {
    return Stream.concat(Stream.of(this), arguments.stream().flatMap(JavaType::flatten));
  }

  /** This type with more annotations, which take precedence. */
  public JavaType with(Marks more) {
    return withOnly(more.and(marks));
  }

  /** This type with other annotations in place of its own. */
  public JavaType withOnly(Marks others) {
    return new JavaType(name, element, arguments, others, loose);
  }

  /** This type with the annotations, at every depth, of another declaration of the same value. */
  public JavaType mergedWith(JavaType other) {
    List<JavaType> merged = new ArrayList<>(arguments);
    if (erasure().equals(other.erasure()) && arguments.size() == other.arguments.size()) {
      for (int i = 0; i < merged.size(); i++) {
        merged.set(i, merged.get(i).mergedWith(other.arguments.get(i)));
      }
    }
    return new JavaType(name, element, merged, marks.and(other.marks), loose);
  }

  /** This type as generated code holds it once it has been cast. */
  public JavaType firm() {
    return new JavaType(
        name, element, arguments.stream().map(JavaType::firm).toList(), marks, false);
  }

  /** Tells apart types that differ in the annotations of their arguments. */
  public String key() {
    return arguments.stream()
        .map(argument -> argument.marks.all() + argument.key())
        .collect(joining(",", erasure() + "<", ">"));
  }

  /** The type as a person would write it. */
  public String display() {
    if (isArray()) {
      return arguments.get(0).display() + "[]";
    }
    String own = element == null ? name.toString() : element.getSimpleName().toString();
    return arguments.isEmpty()
        ? own
        : arguments.stream().map(JavaType::display).collect(joining(", ", own + "<", ">"));
  }
}
