package dev.tenon.tool;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One way in which untrusted text reached a call.
 *
 * @param kind what it reached
 * @param parameter the parameter, or empty where it reached the call as a whole
 * @param source the untrusted tool, or the name that the caller gave its own source
 * @param step the step of a plan that read the text, or empty
 */
public record Influence(Kind kind, String parameter, String source, String step) {
  /** What untrusted text reached. More may be added. */
  public enum Kind {
    /** The model or the loop that chose the call. */
    CONTEXT,
    /** A model that then made up an address, which could carry data out. */
    ADDRESS,
    /** An argument. */
    ARGUMENT,
    /** The condition on which the call is made. */
    CONDITION,
    /** The list for whose items the call is made. */
    ITEMS
  }

  /** Sentences for a person: one for each thing that was reached, with its sources. */
  public static String describe(List<Influence> influences) {
    Map<String, Set<String>> sources = new LinkedHashMap<>();
    for (Influence one : influences) {
      sources
          .computeIfAbsent(one.reached(), unused -> new LinkedHashSet<>())
          .add(one.step.isEmpty() ? one.source : one.source + " (" + one.step + ")");
    }
    return sources.entrySet().stream()
        .map(one -> one.getKey() + " untrusted text from " + String.join(", ", one.getValue()))
        .map(sentence -> sentence + ".")
        .collect(joining(" "));
  }

  /** What the application can do where nobody can approve a call of a tool of this kind. */
  public static String waysOut(boolean readOnly) {
    return "Where nobody can approve, the application can "
        + (readOnly ? "" : "mark the tool readOnly if it changes nothing, ")
        + "free the parameters with acceptsUntrusted, or call trustAllResults() on the agent"
        + " (trust_all_results in a workflow file).";
  }

  private String reached() {
    return switch (kind) {
      case CONTEXT -> "The call was chosen after reading";
      case ADDRESS ->
          "The argument "
              + parameter
              + " holds an address that could carry data out, and was made up after reading";
      case ARGUMENT -> "The argument " + parameter + " depends on";
      case CONDITION -> "Whether the call is made depends on";
      case ITEMS -> "The items that the call is made for depend on";
    };
  }
}
