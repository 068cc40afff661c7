package dev.tenon.springai;

import dev.tenon.internal.Json;
import dev.tenon.peers.Inliner;
import dev.tenon.peers.PeerCalls;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

/** One tool of a toolset. */
record Callback(
    ToolDefinition definition,
    ToolMetadata metadata,
    PeerCalls calls,
    Function<ToolResult, String> wording,
    Consumer<ToolResult> onDirectError)
    implements ToolCallback {

  static Callback of(ToolSpec tool, PeerCalls calls, Function<ToolResult, String> wording) {
    return new Callback(
        definitionOf(tool),
        ToolMetadata.builder().returnDirect(tool.returnDirect()).build(),
        calls,
        wording,
        Callback::neverAnswer);
  }

  static ToolDefinition definitionOf(ToolSpec tool) {
    return ToolDefinition.builder()
        .name(tool.name())
        .description(tool.description().isBlank() ? tool.name() : tool.description())
        .inputSchema(Json.write(Inliner.inline(Json.parse(tool.inputSchema()))))
        .build();
  }

  /** Spring AI settles on returning a result before it has it, and would answer with an error. */
  private static void neverAnswer(ToolResult error) {
    throw new IllegalStateException(
        error.text()
            + "\nThe tool is returnDirect, so Spring AI cannot show this to the model."
            + " SpringAiTools.forgiving makes a ToolCallingManager that does.",
        error.cause().orElse(null));
  }

  Callback onDirectError(Consumer<ToolResult> action) {
    return new Callback(definition, metadata, calls, wording, action);
  }

  @Override
  public ToolDefinition getToolDefinition() {
    return definition;
  }

  @Override
  public ToolMetadata getToolMetadata() {
    return metadata;
  }

  @Override
  public String call(String arguments) {
    return call(arguments, null);
  }

  @Override
  public String call(String arguments, @Nullable ToolContext context) {
    ToolContext given = context == null ? new ToolContext(Map.of()) : context;
    ToolResult result =
        calls.call(
            definition.name(),
            arguments,
            PeerCalls.contextOf(given.getContext().values()).with(ToolContext.class, given));
    if (result.isError() && metadata.returnDirect()) {
      onDirectError.accept(result);
    }
    return wording.apply(
        result.media().isEmpty()
            ? result
            : ToolResult.ofText(PeerCalls.textWithout(result.media(), result, "Spring AI")));
  }
}
