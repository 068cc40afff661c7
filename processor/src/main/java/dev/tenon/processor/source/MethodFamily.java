package dev.tenon.processor.source;

import static java.util.stream.Collectors.joining;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.source.JavaTypes.Bindings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * A method of a class, with every declaration that it overrides.
 *
 * @param declarations from the most general to the most specific
 */
public record MethodFamily(List<Declaration> declarations) {
  /** A method, and its class as a supertype of the class that is being read. */
  public record Declaration(ExecutableElement method, JavaType owner) {
    /** In {@code <S extends T> S save(S entity)}, S stands for what T does. */
    public Bindings bindings(JavaTypes types) {
      return types.withBounds(method, Bindings.of(owner));
    }
  }

  /** The methods of a class that pass the test in any declaration, a base's first. */
  public static List<MethodFamily> of(
      TypeElement type, Program program, Predicate<ExecutableElement> test) {
    JavaTypes types = new JavaTypes(program, Direction.INPUT);
    List<Declaration> all = new ArrayList<>();
    for (JavaType owner : types.hierarchy(types.of(type))) {
      for (ExecutableElement method :
          ElementFilter.methodsIn(program.members(owner.declaration()))) {
        boolean inherited =
            !method.getModifiers().contains(Modifier.PRIVATE)
                && !(Program.isStatic(method) && owner.declaration().getKind().isInterface());
        if (inherited || owner.declaration().equals(type)) {
          all.add(new Declaration(method, owner));
        }
      }
    }
    Set<String> names = new HashSet<>();
    all.stream()
        .filter(one -> test.test(one.method()))
        .forEach(one -> names.add(one.method().getSimpleName().toString()));
    Map<String, List<Declaration>> bySignature = new LinkedHashMap<>();
    for (Declaration one : all) {
      if (names.contains(one.method().getSimpleName().toString())) {
        bySignature.computeIfAbsent(signature(one, types), unused -> new ArrayList<>()).add(one);
      }
    }
    return bySignature.values().stream()
        .filter(family -> family.stream().anyMatch(one -> test.test(one.method())))
        .map(MethodFamily::new)
        .toList();
  }

  /** The method's name. */
  public String name() {
    return last().method().getSimpleName().toString();
  }

  /** The most specific declaration. */
  public Declaration last() {
    return declarations.get(declarations.size() - 1);
  }

  /** The most specific declaration that has one of Tenon's annotations. */
  public Optional<Declaration> marked(String annotation) {
    return specificFirst().filter(one -> Marks.isOn(one.method(), annotation)).findFirst();
  }

  /** The most specific declaration whose own annotation says that it is a tool. */
  public Optional<Declaration> asTool(Program program) {
    return specificFirst().filter(one -> program.isTool(one.method())).findFirst();
  }

  /** The declarations, each before those that it overrides. */
  public Stream<Declaration> specificFirst() {
    return IntStream.range(0, declarations.size())
        .mapToObj(i -> declarations.get(declarations.size() - 1 - i));
  }

  /** A parameter's type, with the annotations that any declaration gives it. */
  public JavaType parameter(int index, JavaTypes types) {
    return specificFirst()
        .map(one -> types.ofParameter(one.method(), index, one.bindings(types)))
        .reduce(JavaType::mergedWith)
        .orElseThrow();
  }

  /** The return type of the most specific declaration. */
  public JavaType result(JavaTypes types) {
    return types.ofMember(last().method(), last().bindings(types));
  }

  /** The method as a diagnostic names it. */
  public String display(JavaTypes types) {
    ExecutableElement method = marked("Tool").orElse(last()).method();
    return IntStream.range(0, method.getParameters().size())
        .mapToObj(i -> parameter(i, types).display())
        .collect(
            joining(
                ", ",
                Program.ownerOf(method).getSimpleName() + "." + method.getSimpleName() + "(",
                ")"));
  }

  private static String signature(Declaration declaration, JavaTypes types) {
    ExecutableElement method = declaration.method();
    try {
      return IntStream.range(0, method.getParameters().size())
          .mapToObj(
              i -> types.ofParameter(method, i, declaration.bindings(types)).erasure().toString())
          .collect(joining(",", method.getSimpleName() + "(", ")"));
    } catch (MissingType reportedWhenTheMethodIsRead) {
      return method.toString();
    }
  }
}
