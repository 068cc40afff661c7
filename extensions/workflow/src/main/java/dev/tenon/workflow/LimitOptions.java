package dev.tenon.workflow;

import dev.tenon.agent.AgentBuilder;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.workflow.internal.TimeText;
import dev.tenon.workflow.internal.config.Section;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** The limits on time, tokens and cost that any agent takes, each of which {@code none} lifts. */
final class LimitOptions {
  private static final String TOKENS = "max_total_tokens";
  private static final String COST = "max_cost";

  private LimitOptions() {}

  static void apply(Section options, AgentBuilder<?> agent) {
    time(options, "time_limit", agent::timeLimit, agent::noTimeLimit);
    time(options, "tool_timeout", agent::toolTimeout, agent::noToolTimeout);
    Optional<String> tokens = options.text(TOKENS);
    if (tokens.filter(LimitOptions::lifts).isPresent()) {
      agent.noTokenLimit();
    } else if (tokens.isPresent()) {
      options.whole(TOKENS, 1, Long.MAX_VALUE).ifPresent(agent::maxTotalTokens);
    }
    if (options.text(COST).filter(text -> !lifts(text)).isPresent()) {
      options.attempt(COST, () -> options.amount(COST).ifPresent(agent::maxCost));
    }
  }

  private static void time(Section options, String key, Consumer<Duration> set, Runnable lift) {
    String text = options.text(key).orElse(null);
    if (text == null) {
      return;
    }
    Optional<Duration> time = TimeText.read(text);
    if (time.isPresent()) {
      set.accept(time.get());
    } else if (lifts(text)) {
      lift.run();
    } else {
      String found = Json.quote(Texts.shorten(text, 40));
      options.error(
          key, "must be a time such as " + TimeText.EXAMPLES + ", or none, but is " + found + ".");
    }
  }

  private static boolean lifts(String text) {
    return text.strip().equalsIgnoreCase("none");
  }
}
