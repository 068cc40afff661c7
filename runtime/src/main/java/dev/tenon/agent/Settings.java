package dev.tenon.agent;

import dev.tenon.internal.Disclosure;
import dev.tenon.model.ChatModel;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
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

  /** Words for what a loop, a model, a hook or a store threw, without a library's message. */
  String describe(Throwable thrown, Object thrower, Hooks around) {
    Stream<?> hooks =
        Stream.concat(around.modelInterceptors().stream(), around.carriers().stream());
    List<Class<?>> own =
        Stream.concat(Stream.of(thrower, conversations), hooks)
            .<Class<?>>map(Object::getClass)
            .toList();
    return new Disclosure(spec.name(), "", own).words(thrown);
  }

  /**
   * An agent's own tools, and how they are called.
   *
   * @param shown how many tools there may be without a search
   */
  record ToolSettings(
      Toolset all,
      int attempts,
      int maxResultChars,
      Set<String> polling,
      int shown,
      @Nullable ToolSearch search) {
    static ToolSettings of(
        Toolset all, int attempts, int maxResultChars, Set<String> polling, int shown) {
      ToolSearch search = all.specs().size() > shown ? new ToolSearch(all, shown) : null;
      return new ToolSettings(all, attempts, maxResultChars, polling, shown, search);
    }

    static ToolSettings plain(Toolset tools) {
      return of(tools, 1, Integer.MAX_VALUE, Set.of(), Integer.MAX_VALUE);
    }

    /** With the tools as their sources list them now. */
    ToolSettings current() {
      Toolset now = all.current();
      return now.equals(all) ? this : of(now, attempts, maxResultChars, polling, shown);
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
