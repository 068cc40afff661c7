package dev.tenon.mcp.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.AskUser;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaTree;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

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
    ObjectNode input = RemoteSchema.ofInput(listed.path("inputSchema"));
    SchemaTree.visit(input, RemoteTool::dropFileForm);
    ToolSpec spec =
        ToolSpec.builder(name)
            .description(Texts.shorten(description.strip(), LONGEST_DESCRIPTION))
            .inputSchema(Json.write(input))
            .outputSchema(Json.write(RemoteSchema.ofOutput(output, value)))
            .readOnly(options.trustHints() && hints.path("readOnlyHint").booleanValue())
            .idempotent(options.trustHints() && hints.path("idempotentHint").booleanValue())
            // This hint can only add care, so it needs no trust.
            .untrusted(options.untrusted() || hints.path("openWorldHint").booleanValue())
            .timeout(options.callTimeout())
            .tag(AskUser.class, AskUser.MAY_ASK)
            .build();
    return Toolset.of(spec, (arguments, context) -> call(spec, arguments, context));
  }

  /** A model gives a file's reference, and never its bytes. */
  private static void dropFileForm(ObjectNode schema) {
    String description = schema.path("description").asText();
    if (description.endsWith(Protocol.FILE_FORM)) {
      schema.put("description", description.replace(Protocol.FILE_FORM, ""));
    }
  }

  /** Only a tool that declares a parameter for files is sent any. */
  private static String withFiles(ToolSpec spec, String arguments, List<Media> files) {
    if (!spec.inputSchema().contains("\"format\":\"media\"")) {
      return arguments;
    }
    Map<String, Media> named = new HashMap<>();
    files.forEach(file -> named.put(file.reference(), file));
    UnaryOperator<String> spell =
        text -> {
          Media file = named.get(text);
          return file == null ? text : "data:" + file.mediaType() + ";base64," + file.base64();
        };
    return Json.write(Contents.withStrings(Json.parse(arguments), spell));
  }

  private ToolResult call(ToolSpec spec, String arguments, ToolContext context)
      throws InterruptedException {
    Map<String, Object> values = ExactJson.plainObject(withFiles(spec, arguments, context.media()));
    if (ExactJson.text(values).length() > Protocol.LARGEST_MESSAGE - 4096) {
      return ToolResult.error(Failure.BAD_ARGUMENTS, "The arguments are larger than 16 MiB.");
    }
    try {
      Caller caller = new Caller(new Questions(spec, arguments, context), context);
      Object reply =
          caller.takeRounds(() -> connection.call(listed.path("name").asText(), values, caller));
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
    Contents content = new Contents(reply.path("content"));
    return valueOf(reply, content).withMedia(content.files());
  }

  private ToolResult valueOf(JsonNode reply, Contents content) {
    JsonNode whole = reply.path("structuredContent");
    ToolResult result;
    if (whole.isMissingNode() || whole.isNull()) {
      result = content.isEmpty() ? ToolResult.done() : ToolResult.ofText(content.text());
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
  private ToolResult bothHalves(Contents content, JsonNode given) {
    JsonNode whole = content.withoutBytes(given);
    JsonNode value = wrapped && whole.has(Protocol.WRAPPER) ? whole.get(Protocol.WRAPPER) : whole;
    String text = content.text();
    String json = Json.write(value);
    if (!structured && whole.size() == 1 && text.equals(whole.elements().next().textValue())) {
      return ToolResult.ofText(text);
    }
    String more = content.textBeyond(given);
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
