package dev.tenon.processor.read;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.Program;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * A method as an annotation names it: {@code find}, {@code find(int)} or {@code find(int id)}.
 *
 * @param parameters the words of each; null for every overload
 */
record MethodPattern(String text, String name, @Nullable List<List<String>> parameters) {
  static List<MethodPattern> in(Mark mark, String member) {
    return mark.texts(member).stream().map(MethodPattern::parse).toList();
  }

  private static MethodPattern parse(String text) {
    String bare = text.strip().replace("...", "[] ");
    while (bare.matches(".*<[^<>]*>.*")) {
      bare = bare.replaceAll("<[^<>]*>", "");
    }
    int open = bare.indexOf('(');
    if (open < 0 || !bare.endsWith(")")) {
      return new MethodPattern(text, bare, null);
    }
    String list = bare.substring(open + 1, bare.length() - 1);
    return new MethodPattern(
        text,
        bare.substring(0, open).strip(),
        list.isBlank()
            ? List.of()
            : Arrays.stream(list.split(",", -1))
                .map(one -> List.of(one.strip().split("\\s+", 2)))
                .toList());
  }

  boolean matches(MethodFamily family, Program program) {
    List<List<String>> written = parameters;
    return family.name().equals(name)
        && (written == null
            || (written.size() == family.last().method().getParameters().size()
                && IntStream.range(0, written.size())
                    .allMatch(i -> isType(written.get(i).get(0), family, i, program))));
  }

  /** The parameters' names, if each was given one. */
  Optional<List<String>> parameterNames() {
    return Optional.ofNullable(parameters)
        .filter(all -> all.stream().allMatch(words -> words.size() == 2))
        .map(all -> all.stream().map(words -> words.get(1)).toList());
  }

  /** What to write in place of a pattern that matches none of these. */
  String advice(List<MethodFamily> methods, Program program) {
    JavaTypes types = new JavaTypes(program, Direction.INPUT);
    List<String> overloads =
        methods.stream()
            .filter(one -> one.name().equals(name))
            .map(one -> one.display(types).replaceFirst("^[^.]*\\.", ""))
            .toList();
    Optional<String> nearest =
        overloads.isEmpty()
            ? Spelling.nearest(name, methods.stream().map(MethodFamily::name).toList())
            : Optional.of(String.join(" or ", overloads));
    return nearest.map(other -> "Did you mean " + other + "?").orElse("Remove it.");
  }

  /** A type may be written as it is declared, or as the class binds it. */
  private static boolean isType(String written, MethodFamily family, int index, Program program) {
    TypeMirror declared = family.last().method().getParameters().get(index).asType();
    return Stream.of(
            family.parameter(index, new JavaTypes(program, Direction.INPUT)).erasure(),
            TypeName.get(declared))
        .anyMatch(type -> ("." + type).endsWith("." + written));
  }
}
