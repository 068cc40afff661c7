package dev.tenon.mcp.client;

import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Optional;

/**
 * The tools of an MCP server. It is safe to share.
 *
 * <pre>{@code
 * try (McpTools files = McpTools.command("mcp-server-filesystem", "notes").connect()) {
 *   Agent agent = ReActAgent.builder(model).tools(files.toolset()).build();
 * }
 * }</pre>
 */
public final class McpTools implements AutoCloseable {
  private final Connection connection;
  private final Catalog catalog;

  McpTools(Connection connection, Catalog catalog) {
    this.connection = connection;
    this.catalog = catalog;
  }

  /** A server that runs as a child process. No shell reads the command. */
  public static McpToolsBuilder command(String... command) {
    return command(List.of(command));
  }

  /** As {@link #command(String...)}. */
  public static McpToolsBuilder command(List<String> command) {
    return McpToolsBuilder.ofCommand(command);
  }

  /** A server that speaks streamable HTTP, such as {@code http://localhost:9901/mcp}. */
  public static McpToolsBuilder url(String url) {
    return McpToolsBuilder.ofUrl(url, /* sse= */ false);
  }

  /** A server with the HTTP and SSE transport of 2024, such as {@code http://localhost/sse}. */
  public static McpToolsBuilder sseUrl(String url) {
    return McpToolsBuilder.ofUrl(url, /* sse= */ true);
  }

  /**
   * The tools as they are now. An agent that has them follows the server's list, from each run to
   * the next. Arguments are checked against the server's schemas before anything is sent.
   */
  public Toolset toolset() {
    return Toolset.changing(() -> catalog.renewed().tools());
  }

  /** What the tool that the server calls so is named in the {@link #toolset}. */
  public Optional<String> nameOf(String serversName) {
    Catalog.Edition now = catalog.edition();
    return Optional.ofNullable(now.names().get(serversName))
        .filter(name -> now.tools().spec(name).isPresent());
  }

  /** The protocol revision in use, such as {@code 2025-11-25}. */
  public String revision() {
    return connection.revision();
  }

  /** Which tools were left out, and why. Each was logged when it was listed. */
  public List<String> warnings() {
    return catalog.edition().warnings();
  }

  /** Ends the session, or the child process and those it started. Later calls fail. */
  @Override
  public void close() {
    connection.close();
  }
}
