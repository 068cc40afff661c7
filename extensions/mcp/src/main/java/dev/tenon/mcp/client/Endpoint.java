package dev.tenon.mcp.client;

import io.modelcontextprotocol.modern.client.transport.McpClientTransport;

/** Where a server is, and how to reach it. */
interface Endpoint {
  /** Names the server in messages, without anything that may be secret. */
  String label();

  /** Makes a new connection, on which nothing has been said. */
  Channel open();

  /** Whether a channel hears what the server says while no request is under way. */
  default boolean listens() {
    return true;
  }

  /** The transport for the stateless revision, which may be the channel itself. */
  default McpClientTransport stateless(Channel channel) {
    return request ->
        request.withRoundTimeout(channel.exchange(request.message(), request.protocolVersion()));
  }
}
