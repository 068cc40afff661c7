/** What the MCP client and server share. It is not API. */
@NullMarked
package dev.tenon.mcp.internal;

import org.jspecify.annotations.NullMarked;
