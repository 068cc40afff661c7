package dev.tenon.processor.diagnostic;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The problems of one class. They are collected first, and printed when no round can mend them. */
public final class Report {
  private static final Set<Problem> UNUSABLE =
      EnumSet.of(
          Problem.UNSUPPORTED_TYPE,
          Problem.UNSUPPORTED_KEY,
          Problem.TYPE_VARIABLE,
          Problem.INACCESSIBLE_TYPE,
          Problem.NO_CONSTRUCTOR,
          Problem.NO_PROPERTIES,
          Problem.ENDLESS_TYPE,
          Problem.UNKNOWN_PARAMETER_NAME);

  private static final String MORE =
      "\nThe type that is used here has more such faults. If you cannot change it, map it with a"
          + " static @ToolAdapter method.";

  private record Key(Element element, String message) {}

  private record Finding(Problem problem, Site site) {}

  private final Map<Key, Finding> findings = new LinkedHashMap<>();

  /** Starts with no problems. */
  public Report() {}

  /** Notes a problem, with the details that its message asks for. */
  public void add(Problem problem, Site site, Object... details) {
    if (problem.severity() == Problem.Severity.ERROR || !isSuppressed(problem, site)) {
      findings.putIfAbsent(
          new Key(site.element(), problem.message(details)), new Finding(problem, site));
    }
  }

  /** Whether nothing may be generated. */
  public boolean hasErrors() {
    return findings.values().stream()
        .anyMatch(finding -> finding.problem().severity() == Problem.Severity.ERROR);
  }

  /**
   * Prints what has not been printed yet. One mistake may be met from several classes.
   *
   * @param printed what this compilation has printed, which is added to
   */
  public void print(Messager messager, Set<String> printed) {
    Map<Key, Finding> shown = new LinkedHashMap<>(findings);
    Set<Key> firstOfSeveral = keepOneForEachCause(shown);
    shown.forEach(
        (key, finding) -> {
          if (printed.add(identity(key.element()) + key.message())) {
            boolean isError = finding.problem().severity() == Problem.Severity.ERROR;
            List<String> steps = finding.site().steps();
            String way = steps.size() < 2 ? "" : "\nReached through " + String.join(" -> ", steps);
            String more = firstOfSeveral.contains(key) ? MORE : "";
            Diagnostic.Kind kind = isError ? Diagnostic.Kind.ERROR : Diagnostic.Kind.WARNING;
            messager.printMessage(kind, key.message() + way + more, key.element());
          }
        });
  }

  /**
   * Findings inside a compiled class all point at the code that uses it. If that class cannot be
   * used, the first reason is enough.
   *
   * @return those that now stand for others too
   */
  private Set<Key> keepOneForEachCause(Map<Key, Finding> shown) {
    Set<Key> kept = new HashSet<>();
    findings.forEach(
        (key, first) -> {
          if (shown.containsKey(key)
              && UNUSABLE.contains(first.problem())
              && shown
                  .entrySet()
                  .removeIf(
                      other -> !other.getKey().equals(key) && isInside(first, other.getValue()))) {
            kept.add(key);
          }
        });
    return kept;
  }

  /** Whether both lie below the same value, in code that a diagnostic cannot point at. */
  private static boolean isInside(Finding one, Finding other) {
    List<String> steps = one.site().steps();
    List<String> others = other.site().steps();
    return one.site().element().equals(other.site().element())
        && steps.size() > 1
        && others.size() > 1
        && steps.get(0).equals(others.get(0));
  }

  /** A name that stays the same from round to round, as elements need not. */
  private static String identity(@Nullable Element element) {
    return element == null ? "" : identity(element.getEnclosingElement()) + "/" + element;
  }

  /** Whether a {@code @SuppressWarnings} on the way to the site has the problem's code. */
  public static boolean isSuppressed(Problem problem, Site site) {
    for (Element start : site.elements()) {
      for (Element element = start; element != null; element = element.getEnclosingElement()) {
        SuppressWarnings suppressed = element.getAnnotation(SuppressWarnings.class);
        if (suppressed != null && Arrays.asList(suppressed.value()).contains(problem.code())) {
          return true;
        }
      }
    }
    return false;
  }
}
