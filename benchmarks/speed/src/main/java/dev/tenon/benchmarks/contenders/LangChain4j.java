package dev.tenon.benchmarks.contenders;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

final class LangChain4j implements Contender {
  private final Map<String, ToolExecutor> executors = new HashMap<>();
  private final Map<ToolSpecification, ToolExecutor> tools = new LinkedHashMap<>();

  LangChain4j(Object catalog) {
    for (Method method : catalog.getClass().getDeclaredMethods()) {
      if (method.isAnnotationPresent(Tool.class)) {
        ToolExecutor executor = new DefaultToolExecutor(catalog, method);
        executors.put(method.getName(), executor);
        tools.put(ToolSpecifications.toolSpecificationFrom(method), executor);
      }
    }
  }

  @Override
  public int toolCount() {
    return tools.size();
  }

  @Override
  public String call(String tool, String arguments) {
    ToolExecutionRequest request =
        ToolExecutionRequest.builder().name(tool).arguments(arguments).build();
    return requireNonNull(executors.get(tool)).execute(request, "default");
  }

  @Override
  public Chat agent(String baseUrl) {
    return AiServices.builder(Chat.class)
        .chatModel(
            OpenAiChatModel.builder()
                .baseUrl(baseUrl)
                .apiKey("unused")
                .modelName("scripted")
                .build())
        .tools(tools)
        .build();
  }
}
