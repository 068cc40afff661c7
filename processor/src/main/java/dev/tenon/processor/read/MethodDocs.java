package dev.tenon.processor.read;

import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.source.Javadoc;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.MethodFamily.Declaration;
import dev.tenon.processor.source.Program;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
  /** As MyBatis, Spring and Feign name a parameter, in a way that a class file keeps. */
  private static final Set<String> NAMING = Set.of("Param", "PathVariable", "RequestParam");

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
    Optional<List<String>> names =
        kept.map(source -> source.texts("parameters"))
            .filter(listed -> listed.size() == method.getParameters().size())
            .or(() -> namesOf(method, program));
    List<String> descriptions =
        IntStream.range(0, method.getParameters().size())
            .mapToObj(i -> names.map(all -> javadoc.parameter(all.get(i))).orElse(""))
            .toList();
    return new MethodDocs(names, javadoc, descriptions);
  }

  private static Optional<List<String>> namesOf(ExecutableElement method, Program program) {
    if (method.getParameters().isEmpty() || !program.lostNames(method)) {
      return Optional.of(
          method.getParameters().stream().map(one -> one.getSimpleName().toString()).toList());
    }
    List<String> annotated =
        method.getParameters().stream()
            .flatMap(
                parameter ->
                    Marks.on(parameter).all().stream()
                        .filter(mark -> NAMING.contains(mark.simpleName()))
                        .filter(mark -> !mark.name().startsWith(Marks.TENON))
                        .map(mark -> mark.text("value", mark.text("name", "")))
                        .filter(name -> !name.isEmpty())
                        .limit(1))
            .toList();
    return program
        .keptDocs
        .parameterNames(method)
        .or(
            () ->
                Optional.of(annotated).filter(all -> all.size() == method.getParameters().size()));
  }
}
