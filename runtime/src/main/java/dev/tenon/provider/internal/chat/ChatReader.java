package dev.tenon.provider.internal.chat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.CallPieces;
import dev.tenon.provider.internal.Nodes;
import dev.tenon.provider.internal.http.Fault;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.http.ServerErrors;
import java.util.List;
import java.util.function.Consumer;

/** Reads a Chat Completions reply. A whole message is read as a stream's only piece. */
final class ChatReader implements ReplyReader {
  private final String dataFormat;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder refusal = new StringBuilder();
  private final Reasoning reasoning = new Reasoning();
  private final CallPieces calls = new CallPieces();
  private final ThinkBlocks content;
  private Usage usage = Usage.NONE;
  private String finishReason = "";
  private boolean begun;
  private boolean ended;

  ChatReader(String dataFormat, List<ThinkBlocks.Tag> tags, Consumer<String> onText) {
    this.dataFormat = dataFormat;
    this.content =
        new ThinkBlocks(
            tags,
            thought -> {},
            piece -> {
              text.append(piece);
              onText.accept(piece);
            });
  }

  @Override
  public void body(JsonNode body) {
    read(body, "message");
    if (!begun && finishReason.isEmpty()) {
      throw Fault.notAReply(body);
    }
    ended = true;
  }

  @Override
  public boolean event(JsonNode event) {
    read(event, "delta");
    return false;
  }

  @Override
  public void done() {
    ended = begun;
  }

  private void read(JsonNode body, String messageField) {
    readUsage(body.path("x_groq").path("usage"));
    readUsage(body.path("usage"));
    JsonNode choice = body.path("choices").path(0);
    // OpenRouter follows a cut-off with an error that says less.
    if (!finishReason.equals("length")) {
      ServerErrors.check(body);
      ServerErrors.check(choice);
    }
    if (choice.path("index").asInt() != 0) {
      return;
    }
    String reason = Nodes.text(choice, "finish_reason");
    finishReason = reason.isEmpty() ? finishReason : reason;
    JsonNode message = choice.path(messageField);
    boolean whole = messageField.equals("message");
    begun |= message.isObject();
    refusal.append(Nodes.text(message, "refusal"));
    reasoning.add(message, whole);
    calls.add(choice, whole);
    content.accept(Nodes.text(message, "content"));
    for (JsonNode part : message.path("content")) {
      switch (Nodes.text(part, "type")) {
        case "thinking" -> reasoning.addThinking(part);
        case "refusal" -> refusal.append(Nodes.text(part, "refusal"));
        case "text" -> content.accept(Nodes.text(part, "text"));
        default -> {}
      }
    }
  }

  private void readUsage(JsonNode counts) {
    if (counts.isEmpty()) {
      return;
    }
    long input = counts.path("prompt_tokens").asLong();
    long output = counts.path("completion_tokens").asLong();
    // Gemini counts its thinking in the total alone.
    long unlisted = Math.max(0, counts.path("total_tokens").asLong() - input - output);
    long cached =
        counts
            .path("prompt_tokens_details")
            .path("cached_tokens")
            .asLong(
                counts
                    .path("prompt_cache_hit_tokens")
                    .asLong(counts.path("num_cached_tokens").asLong()));
    usage =
        Usage.of(input, output + unlisted)
            .withCachedTokens(cached)
            .withCacheWriteTokens(counts.at("/prompt_tokens_details/cache_write_tokens").asLong())
            .withReasoningTokens(
                counts.path("completion_tokens_details").path("reasoning_tokens").asLong(unlisted));
  }

  @Override
  public ChatReply reply() {
    if (!ended && finishReason.isEmpty()) {
      throw Fault.endedEarly();
    }
    if (!refusal.isEmpty() || finishReason.startsWith("content_filter")) {
      throw Fault.refusal(refusal.isEmpty() ? finishReason : refusal.toString());
    }
    if (finishReason.contains("MALFORMED_FUNCTION_CALL")
        || finishReason.equals("schema_enforcement_failed")) {
      throw Fault.malformedCall(finishReason);
    }
    switch (finishReason) {
      case "length", "model_length", "max_tokens" -> throw Fault.cutOff();
      case "error", "abort", "insufficient_system_resource" -> throw Fault.stopped(finishReason);
      default -> content.finish();
    }
    CallPieces.Joined joined = calls.joined();
    Message message = Message.assistant(text.toString(), joined.calls());
    return ChatReply.of(
        message.withProviderData(reasoning.data(dataFormat, joined.otherFields())), usage);
  }

  @Override
  public Usage usage() {
    return usage;
  }
}
