package dev.tenon.agent.internal.run;

import dev.tenon.tool.ToolContext;
import dev.tenon.tool.Toolset;

/**
 * What all the tool calls of one run have in common.
 *
 * @param tools inside the run's hooks
 * @param context the task's
 * @param attempts how often in all a call may be made
 */
record CallSetup(Scope scope, Placement place, Toolset tools, ToolContext context, int attempts) {}
