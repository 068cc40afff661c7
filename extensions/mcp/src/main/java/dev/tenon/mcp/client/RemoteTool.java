package dev.tenon.mcp.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.Map;

/** One tool of a server: its description as a spec, and its replies as results. */
final class RemoteTool {
  private static final int LONGEST_DESCRIPTION = 8000;

  private final JsonNode listed;
  private final String name;
  private final Connection connection;
  private final boolean structured;
  private final boolean wrapped;

  RemoteTool(JsonNode listed, String name, Connection connection) {
    this.listed = listed;
    this.name = name;
    this.connection = connection;
    JsonNode output = listed.path("outputSchema");
    structured = output.isObject();
    wrapped =
        output.path("properties").size() == 1
            && output.path("properties").has(Protocol.WRAPPER)
            && output.path("required").path(0).asText().equals(Protocol.WRAPPER);
  }

  /** It throws {@link IllegalArgumentException} if the tool's schemas cannot be used. */
  Toolset toToolset(Catalog.Options options) {
    JsonNode output = listed.path("outputSchema");
    JsonNode value = wrapped ? output.path("properties").path(Protocol.WRAPPER) : output;
    JsonNode hints = listed.path("annotations");
    String description = listed.path("description").asText(listed.path("title").asText(""));
    ToolSpec spec =
        ToolSpec.builder(name)
            .description(Texts.shorten(description.strip(), LONGEST_DESCRIPTION))
            .inputSchema(Json.write(RemoteSchema.ofInput(listed.path("inputSchema"))))
            .outputSchema(Json.write(RemoteSchema.ofOutput(output, value)))
            .readOnly(options.trustHints() && hints.path("readOnlyHint").booleanValue())
            .idempotent(options.trustHints() && hints.path("idempotentHint").booleanValue())
            // This hint can only add care, so it needs no trust.
            .untrusted(options.untrusted() || hints.path("openWorldHint").booleanValue())
            .timeout(options.callTimeout())
            .build();
    return Toolset.of(spec, (arguments, context) -> call(arguments));
  }

  private ToolResult call(String arguments) throws InterruptedException {
    Map<String, Object> values = ExactJson.plainObject(arguments);
    if (ExactJson.text(values).length() > Protocol.LARGEST_MESSAGE - 4096) {
      return ToolResult.error(Failure.BAD_ARGUMENTS, "The arguments are larger than 16 MiB.");
    }
    try {
      Object reply = connection.call(listed.path("name").asText(), values);
      return resultOf(Json.parse(ExactJson.text(reply)));
    } catch (Fault fault) {
      return errorOf(fault);
    } catch (IllegalArgumentException e) {
      return ToolResult.error(
          Failure.UNWRITABLE_RESULT,
          name + " did run, but its result cannot be read: " + Disclosure.of(e, name),
          e);
    }
  }

  private ToolResult resultOf(JsonNode reply) {
    JsonNode content = reply.path("content");
    JsonNode whole = reply.path("structuredContent");
    ToolResult result;
    if (whole.isMissingNode() || whole.isNull()) {
      result = content.isEmpty() ? ToolResult.done() : ToolResult.ofText(Contents.textOf(content));
    } else {
      result = bothHalves(content, whole);
    }
    if (!reply.path("isError").booleanValue()) {
      return result;
    }
    boolean unknown = reply.path("_meta").path(Protocol.EFFECT_UNKNOWN).booleanValue();
    boolean silent = result.equals(ToolResult.done()) || result.text().isBlank();
    return ToolResult.error(
        unknown ? Failure.TIMED_OUT : Failure.FAILED, silent ? name + " failed." : result.text());
  }

  /** The model reads the text and then the value, unless one of them repeats the other. */
  private ToolResult bothHalves(JsonNode content, JsonNode whole) {
    JsonNode value = wrapped && whole.has(Protocol.WRAPPER) ? whole.get(Protocol.WRAPPER) : whole;
    String text = Contents.textOf(content);
    String json = Json.write(value);
    if (!structured && whole.size() == 1 && text.equals(whole.elements().next().textValue())) {
      return ToolResult.ofText(text);
    }
    String more = Contents.textBeyond(content, whole);
    if (more.isEmpty()) {
      return value.isTextual() ? ToolResult.ofText(value.textValue()) : ToolResult.ofJson(json);
    }
    boolean quoted = value.isContainerNode() && text.contains(json);
    return ToolResult.ofJson(json, quoted ? text : more + "\n" + Json.display(value));
  }

  // A run treats a lost reply as it treats a timeout: it stops, unless the tool only reads.
  private ToolResult errorOf(Fault fault) {
    return switch (fault.kind) {
      case REFUSED ->
          ToolResult.error(
              Failure.FAILED, name + " failed at its server. " + Texts.messageOf(fault), fault);
      case NOT_SENT ->
          ToolResult.error(
              Failure.FAILED, name + " did not run: its server is gone. " + fault.summary(), fault);
      case LOST ->
          ToolResult.error(
              Failure.TIMED_OUT,
              name + " got no reply from its server, so its effect is unknown. " + fault.summary(),
              fault);
    };
  }
}
