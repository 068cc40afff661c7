package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Run;
import dev.tenon.agent.Step;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the steps of a run's plans have given so far. Results are data: they are never scanned for
 * references.
 */
final class Evidence {
  private static final int MAX_INPUT_CHARS = 16 << 20;

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final List<Entry> replaced = new ArrayList<>();
  private final Map<Step<Observation>, String> firstStepOf = new LinkedHashMap<>();
  private int highestNumber;

  /** A reference has no value, so its step cannot be called. */
  static final class Unfilled extends Exception {
    private static final long serialVersionUID = 1;

    Unfilled(String message) {
      super(message, null, false, false);
    }
  }

  private static final class Entry {
    final PlanStep step;
    String report = "Not run.";
    @Nullable Observation seen;
    @Nullable JsonNode value;
    boolean sound;

    Entry(PlanStep step) {
      this.step = step;
    }
  }

  /** Lists the steps of a new plan, in their order. */
  void expect(List<PlanStep> steps) {
    entries.values().removeIf(entry -> entry.seen == null);
    steps.forEach(this::add);
  }

  /** Lists one step. One that restates a finished step leaves its evidence as it is. */
  void add(PlanStep step) {
    highestNumber = Math.max(highestNumber, Integer.parseInt(step.id().substring(1)));
    if (finished(step.id()).isEmpty()) {
      Optional.ofNullable(entries.put(step.id(), new Entry(step))).ifPresent(replaced::add);
    }
  }

  void record(PlanStep step, Step<Observation> call, Observation seen) {
    Entry entry = entry(step.id());
    // A finished call that a later plan names again is one piece of evidence, not two.
    String first =
        seen.result().isError()
            ? step.id()
            : firstStepOf.computeIfAbsent(call, unused -> step.id());
    entry.seen = seen;
    entry.sound = !seen.result().isError() && isSound(step.needs());
    String result = (seen.result().isError() ? "Error: " : "Result: ") + seen.text();
    entry.report = first.equals(step.id()) ? result : "The same as #" + first + ".";
  }

  void recordNotRun(PlanStep step, String why) {
    entry(step.id()).report = "Not run: " + why;
  }

  /** Whether these steps all succeeded, and none of them drew on an error. */
  boolean isSound(Collection<String> ids) {
    return ids.stream().allMatch(id -> entries.containsKey(id) && entry(id).sound);
  }

  Optional<PlanStep> finished(String id) {
    return isSound(List.of(id)) ? Optional.of(entry(id).step) : Optional.empty();
  }

  Optional<ToolCall> finishedCall(String id) {
    return finished(id).map(step -> requireNonNull(entry(id).seen).call());
  }

  /** The calls that need not be made again. What was only read may be stale after any effect. */
  StartedCalls finishedCalls(Run run) {
    Predicate<PlanStep> onlyReads = step -> run.tool(step.tool()).orElseThrow().readOnly();
    boolean anyEffect =
        Stream.concat(replaced.stream(), entries.values().stream())
            .anyMatch(entry -> entry.seen != null && !onlyReads.test(entry.step));
    StartedCalls calls = new StartedCalls(new CallMeanings(run));
    firstStepOf.forEach(
        (call, id) -> {
          if (!anyEffect || !onlyReads.test(entry(id).step)) {
            calls.add(finishedCall(id).orElseThrow(), call);
          }
        });
    return calls;
  }

  Optional<String> directAnswer(PlanStep step) {
    return Optional.ofNullable(entry(step.id()).seen)
        .filter(seen -> seen.isAnswer() && entry(step.id()).sound)
        .map(seen -> seen.result().text());
  }

  /** The step's call, with its references filled in. */
  ToolCall callOf(PlanStep step) throws Unfilled {
    Map<Reference, JsonNode> values = new HashMap<>();
    Map<Reference, String> texts = new HashMap<>();
    long size = 0;
    for (Slot slot : Slot.allIn(step.input())) {
      for (Reference reference : slot.text().references()) {
        JsonNode value = valueOf(reference);
        values.put(reference, value);
        size += texts.computeIfAbsent(reference, unused -> Json.display(value)).length();
        if (size > MAX_INPUT_CHARS) {
          throw new Unfilled("its input would be larger than 16 MiB.");
        }
      }
    }
    JsonNode input =
        Slot.fill(
            step.input(),
            slot ->
                slot.text().isLone()
                    ? requireNonNull(values.get(slot.text().references().get(0)))
                    : join(slot.text(), texts));
    return ToolCall.of(step.tool(), Json.write(input));
  }

  boolean isEmpty() {
    return entries.isEmpty() && replaced.isEmpty();
  }

  int nextNumber() {
    return highestNumber + 1;
  }

  /** Each step with its input as it was planned, so that no result appears twice. */
  String report() {
    Stream<String> failedBefore =
        replaced.stream().map(entry -> "Earlier attempt: " + describe(entry));
    return Stream.concat(failedBefore, entries.values().stream().map(Evidence::describe))
        .collect(joining("\n\n"));
  }

  /** As {@link #report}, but a step that succeeded is only its purpose and its result, once. */
  List<String> results() {
    return entries.values().stream()
        .map(
            entry ->
                entry.seen == null || entry.seen.result().isError()
                    ? describe(entry)
                    : entry.step.purpose() + ": " + entry.seen.text())
        .distinct()
        .toList();
  }

  private JsonNode valueOf(Reference reference) throws Unfilled {
    Entry entry = entry(reference.id());
    if (entry.seen == null) {
      throw new Unfilled("#" + reference.id() + " did not run.");
    }
    if (entry.value == null) {
      entry.value =
          Json.tryParse(entry.seen.result().json())
              .orElseThrow(
                  () ->
                      new Unfilled(
                          "the result of #" + reference.id() + " cannot be read as JSON."));
    }
    JsonNode value = reference.in(entry.value);
    if (value.isMissingNode()) {
      throw new Unfilled("the result of #" + reference.id() + " has no " + reference + ".");
    }
    return value;
  }

  private static JsonNode join(ReferenceText text, Map<Reference, String> values) {
    StringBuilder joined = new StringBuilder(text.texts().get(0));
    for (int i = 0; i < text.references().size(); i++) {
      joined.append(values.get(text.references().get(i))).append(text.texts().get(i + 1));
    }
    return TextNode.valueOf(joined.toString());
  }

  private static String describe(Entry entry) {
    PlanStep step = entry.step;
    String purpose = step.purpose().isBlank() ? "" : step.purpose() + "\n";
    return purpose
        + "#"
        + step.id()
        + " = "
        + step.tool()
        + " "
        + Json.write(step.input())
        + "\n"
        + entry.report;
  }

  private Entry entry(String id) {
    return requireNonNull(entries.get(id));
  }
}
