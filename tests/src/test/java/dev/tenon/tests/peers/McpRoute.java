package dev.tenon.tests.peers;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.tool.Toolset;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.jackson2.DefaultJsonSchemaValidator;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.TextContent;
import java.time.Duration;

/** The official SDK's own client, over HTTP. It holds each result to the tool's output schema. */
final class McpRoute implements Route {
  // By default the client would round a decimal before sending it.
  private static final McpJsonMapper JSON =
      new JacksonMcpJsonMapper(
          new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS));

  private final McpToolServer server;
  private final McpSyncClient client;

  McpRoute(Toolset tools) {
    server = McpToolServer.builder().tools(tools).port(0).startHttp();
    client =
        McpClient.sync(
                HttpClientStreamableHttpTransport.builder(server.uri().resolve("/").toString())
                    .jsonMapper(JSON)
                    .build())
            .jsonSchemaValidator(new DefaultJsonSchemaValidator())
            .enableCallToolSchemaCaching(true)
            .initializationTimeout(Duration.ofMinutes(1))
            .requestTimeout(Duration.ofMinutes(1))
            .build();
    client.initialize();
    client.listTools();
  }

  @Override
  public String call(String tool, String arguments) {
    CallToolRequest request = CallToolRequest.builder(tool).arguments(JSON, arguments).build();
    return ((TextContent) client.callTool(request).content().get(0)).text();
  }

  @Override
  public void close() {
    client.closeGracefully();
    server.close();
  }
}
