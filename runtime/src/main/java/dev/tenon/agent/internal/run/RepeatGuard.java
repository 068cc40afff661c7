package dev.tenon.agent.internal.run;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stops a model that goes round in circles. A round is what happens between two model calls. One in
 * which every call and its result have been seen before is stale, and two in a row end the run. New
 * work since a call was last made excuses its repeat: open, edit, save is a way of working.
 */
final class RepeatGuard {
  private static final int STALE_ROUNDS_ALLOWED = 1;

  private final Set<String> polling;
  private final boolean workExcuses;
  private final Map<Seen, Work> earlier = new HashMap<>();
  private final Map<Seen, Work> thisRound = new LinkedHashMap<>();
  private Work done = new Work(0, 0);
  private boolean excused;
  private boolean hadEffect;
  private boolean wasExcused;
  private boolean polled;
  private @Nullable String lastError;
  private int staleRounds;

  RepeatGuard(Set<String> polling, boolean workExcuses) {
    this.polling = polling;
    this.workExcuses = workExcuses;
  }

  /** Records a result, and says whether an earlier round had it, with no new effect since. */
  boolean isRepeat(ToolCall call, ToolResult result, boolean hasEffect) {
    if (polling.contains(call.name())) {
      polled = true;
      return false;
    }
    String arguments = call.arguments();
    Object meaning = Json.tryParse(arguments).<Object>map(tree -> tree).orElse(arguments);
    Seen seen = new Seen(call.name(), meaning, result.text());
    Work then = earlier.get(seen);
    if (then != null) {
      excused |= then.calls < done.calls;
    } else if (workExcuses && !result.isError() && !thisRound.containsKey(seen)) {
      done = new Work(done.calls + 1, done.effects + (hasEffect ? 1 : 0));
    }
    thisRound.put(seen, done);
    hadEffect |= hasEffect;
    lastError = result.isError() ? result.text() : null;
    return then != null && then.effects == done.effects;
  }

  void beginRound() {
    if (thisRound.isEmpty() && !polled) {
      return;
    }
    staleRounds = polled || !earlier.keySet().containsAll(thisRound.keySet()) ? 0 : staleRounds + 1;
    // A circle that only reads can afford the round in which the model is told.
    if (staleRounds > STALE_ROUNDS_ALLOWED && !excused && (hadEffect || !wasExcused)) {
      throw new Stop(Outcome.Status.REPEATED_CALL, reason());
    }
    earlier.putAll(thisRound);
    thisRound.clear();
    wasExcused = excused;
    excused = false;
    hadEffect = false;
    polled = false;
  }

  private String reason() {
    if (lastError != null) {
      return "The model keeps repeating a call that fails. " + Texts.shorten(lastError, 500);
    }
    return "The model keeps calling "
        + Texts.shorten(thisRound.keySet().iterator().next().tool(), 64)
        + " with the same arguments and getting the same result."
        + " If it is meant to poll, name it in allowRepeats, or allow_repeats in a workflow file.";
  }

  /** How many new calls had succeeded, and how many of those had effects. */
  private record Work(int calls, int effects) {}

  /** A record's own equals and hashCode are made on first use, which takes a cold JVM long. */
  private record Seen(String tool, Object arguments, String result) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Seen seen
          && tool.equals(seen.tool)
          && arguments.equals(seen.arguments)
          && result.equals(seen.result);
    }

    @Override
    public int hashCode() {
      return Objects.hash(tool, arguments, result);
    }
  }
}
