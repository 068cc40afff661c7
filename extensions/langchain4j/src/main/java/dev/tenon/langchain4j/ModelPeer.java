package dev.tenon.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.exception.InvalidRequestException;
import dev.langchain4j.exception.ModelNotFoundException;
import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.exception.UnsupportedFeatureException;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.peers.Accessors;
import dev.tenon.peers.Peer;
import dev.tenon.peers.Vendor;
import dev.tenon.provider.spi.Endings;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One or both of LangChain4j's two kinds of chat model. */
final class ModelPeer implements Peer {
  private final @Nullable ChatModel whole;
  private final @Nullable StreamingChatModel streaming;
  private final Duration stallTimeout;
  private final Vendor vendor;
  private final ChatRequestParameters defaults;
  private final Set<Capability> capabilities;

  ModelPeer(
      @Nullable ChatModel whole, @Nullable StreamingChatModel streaming, Duration stallTimeout) {
    this.stallTimeout = stallTimeout;
    this.whole = whole;
    this.streaming = streaming;
    if (whole != null) {
      vendor = vendorOf(whole.provider());
      defaults = whole.defaultRequestParameters();
      capabilities = whole.supportedCapabilities();
    } else {
      vendor = vendorOf(requireNonNull(streaming).provider());
      defaults = streaming.defaultRequestParameters();
      capabilities = streaming.supportedCapabilities();
    }
  }

  static Vendor vendorOf(@Nullable ModelProvider provider) {
    return switch (provider == null ? ModelProvider.OTHER : provider) {
      case OPEN_AI -> Vendor.OPENAI;
      case ANTHROPIC -> Vendor.ANTHROPIC;
      case GOOGLE_AI_GEMINI, GOOGLE_GENAI, GOOGLE_VERTEX_AI_GEMINI -> Vendor.GEMINI;
      case MISTRAL_AI -> Vendor.MISTRAL;
      case AMAZON_BEDROCK -> Vendor.BEDROCK;
      case OTHER -> Vendor.UNKNOWN;
      default -> Vendor.OTHER;
    };
  }

  @Override
  public String framework() {
    return Messages.FORMAT;
  }

  @Override
  public @Nullable String modelName() {
    return defaults.modelName();
  }

  @Override
  public Vendor vendor() {
    return vendor;
  }

  @Override
  public boolean supports(Feature feature) {
    return switch (feature) {
      case TOOL_CALLS, ZERO_SHOT, INSTRUCTIONS -> true;
      case REPLY_SCHEMAS -> capabilities.contains(Capability.RESPONSE_FORMAT_JSON_SCHEMA);
      case IMAGES, PDFS, AUDIO -> media().has(feature);
    };
  }

  @Override
  public ChatReply ask(Question question, ChatCall call) throws Exception {
    if (whole != null && (streaming == null || !call.isStreaming())) {
      ChatReply reply = reply(whole.chat(request(question)));
      call.emit(reply.text());
      return reply;
    }
    ChatResponse response =
        StreamedReply.await(requireNonNull(streaming), request(question), call, stallTimeout);
    if (vendor != Vendor.UNKNOWN
        && response.finishReason() == null
        && usage(response.tokenUsage()).outputTokens() == 0) {
      throw Endings.early();
    }
    return reply(response);
  }

  @Override
  public Optional<Kind> kindOf(Throwable failure) {
    return kindOfOwn(failure);
  }

  static Optional<Kind> kindOfOwn(Throwable failure) {
    if (failure instanceof ContentFilteredException) {
      return Optional.of(Kind.REFUSAL);
    } else if (failure instanceof AuthenticationException) {
      return Optional.of(Kind.KEY);
    } else if (failure instanceof RateLimitException) {
      return Optional.of(Kind.RATE);
    } else if (failure instanceof InvalidRequestException
        || failure instanceof ModelNotFoundException
        || failure instanceof UnsupportedFeatureException) {
      return Optional.of(Kind.BAD_REQUEST);
    }
    return Optional.empty();
  }

  private ChatRequest request(Question question) {
    ChatRequest.Builder request =
        ChatRequest.builder()
            .messages(Messages.toPeer(question, vendor))
            .toolSpecifications(Schemas.tools(question.tools(), vendor));
    if (question.replySchema() != null) {
      JsonSchema schema =
          JsonSchema.builder()
              .name("reply")
              .rootElement(Schemas.reply(question.replySchema(), vendor))
              .build();
      request.responseFormat(
          ResponseFormat.builder().type(ResponseFormatType.JSON).jsonSchema(schema).build());
    }
    return request.build();
  }

  private ChatReply reply(ChatResponse response) {
    Usage usage = usage(response.tokenUsage());
    Peer.checkEnding(String.valueOf(response.finishReason()), usage);
    Message message = RawEvents.withCallsAsSent(Messages.fromPeer(response.aiMessage()), response);
    if (vendor == Vendor.ANTHROPIC) {
      Peer.checkEnding(AnthropicReplies.stopReason(response), usage);
      message = AnthropicReplies.withExactArguments(message, response);
    }
    return ChatReply.of(message, usage);
  }

  /** Each provider's subclass has its own names for the details, and lacks the others'. */
  private Usage usage(@Nullable TokenUsage tokens) {
    if (tokens == null) {
      return Usage.NONE;
    }
    return vendor
        .usage(
            tokens.inputTokenCount() == null ? 0 : tokens.inputTokenCount(),
            tokens.outputTokenCount() == null ? 0 : tokens.outputTokenCount(),
            tokens.totalTokenCount() == null ? 0 : tokens.totalTokenCount(),
            Accessors.number(tokens, "inputTokensDetails", "cachedTokens")
                + Accessors.number(tokens, "cacheReadInputTokens")
                + Accessors.number(tokens, "cachedContentTokenCount"),
            Accessors.number(tokens, "inputTokensDetails", "cacheWriteTokens")
                + Accessors.number(tokens, "cacheCreationInputTokens")
                + Accessors.number(tokens, "cacheWriteInputTokens"))
        .withReasoningTokens(Accessors.number(tokens, "outputTokensDetails", "reasoningTokens"));
  }
}
