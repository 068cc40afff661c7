package dev.tenon.internal;

import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import java.util.function.Predicate;

/**
 * In a tool's context: keeps each approval that a run's caller gave to one call, also when an
 * interceptor turns other arguments into the approved ones.
 *
 * @param given the caller's context
 * @param spend uses an approval up for this call, and is false if another call has
 */
public record CallersApprovals(ToolContext given, Predicate<ToolCall> spend) {}
