package dev.tenon.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.mcp.server.McpServerBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A client that writes a stdio server's lines by hand, in either kind of revision. */
final class Pipe implements AutoCloseable {
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
  private final OutputStream toServer;
  private final Thread serving;
  private final String meta;
  private final boolean stateless;
  private String lastCall = "";

  Pipe(McpServerBuilder server, boolean stateless, boolean canAsk) throws Exception {
    this.stateless = stateless;
    java.nio.channels.Pipe pipe = java.nio.channels.Pipe.open();
    toServer = Channels.newOutputStream(pipe.sink());
    serving = new Thread(() -> server.serve(Channels.newInputStream(pipe.source()), new Replies()));
    serving.start();
    String capabilities = canAsk ? "{\"elicitation\":{}}" : "{}";
    meta =
        stateless
            ? "\"_meta\":{\"io.modelcontextprotocol/protocolVersion\":\"2026-07-28\","
                + ("\"io.modelcontextprotocol/clientCapabilities\":" + capabilities + "}")
            : "\"_meta\":{}";
    if (!stateless) {
      request(
          "initialize",
          "\"protocolVersion\":\"2025-11-25\",\"clientInfo\":{\"name\":\"t\",\"version\":\"1\"},"
              + ("\"capabilities\":" + capabilities + ","));
      assertThat(next().at("/result/protocolVersion").asText()).isEqualTo("2025-11-25");
      send("{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}");
    }
  }

  void send(String line) throws IOException {
    send((line + "\n").getBytes(UTF_8));
  }

  void send(byte[] bytes) throws IOException {
    toServer.write(bytes);
  }

  /** Sends a request with the id 1. Each of the params ends in a comma. */
  void request(String method, String params) throws IOException {
    send(
        "{\"jsonrpc\":\"2.0\",\"params\":{%s%s},\"id\":1,\"method\":\"%s\"}"
            .formatted(params, meta, method));
  }

  void start(String tool, String arguments) throws IOException {
    lastCall = "\"name\":\"" + tool + "\",\"arguments\":" + arguments + ",";
    request("tools/call", lastCall);
  }

  JsonNode call(String tool, String arguments) throws Exception {
    start(tool, arguments);
    return next();
  }

  String questionIn(JsonNode message) {
    return message
        .at((stateless ? "/result/inputRequests/approval" : "") + "/params/message")
        .asText();
  }

  JsonNode answer(JsonNode question, String elicited) throws Exception {
    if (stateless) {
      return retry(lastCall, question, elicited);
    }
    send("{\"jsonrpc\":\"2.0\",\"id\":%s,\"result\":%s}".formatted(question.get("id"), elicited));
    return next();
  }

  JsonNode retry(String call, JsonNode question, String elicited) throws Exception {
    request(
        "tools/call",
        "%s\"requestState\":%s,\"inputResponses\":{\"approval\":%s},"
            .formatted(call, question.at("/result/requestState"), elicited));
    return next();
  }

  JsonNode next() throws InterruptedException {
    return Json.parse(lines.poll(1, MINUTES));
  }

  @Override
  public void close() throws IOException {
    toServer.close();
    try {
      serving.join();
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  private final class Replies extends ByteArrayOutputStream {
    @Override
    public void flush() {
      lines.add(toString(UTF_8));
      reset();
    }
  }
}
