package dev.tenon.internal;

import java.util.concurrent.Executor;

/** In a tool's context: where a call that has a timeout runs, in place of a plain worker. */
public record ToolThreads(Executor executor) {}
