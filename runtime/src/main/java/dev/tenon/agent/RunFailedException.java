package dev.tenon.agent;

import dev.tenon.internal.Names;
import dev.tenon.tool.ToolCall;
import java.util.List;

/** The answer was wanted of a run that has none. */
public final class RunFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Outcome outcome;

  RunFailedException(Outcome outcome) {
    super(effectsOf(outcome) + outcome, outcome.cause().orElse(null));
    this.outcome = outcome;
  }

  /** How the run ended. */
  public Outcome outcome() {
    return outcome;
  }

  /** It comes first, since a model is shown a message only up to a quote from a library. */
  private static String effectsOf(Outcome outcome) {
    List<String> tools = outcome.effects().stream().map(ToolCall::name).distinct().toList();
    return tools.isEmpty() ? "" : "The run had already called " + Names.list(tools) + ". ";
  }
}
