package dev.tenon.benchmarks.contenders;

import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.Models;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;

final class Tenon implements Contender {
  private final Toolset tools;

  Tenon(Object toolset) {
    this.tools = (Toolset) toolset;
  }

  @Override
  public int toolCount() {
    int count = 0;
    for (ToolSpec spec : tools.specs()) {
      count += spec.inputSchema().isEmpty() ? 0 : 1;
    }
    return count;
  }

  @Override
  public String call(String tool, String arguments) {
    return tools.call(tool, arguments).text();
  }

  @Override
  public Chat agent(String baseUrl) {
    ChatModel model =
        Models.builder("openai-chat:scripted").baseUrl(baseUrl).apiKey("unused").build();
    Agent agent = ReActAgent.builder(model).tools(tools).build();
    return request -> agent.run(request).text();
  }
}
