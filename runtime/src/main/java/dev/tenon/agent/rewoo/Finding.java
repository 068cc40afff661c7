package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Observation;
import dev.tenon.internal.Json;
import org.jspecify.annotations.Nullable;

/** What has come of one attempt at a step. */
final class Finding {
  final PlanStep step;

  /** Counts the steps of a run in the order in which they began. */
  int number;

  /** For a read: how many effects had ended before it, and before all that it drew on. */
  int effectsBefore = Integer.MAX_VALUE;

  String whyNotRun = "Not run.";
  @Nullable Observation seen;

  /** The finding that had this very call first, if a later plan named it again. */
  @Nullable Finding sameAs;

  /** Whether it succeeded, and drew on no error. */
  boolean sound;

  private @Nullable JsonNode value;

  Finding(PlanStep step) {
    this.step = step;
  }

  /** The part of the result that the reference means. A result is parsed only for this. */
  JsonNode valueOf(Reference reference) throws Unfilled {
    if (seen == null) {
      throw new Unfilled("#" + step.id() + " did not run.");
    }
    if (value == null) {
      value =
          Json.tryParse(seen.result().json())
              .orElseThrow(
                  () -> new Unfilled("the result of #" + step.id() + " cannot be read as JSON."));
    }
    JsonNode part = reference.in(value);
    if (part.isMissingNode()) {
      throw new Unfilled("the result of #" + step.id() + " has no " + reference + ".");
    }
    return part;
  }
}
