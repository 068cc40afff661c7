/** Serves tools and agents over MCP. Start at {@link dev.tenon.mcp.server.McpToolServer}. */
@NullMarked
package dev.tenon.mcp.server;

import org.jspecify.annotations.NullMarked;
