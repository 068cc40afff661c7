package dev.tenon.server;

import dev.tenon.journal.JournalStore;
import dev.tenon.tool.ToolContext;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a server whose runs can pause was told.
 *
 * @param context makes a resumed run's context from its requester's name
 * @param user names whoever wants to read a run. Without it, the id is enough
 * @param approver names whoever decides. Without it, those who have the token name themselves
 */
record Approvals(
    JournalStore store,
    Function<String, ToolContext> context,
    @Nullable Function<RequestHeaders, String> user,
    @Nullable Function<RequestHeaders, String> approver,
    Duration timeout,
    Duration retention,
    Duration sweepPause) {}
