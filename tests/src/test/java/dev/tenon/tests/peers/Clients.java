package dev.tenon.tests.peers;

import static dev.langchain4j.model.chat.Capability.RESPONSE_FORMAT_JSON_SCHEMA;

import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.openai.OpenAiChatOptions;

/** The peers' real clients, pointed at a scripted server, with no retries. */
final class Clients {
  static final String KEY = "sk-scripted-key";

  private Clients() {}

  static OpenAiChatModel.OpenAiChatModelBuilder langChain4jOpenAi(ScriptedApi server) {
    return OpenAiChatModel.builder()
        .baseUrl(server.url())
        .apiKey(KEY)
        .modelName("scripted")
        .maxRetries(0);
  }

  static ChatModel langChain4j(ScriptedApi server) {
    return switch (server.api) {
      case OPENAI ->
          langChain4jOpenAi(server)
              .supportedCapabilities(RESPONSE_FORMAT_JSON_SCHEMA)
              .returnThinking(true)
              .sendThinking(true)
              .build();
      case ANTHROPIC ->
          AnthropicChatModel.builder()
              .baseUrl(server.url())
              .apiKey(KEY)
              .modelName("scripted")
              .maxRetries(0)
              .supportedCapabilities(RESPONSE_FORMAT_JSON_SCHEMA)
              .returnThinking(true)
              .build();
    };
  }

  static StreamingChatModel langChain4jStreaming(ScriptedApi server) {
    return switch (server.api) {
      case OPENAI ->
          OpenAiStreamingChatModel.builder()
              .baseUrl(server.url())
              .apiKey(KEY)
              .modelName("scripted")
              .returnThinking(true)
              .sendThinking(true)
              .build();
      case ANTHROPIC ->
          AnthropicStreamingChatModel.builder()
              .baseUrl(server.url())
              .apiKey(KEY)
              .modelName("scripted")
              .returnThinking(true)
              .build();
    };
  }

  static OpenAiChatOptions.Builder springAiOpenAi(ScriptedApi server) {
    return OpenAiChatOptions.builder()
        .baseUrl(server.url())
        .apiKey(KEY)
        .model("scripted")
        .maxRetries(0);
  }

  static org.springframework.ai.chat.model.ChatModel springAi(ScriptedApi server) {
    return switch (server.api) {
      case OPENAI ->
          org.springframework.ai.openai.OpenAiChatModel.builder()
              .options(springAiOpenAi(server).build())
              .build();
      case ANTHROPIC ->
          org.springframework.ai.anthropic.AnthropicChatModel.builder()
              .options(
                  AnthropicChatOptions.builder()
                      .baseUrl(server.url())
                      .apiKey(KEY)
                      .model("scripted")
                      .maxRetries(0)
                      .build())
              .build();
    };
  }
}
