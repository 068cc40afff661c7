// imports
import dev.langchain4j.data.message.AiMessage;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;

class Examples {
  final ScriptedSpringAi springAi = new ScriptedSpringAi();
  final ChatClient chatClient = ChatClient.create(springAi);

  void toolsInLangChain4j() {
    ScriptedLangChain4j model = new ScriptedLangChain4j();
    assertThat(Support.assistant(model).chat("Hello")).isEqualTo(ScriptedLangChain4j.REPLY);
    assertThat(model.offered).containsExactlyInAnyOrder("track", "refund");
  }

  void toolsInSpringAi() {
    // example 2
    assertThat(springAi.offered).containsExactly("track", "refund");
  }

  void aForgivingManager() {
    String text = "Where is o1?";
    // example 3
    assertThat(manager).isNotNull();
  }

  void theirModelsInTenonsLoops() {
    Toolset orders = OrdersToolset.of(new Orders());
    ScriptedLangChain4j langChain4jModel = new ScriptedLangChain4j();
    ScriptedSpringAi springAiModel = springAi;
    // example 4
    assertThat(agent.run("Hello").text()).isEqualTo(ScriptedLangChain4j.REPLY);
    assertThat(fromSpringAi.chat(ChatRequest.of(Message.user("Hello"))).text()).isEqualTo("Hello.");
  }
}

class ScriptedLangChain4j implements dev.langchain4j.model.chat.ChatModel {
  /** It serves as the plan, and then as the answer. */
  static final String REPLY = "{\"steps\":[]}";

  final List<String> offered = new ArrayList<>();

  @Override
  public dev.langchain4j.model.chat.response.ChatResponse doChat(
      dev.langchain4j.model.chat.request.ChatRequest request) {
    request.toolSpecifications().forEach(tool -> offered.add(tool.name()));
    return dev.langchain4j.model.chat.response.ChatResponse.builder()
        .aiMessage(AiMessage.from(REPLY))
        .build();
  }
}

class ScriptedSpringAi implements org.springframework.ai.chat.model.ChatModel {
  final List<String> offered = new ArrayList<>();

  @Override
  public ToolCallingChatOptions getOptions() {
    return ToolCallingChatOptions.builder().build();
  }

  @Override
  public ChatResponse call(org.springframework.ai.chat.prompt.Prompt prompt) {
    if (prompt.getOptions() instanceof ToolCallingChatOptions options && options.getToolCallbacks() != null) {
      options.getToolCallbacks().forEach(tool -> offered.add(tool.getToolDefinition().name()));
    }
    return new ChatResponse(List.of(new Generation(new AssistantMessage("Hello."))));
  }
}
