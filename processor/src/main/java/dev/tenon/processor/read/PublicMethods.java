package dev.tenon.processor.read;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.Lombok;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.MethodFamily.Declaration;
import dev.tenon.processor.source.Program;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Which methods become tools when a whole class is taken. */
final class PublicMethods {
  private static final Set<String> EVERY_CLASS =
      Set.of(
          "toString()",
          "hashCode()",
          "equals(java.lang.Object)",
          "clone()",
          "finalize()",
          "main(java.lang.String[])");
  private static final Set<String> EVERY_ENUM = Set.of("values()", "valueOf(java.lang.String)");

  /** The annotations of methods that are there for Tenon or a container to call. */
  private static final Set<String> CALLBACKS =
      Set.of(
          "ToolAdapter",
          "Autowired",
          "Inject",
          "Resource",
          "Value",
          "PersistenceContext",
          "PostConstruct",
          "PreDestroy",
          "Bean");

  /** How the names of the interfaces that hold such methods begin. */
  private static final List<String> LIFECYCLES =
      List.of(
          "java.lang.AutoCloseable",
          "org.springframework.beans.factory.",
          "org.springframework.context.");

  private PublicMethods() {}

  /** The {@code @Tool} on the method's class, if that makes a tool of it. */
  static Optional<Mark> covering(ExecutableElement method, Program program) {
    TypeElement owner = Program.ownerOf(method);
    if (!Marks.isOn(owner, "Tool") || !isOffered(method, program)) {
      return Optional.empty();
    }
    JavaTypes types = new JavaTypes(program, Direction.INPUT);
    MethodFamily alone = new MethodFamily(List.of(new Declaration(method, types.of(owner))));
    return Marks.on(owner)
        .tenon("Tool")
        .filter(
            mark ->
                MethodPattern.in(mark, "except").stream()
                    .noneMatch(pattern -> pattern.matches(alone, program)));
  }

  /** Whether the method is public, and part of the work that its class was written for. */
  static boolean isOffered(ExecutableElement method, Program program) {
    if (!method.getModifiers().contains(Modifier.PUBLIC) || !KotlinMembers.isOffered(method)) {
      return false;
    }
    TypeElement owner = Program.ownerOf(method);
    String signature = program.erasedSignature(method);
    return !EVERY_CLASS.contains(signature)
        && !(owner.getKind() == ElementKind.ENUM && EVERY_ENUM.contains(signature))
        && owner.getRecordComponents().stream()
            .noneMatch(component -> signature.equals(component.getSimpleName() + "()"))
        && !Lombok.wrote(method)
        && !isCallback(method, owner, program);
  }

  private static boolean isCallback(ExecutableElement method, TypeElement owner, Program program) {
    JavaTypes types = new JavaTypes(program, Direction.INPUT);
    return Marks.on(method).all().stream().anyMatch(mark -> CALLBACKS.contains(mark.simpleName()))
        || types.hierarchy(types.of(owner)).stream()
            .map(JavaType::declaration)
            .filter(above -> LIFECYCLES.stream().anyMatch(above.toString()::startsWith))
            .flatMap(above -> ElementFilter.methodsIn(above.getEnclosedElements()).stream())
            .anyMatch(
                callback ->
                    KotlinMembers.real(method) instanceof ExecutableElement real
                        && program.elements.overrides(real, callback, owner));
  }
}
