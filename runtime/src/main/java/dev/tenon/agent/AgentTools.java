package dev.tenon.agent;

import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An agent's own tools, how they are called, and which of them its model is shown. */
public final class AgentTools {
  private final Toolset all;
  private final int attempts;
  private final int maxResultChars;
  private final Set<String> polling;
  private final int mostShown;
  private final Handoffs handoffs;
  private final @Nullable ToolSearch search;

  AgentTools(
      Toolset all,
      int attempts,
      int maxResultChars,
      Set<String> polling,
      int mostShown,
      Handoffs handoffs) {
    this.all = all;
    this.attempts = attempts;
    this.maxResultChars = maxResultChars;
    this.polling = polling;
    this.mostShown = mostShown;
    this.handoffs = handoffs;
    this.search = all.specs().size() > mostShown ? new ToolSearch(all, mostShown) : null;
  }

  static AgentTools plain(Toolset tools) {
    return new AgentTools(tools, 1, Integer.MAX_VALUE, Set.of(), Integer.MAX_VALUE, Handoffs.NONE);
  }

  /** The tools that the agent was given. */
  public Toolset all() {
    return all;
  }

  /** See {@link ToolAgentBuilder#toolAttempts}. */
  public int attempts() {
    return attempts;
  }

  /** See {@link ToolAgentBuilder#maxResultChars}. */
  public int maxResultChars() {
    return maxResultChars;
  }

  /** The names given to {@link ToolAgentBuilder#allowRepeats}. */
  public Set<String> polling() {
    return polling;
  }

  /** See {@link ToolAgentBuilder#handoffs}. Their tools are not among the others. */
  public Handoffs handoffs() {
    return handoffs;
  }

  /** With the tools as their sources list them now. */
  public AgentTools current() {
    Toolset now = all.current();
    return now.equals(all)
        ? this
        : new AgentTools(now, attempts, maxResultChars, polling, mostShown, handoffs);
  }

  /** The tools that pass the filter, if there is one, and those that search among them. */
  public Toolset callable(@Nullable Predicate<ToolSpec> filter) {
    return search == null ? allowed(filter) : search.addTo(allowed(filter));
  }

  /** Those of the {@link #callable} tools that a model is shown for this input. */
  public List<ToolSpec> shown(@Nullable Predicate<ToolSpec> filter, String input) {
    return search == null ? allowed(filter).specs() : search.shown(allowed(filter), input);
  }

  /** See {@link Run#resolve}. */
  public ToolCall resolve(ToolCall call) {
    return search == null ? call : ToolSearch.unwrap(call);
  }

  private Toolset allowed(@Nullable Predicate<ToolSpec> filter) {
    return filter == null ? all : all.filter(filter);
  }
}
