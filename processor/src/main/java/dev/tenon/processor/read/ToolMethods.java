package dev.tenon.processor.read;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.shape.PeerMarks;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.Program;
import java.util.List;
import java.util.function.Consumer;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** Finds the tools of a class, its own and those that it inherits. */
final class ToolMethods {
  private ToolMethods() {}

  /** Whether an annotation on the method or on its class makes it a tool. */
  static boolean isTool(ExecutableElement method, Program program) {
    return program.isTool(method) || PublicMethods.covering(method, program).isPresent();
  }

  /** The class's own tools, and those inherited ones that its package can call. */
  static List<ToolMethod> of(TypeElement type, Program program) {
    return all(type, program).stream()
        .filter(tool -> !isOutOfReach(tool.family(), type, program))
        .toList();
  }

  /** Reports the annotations of a class that would not do what they say. */
  static void check(TypeElement type, Program program, Report report) {
    Site site = Site.of(type);
    List<ToolMethod> tools = all(type, program);
    for (ToolMethod tool : tools) {
      if (isOutOfReach(tool.family(), type, program)) {
        String name = new ToolNames(type, tools, program).of(tool);
        report.add(Problem.HIDDEN_TOOL, site, name, type.getSimpleName());
      }
    }
    for (ExecutableElement method : program.methods(type)) {
      if (Marks.isOn(method, "Tool")
          && Marks.on(method).tenon("Tool").orElseThrow().has("except")) {
        String why = "except is for a class. Move it there";
        report.add(
            Problem.BAD_SELECTION,
            program.point(site, method),
            "Tool",
            method.getSimpleName(),
            why);
      }
    }
    if (Marks.isOn(type, "Tool")) {
      checkWholeClass(type, tools, program, report);
    }
  }

  private static void checkWholeClass(
      TypeElement type, List<ToolMethod> tools, Program program, Report report) {
    Site site = Site.of(type);
    Mark mark = Marks.on(type).tenon("Tool").orElseThrow();
    Consumer<String> refuse =
        why -> report.add(Problem.BAD_SELECTION, site, "Tool", type.getSimpleName(), why);
    if (mark.has("name")) {
      refuse.accept("its tools cannot all have one name. Give the name on a method");
    }
    if (!mark.texts("examples").isEmpty()) {
      refuse.accept("examples must tell its tools apart. Give them on each method");
    }
    List<MethodFamily> declared =
        MethodFamily.of(type, program, method -> Program.ownerOf(method).equals(type));
    for (MethodPattern pattern : MethodPattern.in(mark, "except")) {
      if (tools.stream().anyMatch(tool -> pattern.matches(tool.family(), program))) {
        refuse.accept(
            pattern.text()
                + " is in except, but another @Tool, on it or on a supertype, makes it a tool."
                + " Leave it out there");
      } else if (declared.stream().noneMatch(one -> pattern.matches(one, program))) {
        program.awaitLombok(type);
        String advice = pattern.advice(declared, program);
        report.add(Problem.UNKNOWN_METHOD, site, type.getSimpleName(), pattern.text(), advice);
      }
    }
    boolean takesNone = declared.stream().noneMatch(one -> isTool(one.last().method(), program));
    if (takesNone && (tools.isEmpty() || !mark.values().isEmpty())) {
      refuse.accept(
          ("it takes the public methods that the type declares, and there are none. For inherited"
                  + " ones, put @ToolsOf(value = %s.class, methods = {...}) on an empty interface")
              .formatted(type.getSimpleName()));
    }
  }

  private static List<ToolMethod> all(TypeElement type, Program program) {
    return program.mayHaveTools(type)
        ? MethodFamily.of(type, program, method -> isTool(method, program)).stream()
            .map(ToolMethod::of)
            .filter(
                tool ->
                    tool.isTakenAlong(program) || !isUnseenByItsPeer(tool.family(), type, program))
            .toList()
        : List.of();
  }

  private static boolean isOutOfReach(MethodFamily tool, TypeElement type, Program program) {
    return tool.specificFirst()
        .noneMatch(
            one ->
                one.owner().declaration().equals(type)
                    || program.isVisible(one.method(), program.packageOf(type)));
  }

  /** A model must not gain a tool that the method's own framework would never have offered it. */
  private static boolean isUnseenByItsPeer(MethodFamily tool, TypeElement type, Program program) {
    TypeElement owner = tool.last().owner().declaration();
    boolean ownDefault =
        tool.last().method().isDefault()
            && type.getInterfaces().stream()
                .map(program.types::asElement)
                .anyMatch(
                    above ->
                        program.types.isSubtype(
                            program.types.erasure(above.asType()),
                            program.types.erasure(owner.asType())));
    return !owner.equals(type)
        && !ownDefault
        && tool.marked("Tool").isEmpty()
        && PeerMarks.peerOf(tool, program).filter(peer -> !peer.inherits()).isPresent();
  }
}
