package dev.tenon.internal;

import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * In a tool's context: the calls that are approved.
 *
 * @param calls each a tool and its exact arguments, with no id
 * @param spend uses one of them for the call at hand, and is false if another call has used it up
 */
public record Approvals(Set<ToolCall> calls, Predicate<ToolCall> spend) {
  public static final Approvals NONE = new Approvals(Set.of(), call -> true);

  public static Approvals in(ToolContext context) {
    return context.find(Approvals.class).orElse(NONE);
  }

  /** These and one more. */
  public Approvals plus(ToolCall call) {
    Set<ToolCall> more = new HashSet<>(calls);
    more.add(ToolCall.of(call.name(), call.arguments()));
    return new Approvals(more, spend);
  }

  /** These approvals, each to be spent in this way, whichever interceptor leads a call to it. */
  public Approvals spentBy(Predicate<ToolCall> other) {
    return new Approvals(calls, call -> !calls.contains(call) || other.test(call));
  }

  /** Whether the call may run. Asking uses up an approval that must be spent. */
  public boolean allow(String tool, String arguments) {
    ToolCall call = ToolCall.of(tool, arguments);
    return calls.contains(call) && spend.test(call);
  }
}
