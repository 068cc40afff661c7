package dev.tenon.processor.read;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Finds the methods that the {@code @ToolsOf} annotations of one type take. */
final class ToolsOfReader {
  /**
   * One annotation's claim on one method.
   *
   * @param pattern absent where the whole class is taken
   */
  private record Choice(MethodFamily method, Optional<MethodPattern> pattern, Mark settings) {
    /** One overload is nearer than a name, and that is nearer than the whole class. */
    int distance() {
      return pattern.map(one -> one.parameters() == null ? 1 : 0).orElse(2);
    }
  }

  private final TypeElement holder;
  private final Program program;
  private final Report report;
  private final Site site;

  ToolsOfReader(TypeElement holder, Program program, Report report, Site site) {
    this.holder = holder;
    this.program = program;
    this.report = report;
    this.site = site;
  }

  static boolean isOn(TypeElement type) {
    return Marks.isOn(type, "ToolsOf") || Marks.isOn(type, "ToolsOf.List");
  }

  /** The tools of each class, in the order that the classes are first named. */
  Map<TypeElement, List<ToolMethod>> read() {
    Marks marks = Marks.on(holder);
    Map<TypeElement, List<Mark>> byClass = new LinkedHashMap<>();
    for (Mark mark :
        Stream.concat(
                marks.tenon("ToolsOf").stream(),
                marks.tenon("ToolsOf.List").stream().flatMap(list -> list.marks("value").stream()))
            .toList()) {
      for (TypeMirror named : mark.types("value")) {
        if (program.types.asElement(named) instanceof TypeElement type) {
          byClass.computeIfAbsent(type, unused -> new ArrayList<>()).add(mark);
        } else {
          refuse(TypeName.get(named) + " is not a class. Name one that has methods");
        }
      }
    }
    Map<TypeElement, List<ToolMethod>> tools = new LinkedHashMap<>();
    byClass.forEach((type, own) -> tools.put(type, toolsOf(type, own)));
    tools.values().removeIf(List::isEmpty);
    return tools;
  }

  private List<ToolMethod> toolsOf(TypeElement type, List<Mark> marks) {
    List<MethodFamily> callable =
        MethodFamily.of(
            type, program, method -> program.isVisible(method, program.packageOf(holder)));
    List<Choice> choices =
        marks.stream()
            .flatMap(mark -> choices(type, mark, callable).stream())
            .sorted(Comparator.comparing(Choice::distance))
            .toList();
    List<ToolMethod> tools = new ArrayList<>();
    for (MethodFamily method : callable) {
      List<Choice> own = choices.stream().filter(one -> one.method().equals(method)).toList();
      if (own.size() > 1 && own.get(0).distance() == own.get(1).distance()) {
        refuse(method.name() + " is taken twice. Give all its settings in one annotation");
      }
      if (!own.isEmpty()) {
        tools.add(
            new ToolMethod(
                method,
                own.stream().map(Choice::settings).toList(),
                own.get(0).pattern().flatMap(MethodPattern::parameterNames)));
      }
    }
    return tools;
  }

  private List<Choice> choices(TypeElement type, Mark mark, List<MethodFamily> callable) {
    List<MethodPattern> wanted = known(MethodPattern.in(mark, "methods"), type, callable);
    List<MethodPattern> unwanted = known(MethodPattern.in(mark, "except"), type, callable);
    boolean takesAll = !mark.has("methods");
    List<MethodFamily> taken =
        callable.stream()
            .filter(one -> takesAll ? isOffered(one, type) : match(wanted, one).isPresent())
            .filter(one -> match(unwanted, one).isEmpty())
            .toList();
    if (taken.isEmpty() && !report.hasErrors()) {
      refuse(
          "it takes no method of %s. List some in methods, where they may be inherited ones"
              .formatted(type.getSimpleName()));
    } else if (taken.size() > 1 && mark.has("name")) {
      refuse("several tools cannot have one name. List one method, such as \"find(int)\"");
      return List.of();
    } else if (taken.size() > 1 && !mark.texts("examples").isEmpty()) {
      refuse("examples must tell its tools apart. List one method, such as \"find(int)\"");
      return List.of();
    }
    Map<String, Object> members = new TreeMap<>(mark.values());
    members.keySet().removeAll(List.of("value", "methods", "except", "description"));
    if (mark.has("description")) {
      members.put(taken.size() == 1 ? "value" : "note", mark.text("description", ""));
    }
    if (taken.size() == 1) {
      members.put("alone", true);
    }
    Mark settings = new Mark(Marks.TENON + "Tool", members);
    return taken.stream().map(one -> new Choice(one, match(wanted, one), settings)).toList();
  }

  private boolean isOffered(MethodFamily method, TypeElement type) {
    return method.last().owner().declaration().equals(type)
        && PublicMethods.isOffered(method.last().method(), program);
  }

  private Optional<MethodPattern> match(List<MethodPattern> patterns, MethodFamily method) {
    return patterns.stream()
        .filter(pattern -> pattern.matches(method, program))
        .min(Comparator.comparing(pattern -> pattern.parameters() == null));
  }

  /** The patterns, of which each that matches nothing is reported. */
  private List<MethodPattern> known(
      List<MethodPattern> patterns, TypeElement type, List<MethodFamily> callable) {
    for (MethodPattern pattern : patterns) {
      if (callable.stream().noneMatch(one -> pattern.matches(one, program))) {
        program.awaitLombok(type);
        String advice = pattern.advice(callable, program);
        report.add(Problem.UNKNOWN_METHOD, site, type.getSimpleName(), pattern.text(), advice);
      }
    }
    return patterns;
  }

  private void refuse(String why) {
    report.add(Problem.BAD_SELECTION, site, "ToolsOf", holder.getSimpleName(), why);
  }
}
