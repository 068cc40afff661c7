package dev.tenon.springai;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.peers.Accessors;
import dev.tenon.peers.Peer;
import dev.tenon.peers.Vendor;
import dev.tenon.provider.spi.Endings;
import dev.tenon.provider.spi.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;

/**
 * Gathers one reply. Spring AI spreads it over the responses of a stream, and over generations that
 * may each be text, thinking, calls or a second choice.
 */
final class Reply {
  private final Vendor vendor;
  private final ChatCall call;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder refusal = new StringBuilder();
  private final List<AssistantMessage.ToolCall> calls = new ArrayList<>();
  private final Map<String, Object> metadata = new HashMap<>();
  private AssistantMessage richest = new AssistantMessage("");
  private String ending = "";
  private Usage usage = Usage.NONE;
  private boolean empty = true;

  Reply(Vendor vendor, ChatCall call) {
    this.vendor = vendor;
    this.call = call;
  }

  void add(ChatResponse response) {
    response.getResults().stream().filter(Reply::isFirstChoice).forEach(this::add);
    var tokens = response.getMetadata().getUsage();
    long writtenToOpenAi =
        Accessors.number(tokens.getNativeUsage(), "promptTokensDetails", "cacheWriteTokens");
    Usage counted =
        vendor
            .usage(
                requireNonNullElse(tokens.getPromptTokens(), 0),
                requireNonNullElse(tokens.getCompletionTokens(), 0),
                requireNonNullElse(tokens.getTotalTokens(), 0),
                requireNonNullElse(tokens.getCacheReadInputTokens(), 0L),
                requireNonNullElse(tokens.getCacheWriteInputTokens(), writtenToOpenAi))
            .withReasoningTokens(
                Accessors.number(
                    tokens.getNativeUsage(), "completionTokensDetails", "reasoningTokens"));
    // The counts of a stream are running totals.
    usage = counted.totalTokens() > 0 ? counted : usage;
  }

  private void add(Generation generation) {
    empty = false;
    String reason = requireNonNullElse(generation.getMetadata().getFinishReason(), "");
    ending = reason.isBlank() ? ending : reason;
    AssistantMessage part = generation.getOutput();
    if (isThinking(part.getMetadata()) && !part.hasToolCalls()) {
      return;
    }
    String piece = requireNonNullElse(part.getText(), "");
    text.append(piece);
    call.emit(piece);
    calls.addAll(part.getToolCalls());
    metadata.putAll(part.getMetadata());
    if (part.getMetadata().get("refusal") instanceof String words) {
      refusal.append(words);
    }
    richest = part.getClass() == AssistantMessage.class ? richest : part;
  }

  /** Spring AI takes a stream that merely stops for one that is complete. */
  void requireEnding() {
    if (vendor != Vendor.UNKNOWN && ending.isEmpty() && usage.outputTokens() == 0) {
      throw Endings.early();
    }
  }

  ChatReply finish(Messages messages) {
    if (!refusal.isEmpty()) {
      throw new Fault(Kind.REFUSAL).quoting(refusal.toString()).costing(usage);
    } else if (empty) {
      throw Endings.early();
    }
    Peer.checkEnding(ending, usage);
    return ChatReply.of(messages.fromPeer(text.toString(), calls, metadata, richest), usage);
  }

  private static boolean isFirstChoice(Generation generation) {
    return Stream.of("index", "candidateIndex")
        .map(generation.getOutput().getMetadata()::get)
        .noneMatch(index -> index instanceof Number number && number.intValue() > 0);
  }

  /** Gemini marks thinking in one way. Anthropic repeats it, in the other, beside the reply. */
  private boolean isThinking(Map<String, Object> marks) {
    return "true".equals(String.valueOf(marks.get("isThought")))
        || (vendor == Vendor.ANTHROPIC
            && Stream.of("thinking", "signature", "data").anyMatch(marks::containsKey));
  }
}
