package dev.tenon.provider.internal.chat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Nodes;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.spi.CallPieces;
import dev.tenon.provider.spi.Endings;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.ServerErrors;
import java.util.List;

/** Reads a Chat Completions reply. A whole message is read as a stream's only piece. */
final class ChatReader extends ReplyReader {
  private final String dataFormat;

  private final StringBuilder refusal = new StringBuilder();
  private final ReasoningFields reasoning = new ReasoningFields();
  private final CallPieces calls = new CallPieces();
  private final ThinkBlocks content;
  private Usage usage = Usage.NONE;
  private String finishReason = "";
  private boolean begun;
  private boolean ended;

  ChatReader(String dataFormat, List<ThinkBlocks.Tag> tags, ChatCall call) {
    super(call);
    this.dataFormat = dataFormat;
    this.content = new ThinkBlocks(tags, thought -> {}, this::say);
  }

  @Override
  protected void body(JsonNode body) {
    read(body, "message");
    if (!begun && finishReason.isEmpty()) {
      throw notAReply(body);
    }
    ended = true;
  }

  @Override
  protected boolean event(JsonNode event) {
    read(event, "delta");
    return false;
  }

  @Override
  protected void done() {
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
    JsonNode read = counts.path("prompt_tokens_details");
    // DeepSeek and Mistral have names of their own for it.
    long cached =
        counts.path("prompt_cache_hit_tokens").asLong(counts.path("num_cached_tokens").asLong());
    usage =
        Usage.of(input, output + unlisted)
            .withCachedTokens(read.path("cached_tokens").asLong(cached))
            .withCacheWriteTokens(read.path("cache_write_tokens").asLong())
            .withReasoningTokens(
                counts.path("completion_tokens_details").path("reasoning_tokens").asLong(unlisted));
  }

  @Override
  protected Message reply() {
    if (!ended && finishReason.isEmpty()) {
      throw Endings.early();
    }
    if (!refusal.isEmpty()) {
      throw new Fault(Kind.REFUSAL).quoting(refusal.toString());
    }
    Endings.check(finishReason, finishReason);
    content.finish();
    CallPieces.Joined joined = calls.joined();
    return Message.assistant(said(), joined.calls())
        .withProviderData(reasoning.data(dataFormat, joined.otherFields()));
  }

  @Override
  protected Usage usage() {
    return usage;
  }
}
