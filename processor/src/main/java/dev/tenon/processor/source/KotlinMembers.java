package dev.tenon.processor.source;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.kotlin.Declaration;
import dev.tenon.processor.kotlin.KotlinFunction;
import dev.tenon.processor.model.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;

/** What the readers ask of a member that may be Kotlin's. For any other, nothing changes. */
public final class KotlinMembers {

  private KotlinMembers() {}

  /** What a class file's type annotations would say, by their path in the notation of the JVMS. */
  static Optional<Map<String, List<Mark>>> typeMarks(Element member, int position) {
    Element typed =
        position == ClassFile.OWN_TYPE
            ? member
            : ((ExecutableElement) member).getParameters().get(position);
    if (!(typed instanceof Declaration declared)) {
      return Optional.empty();
    }
    Map<String, List<Mark>> byPath = new HashMap<>();
    declared
        .typeNotes()
        .forEach(
            (path, note) -> {
              List<Mark> marks = new ArrayList<>(Marks.of(note.annotations()).all());
              if (note.nullable() || note.nonNull()) {
                marks.addAll((note.nullable() ? Marks.MAY_BE_NULL : Marks.NEVER_NULL).all());
              }
              byPath.put(path, marks);
            });
    return Optional.of(byPath);
  }

  /** The member, with the way to call it if that is not Java's. */
  public static Member of(Member plain, Element element, TypeName result) {
    return element instanceof Declaration declared
        ? declared.call(result).map(plain::calledAs).orElse(plain)
        : plain;
  }

  /** An override has the defaults of the function that it overrides, and is called through that. */
  public static ExecutableElement called(MethodFamily family, ExecutableElement tool) {
    return family
        .specificFirst()
        .map(MethodFamily.Declaration::method)
        .filter(method -> method instanceof KotlinFunction function && function.hasDefaults())
        .findFirst()
        .orElse(tool);
  }

  /** The property that a method gets or sets by Kotlin's rules, or that its override does. */
  public static Optional<String> property(
      ExecutableElement method, List<JavaType> owners, Program program) {
    return owners.stream()
        .flatMap(owner -> program.kotlin.of(owner.declaration()).stream())
        .flatMap(owner -> owner.functions())
        .filter(function -> function.getSimpleName().contentEquals(method.getSimpleName()))
        .filter(function -> function.getParameters().size() == method.getParameters().size())
        .flatMap(function -> function.property().stream())
        .findFirst();
  }

  /** Whether the member was declared in Kotlin. */
  public static boolean isKotlins(Element member) {
    return member instanceof Declaration;
  }

  /** Whether kapt's stub leaves the member out, and its KDoc with it. */
  public static boolean isHidden(Element member) {
    return Declaration.real(member).isEmpty();
  }

  /** What to give to the compiler's own utilities. */
  public static Element real(Element member) {
    return Declaration.nearestReal(member);
  }

  /** Whether this is a {@code suspend} function. */
  public static boolean suspends(Element method) {
    return method instanceof KotlinFunction function && function.suspends();
  }

  /** Whether a method is none of those that {@code @Tool} on a Kotlin class passes over. */
  public static boolean isOffered(ExecutableElement method) {
    return !(method instanceof KotlinFunction function)
        || function.role() == KotlinFunction.Role.PUBLIC_FUNCTION;
  }
}
