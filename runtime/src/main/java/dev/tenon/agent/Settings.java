package dev.tenon.agent;

import dev.tenon.model.ChatModel;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything about an agent but its loop. */
record Settings(
    ToolSpec spec,
    @Nullable ChatModel model,
    String instructions,
    Limits limits,
    Hooks hooks,
    ToolSettings tools,
    List<Agent> members,
    ConversationStore conversations,
    int maxHistory,
    int replyAttempts,
    List<String> warnings) {

  Settings with(Hooks other) {
    return new Settings(
        spec,
        model,
        instructions,
        limits,
        other,
        tools,
        members,
        conversations,
        maxHistory,
        replyAttempts,
        warnings);
  }

  /** An agent's own tools, and how they are called. */
  record ToolSettings(
      Toolset all,
      int attempts,
      int maxResultChars,
      Set<String> polling,
      @Nullable ToolSearch search) {
    static ToolSettings plain(Toolset tools) {
      return new ToolSettings(tools, 1, Integer.MAX_VALUE, Set.of(), null);
    }

    Toolset allowed(@Nullable Predicate<ToolSpec> filter) {
      return filter == null ? all : all.filter(filter);
    }

    /** The tools that pass the filter, and those that search among them. */
    Toolset callable(@Nullable Predicate<ToolSpec> filter) {
      return search == null ? allowed(filter) : search.addTo(allowed(filter));
    }
  }
}
