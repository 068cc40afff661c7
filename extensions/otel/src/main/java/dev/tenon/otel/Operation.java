package dev.tenon.otel;

import dev.tenon.agent.Event;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolCall;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.AttributesBuilder;
import io.opentelemetry.api.trace.SpanKind;

/** A run or step that has begun, in the words of the conventions. */
record Operation(Event started, String spanName, SpanKind kind, Attributes attributes) {
  private static final int LONGEST_TOOL_NAME = 64;

  static Operation of(Event started) {
    if (started instanceof Event.ModelStarted model) {
      return chat(model);
    }
    if (started instanceof Event.ToolStarted tool) {
      return executeTool(tool);
    }
    String agent = ((Event.RunStarted) started).agent();
    Attributes attributes = named("invoke_agent").put("gen_ai.agent.name", agent).build();
    return new Operation(started, "invoke_agent " + agent, SpanKind.INTERNAL, attributes);
  }

  private static Operation chat(Event.ModelStarted started) {
    int colon = started.model().indexOf(':');
    String provider = colon < 0 ? "unknown" : started.model().substring(0, colon);
    String model = started.model().substring(colon + 1);
    return new Operation(
        started,
        "chat " + model,
        provider.equals("local") ? SpanKind.INTERNAL : SpanKind.CLIENT,
        named("chat")
            .put("gen_ai.provider.name", conventional(provider))
            .put("gen_ai.request.model", model)
            .build());
  }

  private static Operation executeTool(Event.ToolStarted started) {
    ToolCall call = started.call();
    // The model may have made the name up.
    String name = Texts.shorten(Texts.visible(call.name()), LONGEST_TOOL_NAME);
    return new Operation(
        started,
        "execute_tool " + name,
        SpanKind.INTERNAL,
        named("execute_tool")
            .put("gen_ai.tool.name", name)
            .put("gen_ai.tool.type", "function")
            .put("gen_ai.tool.call.id", call.id())
            .build());
  }

  private static AttributesBuilder named(String operation) {
    return Attributes.builder().put("gen_ai.operation.name", operation);
  }

  private static String conventional(String provider) {
    return switch (provider) {
      case "openai-chat", "openai-responses" -> "openai";
      case "azure", "azure-responses" -> "azure.ai.openai";
      case "gemini" -> "gcp.gemini";
      case "mistral" -> "mistral_ai";
      default -> provider;
    };
  }
}
