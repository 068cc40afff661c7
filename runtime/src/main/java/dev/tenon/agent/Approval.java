package dev.tenon.agent;

import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import org.jspecify.annotations.Nullable;

/**
 * The approvals that one call may use.
 *
 * @param callersStands whether one in the caller's context is still unspent
 * @param granted the call that a person approved in the journal
 */
record Approval(boolean callersStands, @Nullable ToolCall granted) {
  boolean grants(ToolCall exact) {
    return granted != null && exact.equals(ToolCall.of(granted.name(), granted.arguments()));
  }

  ToolContext applyTo(ToolContext context, ToolCall call) {
    ToolContext own =
        callersStands ? context : context.withoutApproval(call.name(), call.arguments());
    return granted == null ? own : own.withApproval(granted.name(), granted.arguments());
  }
}
