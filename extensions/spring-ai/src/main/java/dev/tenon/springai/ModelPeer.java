package dev.tenon.springai;

import dev.tenon.internal.Json;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatReply;
import dev.tenon.peers.Peer;
import dev.tenon.peers.Vendor;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.tool.ToolSpec;
import io.micrometer.context.ContextSnapshotFactory;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.StructuredOutputChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import reactor.core.publisher.Flux;

/** One of Spring AI's chat models. Since 2.0 they leave running tools to their caller. */
final class ModelPeer implements Peer {
  static final String OWN_PACKAGE = "org.springframework.ai.";

  static final ContextSnapshotFactory SNAPSHOTS = ContextSnapshotFactory.builder().build();

  private final ChatModel model;
  private final Vendor vendor;
  private final Messages messages;

  ModelPeer(ChatModel model) {
    this.model = model;
    this.vendor = vendorOf(model.getOptions());
    this.messages = new Messages(vendor);
  }

  /** The options tell, even where the model is behind a proxy or a decorator. */
  private static Vendor vendorOf(ChatOptions options) {
    String name = options.getClass().getName();
    if (!name.startsWith(OWN_PACKAGE)) {
      return Vendor.UNKNOWN;
    }
    return switch (name.substring(OWN_PACKAGE.length()).split("\\.", 2)[0]) {
      case "openai" -> Vendor.OPENAI;
      case "anthropic" -> Vendor.ANTHROPIC;
      case "google" -> Vendor.GEMINI;
      case "mistralai" -> Vendor.MISTRAL;
      case "bedrock" -> Vendor.BEDROCK;
      case "chat", "model" -> Vendor.UNKNOWN;
      default -> Vendor.OTHER;
    };
  }

  @Override
  public String framework() {
    return Messages.FORMAT;
  }

  @Override
  public @Nullable String modelName() {
    return model.getOptions().getModel();
  }

  @Override
  public Vendor vendor() {
    return vendor;
  }

  @Override
  public boolean supports(Feature feature) {
    return switch (feature) {
      case TOOL_CALLS -> model.getOptions() instanceof ToolCallingChatOptions;
      case REPLY_SCHEMAS -> model.getOptions() instanceof StructuredOutputChatOptions;
      case ZERO_SHOT, INSTRUCTIONS -> true;
      case IMAGES, PDFS, AUDIO -> media().has(feature);
    };
  }

  /** The clients of the lesser providers, but for Ollama's, send only a message's text. */
  @Override
  public MediaSupport media() {
    boolean ollama = model.getOptions().getClass().getName().startsWith(OWN_PACKAGE + "ollama.");
    return vendor == Vendor.OTHER && !ollama ? MediaSupport.of() : Peer.super.media();
  }

  @Override
  public <T> Callable<T> carry(Callable<T> work) {
    return SNAPSHOTS.captureAll().wrap(work);
  }

  @Override
  public ChatReply ask(Question question, ChatCall call) {
    Prompt prompt = new Prompt(messages.toPeer(question), options(question));
    Reply reply = new Reply(vendor, call);
    // Outside a stream, the client for Anthropic reads arguments as doubles, and so rounds them.
    boolean wouldRound = vendor == Vendor.ANTHROPIC && !question.tools().isEmpty();
    Optional<Flux<ChatResponse>> stream =
        call.isStreaming() || wouldRound ? stream(prompt) : Optional.empty();
    if (stream.isPresent()) {
      // The interrupt that ends the wait can be lost in a client that is still connecting.
      stream
          .get()
          .takeUntil(unused -> call.cancellation().isCancelled())
          .doOnNext(reply::add)
          .contextCapture()
          .blockLast();
      reply.requireEnding();
    } else {
      reply.add(model.call(prompt));
    }
    return reply.finish(messages);
  }

  private Optional<Flux<ChatResponse>> stream(Prompt prompt) {
    try {
      return Optional.of(model.stream(prompt));
    } catch (UnsupportedOperationException cannotStream) {
      return Optional.empty();
    }
  }

  private ChatOptions options(Question question) {
    ChatOptions.Builder<?> options = model.getOptions().mutate();
    if (options instanceof ToolCallingChatOptions.Builder<?> calling) {
      calling.toolCallbacks(question.tools().stream().map(ModelPeer::described).toList());
    }
    if (question.replySchema() != null
        && options instanceof StructuredOutputChatOptions.Builder<?> structured) {
      structured.outputSchema(Json.write(question.replySchema()));
    }
    return options.build();
  }

  private static ToolCallback described(ToolSpec tool) {
    return new FixedTextTool(
        Callback.definitionOf(tool), tool.name() + " did not run: only Tenon's loop can run it.");
  }
}
