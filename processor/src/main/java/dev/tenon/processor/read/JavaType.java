package dev.tenon.processor.read;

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
record JavaType(
    TypeName name,
    @Nullable Element element,
    List<JavaType> arguments,
    Marks marks,
    boolean loose) {

  static JavaType arrayOf(JavaType component, Marks marks) {
    return new JavaType(
        ArrayTypeName.of(component.name), null, List.of(component), marks, component.loose);
  }

  static JavaType declared(TypeElement type, List<JavaType> arguments, Marks marks, boolean loose) {
    ClassName raw = ClassName.get(type);
    TypeName[] names = arguments.stream().map(JavaType::name).toArray(TypeName[]::new);
    TypeName name = names.length == 0 ? raw : ParameterizedTypeName.get(raw, names);
    return new JavaType(name, type, arguments, marks, loose);
  }

  boolean isArray() {
    return name instanceof ArrayTypeName;
  }

  boolean isVariable() {
    return name instanceof TypeVariableName;
  }

  boolean isDeclared() {
    return element != null && !isVariable();
  }

  boolean is(String qualifiedName) {
    return isDeclared() && declaration().getQualifiedName().contentEquals(qualifiedName);
  }

  TypeElement declaration() {
    return (TypeElement) requireNonNull(element);
  }

  TypeName erasure() {
    if (isArray()) {
      return ArrayTypeName.of(arguments.get(0).erasure());
    }
    return name instanceof ParameterizedTypeName generic ? generic.rawType() : name;
  }

  /** This type and every type inside it. */
  Stream<JavaType> flatten() {
    return Stream.concat(Stream.of(this), arguments.stream().flatMap(JavaType::flatten));
  }

  /** This type with more annotations, which take precedence. */
  JavaType with(Marks more) {
    return withOnly(more.and(marks));
  }

  JavaType withOnly(Marks others) {
    return new JavaType(name, element, arguments, others, loose);
  }

  /** This type with the annotations, at every depth, of another declaration of the same value. */
  JavaType mergedWith(JavaType other) {
    List<JavaType> merged = new ArrayList<>(arguments);
    if (erasure().equals(other.erasure()) && arguments.size() == other.arguments.size()) {
      for (int i = 0; i < merged.size(); i++) {
        merged.set(i, merged.get(i).mergedWith(other.arguments.get(i)));
      }
    }
    return new JavaType(name, element, merged, marks.and(other.marks), loose);
  }

  /** This type as generated code holds it once it has been cast. */
  JavaType firm() {
    return new JavaType(
        name, element, arguments.stream().map(JavaType::firm).toList(), marks, false);
  }

  /** Tells apart types that differ in the annotations of their arguments. */
  String key() {
    return arguments.stream()
        .map(argument -> argument.marks.all() + argument.key())
        .collect(joining(",", erasure() + "<", ">"));
  }

  /** The type as a person would write it. */
  String display() {
    if (isArray()) {
      return arguments.get(0).display() + "[]";
    }
    String own = element == null ? name.toString() : element.getSimpleName().toString();
    return arguments.isEmpty()
        ? own
        : arguments.stream().map(JavaType::display).collect(joining(", ", own + "<", ">"));
  }
}
