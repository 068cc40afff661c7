/** The tools of any MCP server as a toolset. Start at {@link dev.tenon.mcp.client.McpTools}. */
@NullMarked
package dev.tenon.mcp.client;

import org.jspecify.annotations.NullMarked;
