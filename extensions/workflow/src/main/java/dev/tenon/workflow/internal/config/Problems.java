package dev.tenon.workflow.internal.config;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what is wrong with a workflow, so that all of it is reported at once. */
public final class Problems {
  private final Set<Problem> errors = new LinkedHashSet<>();
  private final Set<Problem> warnings = new LinkedHashSet<>();
  private int errorCount;

  /** Starts with none. */
  public Problems() {}

  /** Notes what keeps the workflow from running. */
  public void error(Place place, String message) {
    errorCount++;
    errors.add(new Problem(place, message));
  }

  /** Notes what is allowed, but will not do what it says. */
  public void warn(Place place, String message) {
    warnings.add(new Problem(place, message));
  }

  /** A number that grows with each error. */
  public int errorCount() {
    return errorCount;
  }

  /** The errors, by file and line. */
  public List<String> errors() {
    return sorted(errors);
  }

  /** The warnings, by file and line. */
  public List<String> warnings() {
    return sorted(warnings);
  }

  private static List<String> sorted(Set<Problem> problems) {
    return problems.stream()
        .sorted(
            Comparator.comparing(
                Problem::place, Comparator.comparing(Place::source).thenComparingInt(Place::line)))
        .map(
            problem ->
                problem.place.source().isEmpty()
                    ? problem.message
                    : problem.place + ": " + problem.message)
        .toList();
  }

  private record Problem(Place place, String message) {}
}
