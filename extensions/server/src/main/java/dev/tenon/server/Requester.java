package dev.tenon.server;

import dev.tenon.tool.ToolContext;

/**
 * Whom a run is for.
 *
 * @param name what a journal keeps, and from which the context can be made again
 */
record Requester(String name, ToolContext context) {}
