package dev.tenon.agent.rewoo.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Observation;
import dev.tenon.agent.rewoo.check.Flow;
import dev.tenon.agent.rewoo.check.Mark;
import dev.tenon.agent.rewoo.expression.Unfilled;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has come of one attempt at a step. */
final class Finding {
  final PlanStep step;

  /** In the order of the items. A step that is skipped has none. */
  final List<Part> parts = new ArrayList<>();

  /** Says what its condition or an empty list left out. Empty if nothing was. */
  String leftOut = "";

  /** Counts the steps of a run in the order in which they began. */
  int number;

  /** For a read: how many effects had ended before it, and before all that it drew on. */
  int effectsBefore = Integer.MAX_VALUE;

  Flow flow = Flow.NONE;
  String whyNotRun = "Not run.";
  boolean ended;

  /** Whether it succeeded, and drew on no error. */
  boolean sound;

  private @Nullable JsonNode value;

  Finding(PlanStep step) {
    this.step = step;
  }

  /** What a step without {@code forEach} gave, if it ran. */
  Optional<Observation> single() {
    return step.forEach().isPresent()
        ? Optional.empty()
        : parts.stream().findFirst().map(part -> part.seen);
  }

  /** The mark that was foreseen, and the sources of which only its results have told. */
  Mark mark() {
    List<String> foreseen = flow.result().sources();
    List<String> found =
        parts.stream()
            .flatMap(part -> Stream.ofNullable(part.seen))
            .flatMap(seen -> seen.result().untrustedSources().stream())
            .filter(source -> !foreseen.contains(source))
            .toList();
    return found.isEmpty()
        ? flow.result()
        : flow.result().and(Mark.of(step.tool(), step.id(), found));
  }

  /** What expressions get for the step. A result is parsed only for this. */
  JsonNode value() throws Unfilled {
    if (!ended) {
      throw new Unfilled("#" + step.id() + " did not run.");
    }
    if (value == null) {
      ArrayNode results = Json.array();
      for (Part part : parts) {
        results.add(valueOf(part));
      }
      value =
          step.forEach().isPresent()
              ? results
              : results.isEmpty() ? NullNode.getInstance() : results.get(0);
    }
    return value;
  }

  private JsonNode valueOf(Part part) throws Unfilled {
    if (part.seen == null) {
      throw new Unfilled("#" + step.id() + " did not run for every item.");
    }
    ToolResult result = part.seen.result();
    if (!step.isOneCall() && result.json().equals("null") && !result.text().equals("null")) {
      return TextNode.valueOf(result.text()); // A void call that ran must not look skipped.
    }
    return Json.tryParse(result.json())
        .orElseThrow(
            () -> new Unfilled("the result of #" + step.id() + " cannot be read as JSON."));
  }
}
