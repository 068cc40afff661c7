package dev.tenon.processor.read;

import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.read.MethodFamily.Declaration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;

/**
 * The names and the Javadoc of a method, from source or from what a toolset class kept of them.
 *
 * @param names the parameters' names; empty if a class file lost them
 * @param descriptions one for each parameter
 */
record MethodDocs(Optional<List<String>> names, Javadoc javadoc, List<String> descriptions) {
  /** Names come from the annotated declaration; each text from the most specific that has one. */
  static MethodDocs of(MethodFamily family, Declaration annotated, Program program) {
    List<MethodDocs> all =
        Stream.concat(
                Stream.of(annotated), family.specificFirst().filter(one -> !one.equals(annotated)))
            .map(one -> of(one.method(), program))
            .toList();
    Function<Function<MethodDocs, String>, String> first =
        part -> all.stream().map(part).filter(text -> !text.isEmpty()).findFirst().orElse("");
    List<String> descriptions =
        IntStream.range(0, annotated.method().getParameters().size())
            .mapToObj(i -> first.apply(docs -> docs.descriptions().get(i)))
            .toList();
    Optional<List<String>> names = all.stream().flatMap(docs -> docs.names().stream()).findFirst();
    Map<String, String> byName = new LinkedHashMap<>();
    for (int i = 0; names.isPresent() && i < descriptions.size(); i++) {
      if (!descriptions.get(i).isEmpty()) {
        byName.put(names.get().get(i), descriptions.get(i));
      }
    }
    Javadoc javadoc =
        new Javadoc(
            first.apply(docs -> docs.javadoc().description()),
            byName,
            first.apply(docs -> docs.javadoc().returns()));
    return new MethodDocs(names, javadoc, descriptions);
  }

  ToolClass.Source toSource(ExecutableElement method, Program program) {
    return new ToolClass.Source(
        program.erasedSignature(method), names.orElse(List.of()), javadoc.toKept());
  }

  private static MethodDocs of(ExecutableElement method, Program program) {
    Optional<Mark> kept = program.keptSource(method);
    Javadoc javadoc =
        kept.map(source -> Javadoc.fromKept(String.join("", source.texts("javadoc"))))
            .orElseGet(() -> program.javadoc(method));
    List<String> names =
        kept.map(source -> source.texts("parameters"))
            .filter(listed -> listed.size() == method.getParameters().size())
            .orElseGet(
                () ->
                    method.getParameters().stream()
                        .map(one -> one.getSimpleName().toString())
                        .toList());
    boolean lost = kept.isEmpty() && !names.isEmpty() && program.lostNames(method);
    return new MethodDocs(
        lost ? Optional.empty() : Optional.of(names),
        javadoc,
        names.stream().map(javadoc::parameter).toList());
  }
}
