package dev.tenon.springai;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

/** A tool that runs nothing, and answers every call with the same text. */
record FixedTextTool(ToolDefinition definition, String text) implements ToolCallback {
  @Override
  public ToolDefinition getToolDefinition() {
    return definition;
  }

  @Override
  public String call(String arguments) {
    return text;
  }

  @Override
  public String call(String arguments, @Nullable ToolContext context) {
    return text;
  }
}
