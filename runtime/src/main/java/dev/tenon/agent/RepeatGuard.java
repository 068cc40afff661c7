package dev.tenon.agent;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stops a model that goes round in circles. A round is what happens between two model calls. One in
 * which every call and its result have been seen before is stale, and two in a row end the run.
 */
final class RepeatGuard {
  private static final int STALE_ROUNDS_ALLOWED = 1;

  private final Set<String> polling;
  private final Set<Seen> earlier = new HashSet<>();
  private final Set<Seen> thisRound = new LinkedHashSet<>();
  private boolean polled;
  private @Nullable String lastError;
  private int staleRounds;

  RepeatGuard(Set<String> polling) {
    this.polling = polling;
  }

  /** Records a result, and says whether an earlier round had the same. */
  boolean isRepeat(ToolCall call, ToolResult result) {
    if (polling.contains(call.name())) {
      polled = true;
      return false;
    }
    String arguments = call.arguments();
    Object meaning = Json.tryParse(arguments).<Object>map(tree -> tree).orElse(arguments);
    Seen seen = new Seen(call.name(), meaning, result.text());
    thisRound.add(seen);
    lastError = result.isError() ? result.text() : null;
    return earlier.contains(seen);
  }

  void beginRound() {
    if (thisRound.isEmpty() && !polled) {
      return;
    }
    staleRounds = earlier.addAll(thisRound) || polled ? 0 : staleRounds + 1;
    if (staleRounds > STALE_ROUNDS_ALLOWED) {
      throw new Stop(Outcome.Status.REPEATED_CALL, reason());
    }
    thisRound.clear();
    polled = false;
  }

  private String reason() {
    if (lastError != null) {
      return "The model keeps repeating a call that fails. " + Texts.shorten(lastError, 500);
    }
    return "The model keeps calling "
        + Texts.shorten(thisRound.iterator().next().tool(), 64)
        + " with the same arguments and getting the same result."
        + " If it is meant to poll, name it in allowRepeats.";
  }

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
