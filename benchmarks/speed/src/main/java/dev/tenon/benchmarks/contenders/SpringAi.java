package dev.tenon.benchmarks.contenders;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;

final class SpringAi implements Contender {
  private final Map<String, ToolCallback> tools = new LinkedHashMap<>();

  SpringAi(Object catalog) {
    for (ToolCallback tool : ToolCallbacks.from(catalog)) {
      tools.put(tool.getToolDefinition().name(), tool);
    }
  }

  @Override
  public int toolCount() {
    return tools.size();
  }

  @Override
  public String call(String tool, String arguments) {
    return requireNonNull(tools.get(tool)).call(arguments);
  }

  @Override
  public Chat agent(String baseUrl) {
    OpenAiChatOptions options =
        OpenAiChatOptions.builder().baseUrl(baseUrl).apiKey("unused").model("scripted").build();
    ChatClient client =
        ChatClient.builder(OpenAiChatModel.builder().options(options).build())
            .defaultTools(tools.values().toArray())
            .build();
    return request -> requireNonNull(client.prompt().user(request).call().content());
  }
}
