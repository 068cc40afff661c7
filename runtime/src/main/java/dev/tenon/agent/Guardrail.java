package dev.tenon.agent;

import dev.tenon.tool.ToolContext;

/**
 * Checks an agent's input, a tool call or the answer. It may be slow, and is interrupted when its
 * run stops. Several runs may use it at once.
 *
 * @param <T> what it checks
 */
@FunctionalInterface
public interface Guardrail<T> {
  /**
   * Decides. To throw, or to return null, is to block.
   *
   * @param context the caller's values, as in {@link Task#withContext}. What an agent spends when
   *     it is run with this context counts towards the guarded run's limits.
   */
  Verdict check(T subject, ToolContext context) throws Exception;
}
