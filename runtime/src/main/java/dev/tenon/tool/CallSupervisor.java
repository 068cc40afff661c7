package dev.tenon.tool;

import dev.tenon.internal.Threads;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * A run's part in the chain of one of its calls. Tenon puts it in the call's {@link ToolContext}.
 * Programs neither call nor implement it.
 */
public interface CallSupervisor {
  /** For a call that is part of no run. */
  CallSupervisor NONE = new CallSupervisor() {};

  /** Stands outside the user's interceptors, and may make the call more than once. */
  default ToolResult retry(ToolInterceptor.Chain chain) {
    return chain.proceed();
  }

  /** Stands inside them, around the tool, and keeps its time. */
  default ToolResult time(ToolInterceptor.Chain chain) {
    return chain.proceed();
  }

  /** Uses an approval of the context for this call. False if another call has used it up. */
  default boolean spendApproval(ToolCall exact) {
    return true;
  }

  /** The call lacks an approval, which an interceptor may now ask a person for. */
  default void lacksApproval() {}

  /** The tool says how far it has come. */
  default void progress(Progress report) {}

  /** Whether the next call with this supervisor is the run's own, which it restarts if edited. */
  default boolean awaitsItsCall() {
    return false;
  }

  /** The answer that the call has to this question, or else what the user says now. */
  default Answer ask(Question question, Supplier<Answer> user) {
    return user.get();
  }

  /** See {@link ToolContext#answers}. */
  default List<Question.Answered> answers() {
    return List.of();
  }

  /** The files that the run holds. Empty outside a run. */
  default Optional<List<Media>> media() {
    return Optional.empty();
  }

  /** Where a tool that has a timeout runs. */
  default Executor threads() {
    return Threads.workers();
  }
}
