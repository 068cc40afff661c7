package dev.tenon.processor.read;

import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.MethodFamily.Declaration;
import dev.tenon.processor.source.Program;
import java.util.List;
import java.util.Optional;

/**
 * A method that is a tool, before its types are read.
 *
 * @param outside what each {@code @ToolsOf} that takes it says, as a {@code @Tool}, the nearest
 *     first
 * @param parameterNames those that a {@code @ToolsOf} gives
 */
record ToolMethod(MethodFamily family, List<Mark> outside, Optional<List<String>> parameterNames) {
  static ToolMethod of(MethodFamily family) {
    return new ToolMethod(family, List.of(), Optional.empty());
  }

  /** The declaration that gives the parameters their names. */
  Declaration declared(Program program) {
    return family.asTool(program).orElseGet(() -> origin(program));
  }

  /** The most general declaration that is a tool. Subtypes call the tool what it does. */
  Declaration origin(Program program) {
    return family.declarations().stream()
        .filter(one -> ToolMethods.isTool(one.method(), program))
        .findFirst()
        .orElse(family.last());
  }

  /** Whether it became a tool along with others, and not by an annotation of its own. */
  boolean isTakenAlong(Program program) {
    return !program.isTool(origin(program).method());
  }

  /** Whether it would be a tool even without an annotation of its own. */
  boolean isOneOfAll(Program program) {
    return isTakenAlong(program)
        || PublicMethods.covering(origin(program).method(), program).isPresent();
  }

  MethodDocs docs(Declaration namedBy, Program program) {
    MethodDocs docs = MethodDocs.of(family, namedBy, program);
    return parameterNames.isEmpty()
        ? docs
        : new MethodDocs(parameterNames, docs.javadoc(), docs.descriptions());
  }

  String description(Mark settings, MethodDocs docs, Program program) {
    String own = settings.text("value", "");
    if (own.isBlank()) {
      own = docs.javadoc().summary();
    }
    if (own.isEmpty()
        && (isOneOfAll(program) || KotlinMembers.isHidden(declared(program).method()))) {
      own = ToolNames.inWords(family.name());
    }
    String note = settings.text("note", "");
    return note.isBlank() ? own : own + " " + note;
  }
}
