package dev.tenon.agent.rewoo.run;

import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Observation;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.agent.rewoo.read.Input;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The evidence in words, for a model. */
public final class Report {
  /** What a solver replies to be shown each result whole. */
  public static final String SHOW_ALL = "[SHOW ALL]";

  private static final String IN_BRIEF =
      "\n(In brief, since later steps used it. If you need the rest, reply only " + SHOW_ALL + ")";
  private static final String OUTDATED = "(Read before a later step, which may have changed it.) ";
  private static final String WITHHELD =
      "Result: not shown, since it may hold untrusted text. Use it as #%s. Its schema%s: %s";
  private static final String ERROR_WITHHELD =
      "Error: %s. Its text is not shown, since it may hold untrusted text.";
  private static final String SOME_ITEMS =
      " Other items may have succeeded. If you restate the step, their effects are not repeated.";
  private static final int LONGEST_ALWAYS_WHOLE = 2000;
  private static final int BRIEF_CHARS = 500;
  private static final int ITEM_INPUT_CHARS = 300;

  private final Evidence evidence;

  /** A report on the evidence as it is whenever it is asked for. */
  public Report(Evidence evidence) {
    this.evidence = evidence;
  }

  /** Each step with its whole result, unless untrusted text went into that. */
  public String forPlanner() {
    return steps(it -> evidence.markOf(it).isTrusted() ? describe(it, false) : withhold(it));
  }

  /** Each step. In brief, a long result that other steps worked through has only its start. */
  public String forSolver(boolean inBrief) {
    Set<String> fed = new HashSet<>();
    evidence
        .findings()
        .filter(it -> inBrief && it.sound)
        .forEach(it -> fed.addAll(workedThroughBy(it)));
    return steps(it -> describe(it, fed.contains(it.step.id())));
  }

  /** Each step. One that succeeded is only its purpose and its result, once. */
  public String results() {
    return evidence
        .findings()
        .map(
            finding ->
                finding
                    .single()
                    .filter(seen -> !seen.result().isError())
                    .map(seen -> finding.step.purpose() + ": " + caveat(finding) + seen.text())
                    .orElseGet(() -> describe(finding, false)))
        .distinct()
        .collect(joining("\n"));
  }

  private String steps(Function<Finding, String> words) {
    return Stream.concat(
            evidence.failedBefore().map(finding -> "Earlier attempt: " + words.apply(finding)),
            evidence.findings().map(words))
        .collect(joining("\n\n"));
  }

  /**
   * To pick a part of a result, to test it or to send it on leaves the rest unread, and the request
   * may be about the rest. So it may about a text that a tool was given.
   */
  private Set<String> workedThroughBy(Finding finding) {
    PlanStep step = finding.step;
    Set<String> ids = new HashSet<>(step.reach().forEach());
    for (Input.Slot slot : step.input().slots()) {
      Template template = slot.template();
      boolean isWholeData =
          template.toString().matches("#\\{?" + Template.STEP + "}?")
              && template.names().stream().noneMatch(this::isText);
      if (template.computes()
          || step.extract().isPresent()
          || (isWholeData && evidence.onlyReads(step))) {
        ids.addAll(template.names());
      }
    }
    return finding.parts.isEmpty() ? Set.of() : ids;
  }

  private boolean isText(String id) {
    return evidence
        .finding(id)
        .single()
        .filter(it -> it.result().json().startsWith("\""))
        .isPresent();
  }

  private static String head(PlanStep step, String input) {
    return (step.purpose().isBlank() ? "" : step.purpose() + "\n")
        + ("#" + step.id() + " = " + step.tool() + " " + input)
        + step.forEach().map(list -> " for each item of " + Json.display(list.json())).orElse("")
        + step.when().map(test -> " when " + test).orElse("");
  }

  /**
   * Tells whether the step failed, but not what it was given, gave or skipped, nor how many items.
   */
  private String withhold(Finding finding) {
    PlanStep step = finding.step;
    String head = head(step, Json.write(step.input().json())) + "\n";
    String each = step.forEach().isPresent() ? " for each item" : "";
    if (finding.sound) {
      return head + WITHHELD.formatted(step.id(), each, evidence.schemaOf(step));
    }
    return head
        + finding.parts.stream()
            .flatMap(part -> Stream.ofNullable(part.seen))
            .flatMap(seen -> seen.result().failure().stream())
            .findFirst()
            .map(failure -> ERROR_WITHHELD.formatted(failure) + (each.isEmpty() ? "" : SOME_ITEMS))
            .orElse("It has no result that can be used.");
  }

  private String describe(Finding finding, boolean onlyFed) {
    String head = head(finding.step, inputOf(finding));
    if (!finding.ended) {
      return head + "\n" + finding.whyNotRun;
    }
    String results = finding.parts.stream().map(part -> "\n" + describe(part)).collect(joining());
    if (onlyFed && finding.sound && results.length() > LONGEST_ALWAYS_WHOLE) {
      results = Texts.shorten(results, BRIEF_CHARS) + IN_BRIEF;
    }
    String leftOut = Texts.shorten(finding.leftOut, BRIEF_CHARS);
    return head + results + (leftOut.isEmpty() ? "" : "\nSkipped " + caveat(finding) + leftOut);
  }

  /**
   * As it was planned, so that no result appears twice. But a reference to what has been read again
   * since would misstate what this step was given, as would an input that a person changed.
   */
  private String inputOf(Finding finding) {
    return finding
        .single()
        .filter(seen -> seen.edited().isPresent() || evidence.drewOnWhatWasReadAgain(finding))
        .map(seen -> seen.edited().orElse(seen.call()).arguments())
        .orElseGet(() -> Json.write(finding.step.input().json()));
  }

  private String describe(Part part) {
    Observation seen = part.seen;
    Finding first = part.sameAs == null ? null : part.sameAs.finding;
    String result =
        seen == null
            ? "Not run."
            : (seen.result().isError() ? "Error: " : "Result: ")
                + caveat(part.finding)
                + seen.text();
    if (part.finding.step.forEach().isPresent()) {
      String input = Texts.shorten(part.edited().orElse(part.call).arguments(), ITEM_INPUT_CHARS);
      return "[" + part.index + "] " + input + " -> " + result;
    }
    return first != null
            && first.single().isPresent()
            && evidence.findings().anyMatch(first::equals)
        ? "The same as #" + first.step.id() + "."
        : result;
  }

  private String caveat(Finding finding) {
    return evidence.isOutdated(finding) ? OUTDATED : "";
  }
}
