package dev.tenon.mcp.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.internal.SchemaTree;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** One tool or agent, with its description and results in MCP's forms. */
final class ServedTool {
  private enum Form {
    TEXT_ONLY,
    OBJECT,
    WRAPPED
  }

  /** Begins a call. The operator adds to a context the ways to reach the call's client. */
  interface Start {
    Stage with(String arguments, UnaryOperator<ToolContext> client);
  }

  private final ToolSpec spec;
  private final Start start;
  private final Form form;

  ServedTool(ToolSpec spec, Start start) {
    this.spec = spec;
    this.start = start;
    JsonNode output = Json.parse(spec.outputSchema());
    String type = output.path("type").asText();
    if (output.isEmpty() || type.equals("null")) {
      form = Form.TEXT_ONLY;
    } else {
      form = type.equals("object") ? Form.OBJECT : Form.WRAPPED;
    }
  }

  Stage start(String arguments, UnaryOperator<ToolContext> client) {
    return start.with(arguments, client);
  }

  Map<String, Object> describe() {
    ObjectNode tool = Json.object().put("name", spec.name()).put("description", spec.description());
    tool.set("inputSchema", ((ObjectNode) Json.parse(spec.inputSchema())).put("type", "object"));
    SchemaTree.visit(tool.get("inputSchema"), ServedTool::sayHowToGiveAFile);
    if (form != Form.TEXT_ONLY) {
      JsonNode output = Json.parse(spec.outputSchema());
      tool.set("outputSchema", form == Form.WRAPPED ? wrap((ObjectNode) output) : output);
    }
    ObjectNode hints =
        tool.putObject("annotations")
            .put("readOnlyHint", spec.readOnly())
            .put("destructiveHint", !spec.readOnly())
            .put("idempotentHint", spec.readOnly() || spec.idempotent());
    // Never false: nobody has vouched for a tool that merely has no mark.
    if (spec.untrusted()) {
      hints.put("openWorldHint", true);
    }
    return ExactJson.plainObject(Json.write(tool));
  }

  Map<String, Object> reply(ToolResult result) {
    Map<String, Object> reply = textReply(result.text(), result.isError());
    if (!result.media().isEmpty()) {
      reply.put("content", blocksOf(result));
    }
    if (!spec.readOnly() && result.failure().orElse(null) == ToolResult.Failure.TIMED_OUT) {
      reply.put("_meta", Map.of(Protocol.EFFECT_UNKNOWN, true));
    }
    try {
      if (!result.isError() && form != Form.TEXT_ONLY) {
        Object value = ExactJson.plain(result.json());
        reply.put(
            "structuredContent",
            form == Form.WRAPPED ? Collections.singletonMap(Protocol.WRAPPER, value) : value);
      }
      // Clients drop a larger message, and would wait for it in vain. The envelope needs room too.
      boolean fits = ExactJson.text(reply).length() < Protocol.LARGEST_MESSAGE - 4096;
      return fits ? reply : unwritable("it is larger than 16 MiB");
    } catch (UncheckedIOException e) {
      return unwritable("it is not JSON, or is nested too deeply");
    }
  }

  private Map<String, Object> unwritable(String why) {
    return textReply(spec.name() + " did run, but its result cannot be sent: " + why + ".", true);
  }

  private static Map<String, Object> textReply(String text, boolean isError) {
    return new HashMap<>(
        Map.of("content", List.of(Map.of("type", "text", "text", text)), "isError", isError));
  }

  private static List<Object> blocksOf(ToolResult result) {
    List<Object> blocks = new ArrayList<>();
    if (!result.text().equals(result.media().get(0).reference())) {
      blocks.add(Map.of("type", "text", "text", result.text()));
    }
    result.media().forEach(file -> blocks.add(blockOf(file)));
    return blocks;
  }

  private static Map<String, Object> blockOf(Media file) {
    Map<String, Object> block = new HashMap<>();
    String type = file.mediaType();
    if (file.kind() == Media.Kind.IMAGE || file.kind() == Media.Kind.AUDIO) {
      block.put("type", file.kind() == Media.Kind.IMAGE ? "image" : "audio");
      block.putAll(Map.of("mimeType", type, "data", file.base64()));
    } else {
      String uri = file.withName("").reference();
      block.put("type", "resource");
      block.put("resource", Map.of("uri", uri, "mimeType", type, "blob", file.base64()));
    }
    file.name().ifPresent(name -> block.put("_meta", Map.of(Protocol.FILE_NAME, name)));
    return block;
  }

  private static void sayHowToGiveAFile(ObjectNode schema) {
    if (schema.path("format").asText().equals("media")) {
      schema.put("description", schema.path("description").asText("A file.") + Protocol.FILE_FORM);
    }
  }

  private static ObjectNode wrap(ObjectNode schema) {
    JsonNode defs = schema.remove("$defs");
    ObjectNode wrapper = SchemaDefs.object(Json.object().set(Protocol.WRAPPER, schema));
    return defs == null ? wrapper : wrapper.set("$defs", defs);
  }
}
