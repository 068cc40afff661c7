package dev.tenon.server;

import dev.tenon.journal.JournalStore;
import dev.tenon.tool.ToolContext;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a server was told about the runs that it keeps.
 *
 * @param pauses false if it was given no store, and only keeps conversations in memory
 * @param context makes a resumed run's context from its requester's name
 * @param user names whoever wants to read a run. Without it, the id is enough
 * @param approver names whoever decides. Without it, those who have the token name themselves
 */
record Approvals(
    JournalStore store,
    boolean pauses,
    Function<String, ToolContext> context,
    @Nullable Function<RequestHeaders, String> user,
    @Nullable Function<RequestHeaders, String> approver,
    Duration timeout,
    Duration retention,
    Duration sweepPause) {}
