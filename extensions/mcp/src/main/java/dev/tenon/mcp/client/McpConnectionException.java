package dev.tenon.mcp.client;

/** An MCP server could not be started or reached, or did not list its tools. */
public final class McpConnectionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  McpConnectionException(String message, Throwable cause) {
    super(message, cause);
  }
}
