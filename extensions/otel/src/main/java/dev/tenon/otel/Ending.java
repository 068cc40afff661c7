package dev.tenon.otel;

import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.RunFailedException;
import dev.tenon.agent.spi.Held;
import dev.tenon.internal.Edit;
import dev.tenon.internal.Texts;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolResult;
import org.jspecify.annotations.Nullable;

/**
 * How a run or step ended. Waiting for a person is no error.
 *
 * @param errorType null unless it failed
 * @param reason why it failed, which may quote what was said
 */
record Ending(String status, @Nullable String errorType, String reason, Usage usage) {
  private static final String WAITING = Outcome.Status.WAITING.name();

  static Ending of(Event.Ended ended) {
    if (ended instanceof Event.ModelEnded model) {
      return model
          .failure()
          .map(e -> new Ending(e.kind().name(), e.kind().name(), Texts.messageOf(e), e.usage()))
          .orElseGet(() -> fine("OK", model.usage()));
    }
    return ended instanceof Event.ToolEnded tool
        ? of(tool.result())
        : of(((Event.RunEnded) ended).outcome());
  }

  private static Ending of(Outcome outcome) {
    String status = outcome.status().name();
    return outcome.isAnswered() || status.equals(WAITING)
        ? fine(status, outcome.usage())
        : new Ending(status, status, outcome.reason(), outcome.usage());
  }

  private static Ending of(ToolResult result) {
    if (!result.isError()) {
      return fine("OK", Usage.NONE);
    }
    Throwable cause = result.cause().orElse(null);
    if (Held.in(result).filter(held -> held.reason() != Hold.Reason.EFFECT_UNKNOWN).isPresent()
        || cause instanceof Edit
        || (cause instanceof RunFailedException nested
            && nested.outcome().status() == Outcome.Status.WAITING)) {
      return fine(WAITING, Usage.NONE);
    }
    String failure = result.failure().orElseThrow().name();
    return new Ending(
        failure, cause == null ? failure : cause.getClass().getName(), result.text(), Usage.NONE);
  }

  private static Ending fine(String status, Usage usage) {
    return new Ending(status, null, "", usage);
  }
}
