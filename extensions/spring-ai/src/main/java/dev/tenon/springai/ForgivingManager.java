package dev.tenon.springai;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Names;
import dev.tenon.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

/** See {@link SpringAiTools#forgiving}. */
record ForgivingManager(ToolCallingManager manager) implements ToolCallingManager {
  @Override
  public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
    return manager.resolveToolDefinitions(options);
  }

  @Override
  public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
    if (!(prompt.getOptions() instanceof ToolCallingChatOptions options)) {
      return manager.executeToolCalls(prompt, response);
    }
    AtomicBoolean failed = new AtomicBoolean();
    List<ToolCallback> tools = new ArrayList<>();
    Function<ToolResult, String> wording = ToolResult::text;
    for (ToolCallback tool :
        requireNonNullElse(options.getToolCallbacks(), List.<ToolCallback>of())) {
      if (tool instanceof Callback own) {
        wording = own.wording();
        tools.add(own.onDirectError(error -> failed.set(true)));
      } else {
        tools.add(tool);
      }
    }
    tools.addAll(unknownTools(response, tools, wording));
    ToolExecutionResult result =
        manager.executeToolCalls(
            new Prompt(prompt.getInstructions(), options.mutate().toolCallbacks(tools).build()),
            response);
    return failed.get()
        ? ToolExecutionResult.builder().conversationHistory(result.conversationHistory()).build()
        : result;
  }

  private static List<FixedTextTool> unknownTools(
      ChatResponse response, List<ToolCallback> tools, Function<ToolResult, String> wording) {
    List<String> names = tools.stream().map(tool -> tool.getToolDefinition().name()).toList();
    return response.getResults().stream()
        .flatMap(generation -> generation.getOutput().getToolCalls().stream())
        .map(AssistantMessage.ToolCall::name)
        .filter(name -> !name.isBlank() && !names.contains(name))
        .distinct()
        .map(
            name ->
                new FixedTextTool(
                    ToolDefinition.builder().name(name).description(name).inputSchema("{}").build(),
                    wording.apply(ToolResult.ofText(Names.unknown("tool", name, names)))))
        .toList();
  }
}
