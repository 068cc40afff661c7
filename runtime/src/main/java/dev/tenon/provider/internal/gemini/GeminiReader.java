package dev.tenon.provider.internal.gemini;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.Calls;
import dev.tenon.provider.internal.Fragments;
import dev.tenon.provider.internal.Nodes;
import dev.tenon.provider.internal.http.Fault;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.http.ServerErrors;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a Gemini reply. Each event of a stream has the shape of a whole one. */
final class GeminiReader implements ReplyReader {
  private final Consumer<String> onText;
  private final StringBuilder text = new StringBuilder();
  private final List<ToolCall> calls = new ArrayList<>();
  private final List<Fragments> parts = new ArrayList<>();
  private @Nullable Fragments openText;
  private JsonNode counts = MissingNode.getInstance();
  private String finishReason = "";
  private String finishMessage = "";
  private String continuationToken = "";

  GeminiReader(Consumer<String> onText) {
    this.onText = onText;
  }

  @Override
  public void body(JsonNode body) {
    event(body);
    if (finishReason.isEmpty()) {
      throw Fault.notAReply(body);
    }
  }

  @Override
  public boolean event(JsonNode event) {
    ServerErrors.check(event);
    counts = event.has("usageMetadata") ? event.path("usageMetadata") : counts;
    String blocked = Nodes.text(event.path("promptFeedback"), "blockReason");
    if (!blocked.isEmpty()) {
      throw Fault.refusal(blocked);
    }
    JsonNode candidate = event.path("candidates").path(0);
    if (candidate.path("index").asInt() == 0) {
      List<ToolCall> earlier = List.copyOf(calls);
      boolean ending = candidate.hasNonNull("finishReason");
      for (JsonNode part : candidate.path("content").path("parts")) {
        if (!part.has("functionCall") || addCall(part.path("functionCall"), earlier, ending)) {
          add(part);
        }
      }
      if (ending) {
        continuationToken = Nodes.text(candidate, "continuationToken");
        finishReason = Nodes.text(candidate, "finishReason");
        finishMessage = Nodes.text(candidate, "finishMessage");
      }
    }
    return false;
  }

  /** Says whether the call is new, given those of earlier events. Often it has no id to tell by. */
  private boolean addCall(JsonNode json, List<ToolCall> earlier, boolean ending) {
    ToolCall call =
        Nodes.call(
            Nodes.text(json, "id"), Nodes.text(json, "name"), Nodes.arguments(json.path("args")));
    if (ending
        && call.id().isEmpty()
        && earlier.stream().anyMatch(old -> Calls.askTheSame(old, call))) {
      return false;
    }
    int before = calls.size();
    if (before == earlier.size()) {
      Calls.addPiece(calls, call);
    } else {
      calls.add(call);
    }
    return calls.size() > before;
  }

  private void add(JsonNode part) {
    String piece = Nodes.text(part, "text");
    if (!part.path("thought").asBoolean()) {
      text.append(piece);
      onText.accept(piece);
    }
    // Plain text is joined up. A part with anything more, such as a signature, must stay as it is.
    boolean plain = part.size() == 1 && part.has("text");
    if (plain && openText != null) {
      openText.append("text", piece);
    } else if (!plain || !piece.isEmpty()) {
      Fragments added = new Fragments(part);
      parts.add(added);
      openText = plain ? added : null;
    }
  }

  @Override
  public ChatReply reply() {
    String reason = (finishReason + " " + finishMessage).strip();
    switch (finishReason) {
      case "STOP" -> {}
      case "" -> throw Fault.endedEarly();
      case "MAX_TOKENS" -> throw Fault.cutOff();
      case "CONTINUATION" -> {
        if (continuationToken.isEmpty()) {
          throw Fault.cutOff();
        }
      }
      case "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS" ->
          throw Fault.malformedCall(reason);
      case "SAFETY",
          "RECITATION",
          "LANGUAGE",
          "BLOCKLIST",
          "PROHIBITED_CONTENT",
          "SPII",
          "ESCALATION",
          "PUP_LIMITED_DISABLED",
          "IMAGE_SAFETY",
          "IMAGE_PROHIBITED_CONTENT",
          "IMAGE_RECITATION" ->
          throw Fault.refusal(reason);
      default -> throw Fault.stopped(reason);
    }
    ArrayNode all = Json.array();
    parts.forEach(part -> all.add(part.joined()));
    ProviderData data = ProviderData.of(GeminiFormat.DATA_FORMAT, Json.write(all));
    return ChatReply.of(
        Message.assistant(text.toString(), Calls.once(calls)).withProviderData(data), usage());
  }

  @Override
  public @Nullable ObjectNode sequel() {
    return finishReason.equals("CONTINUATION")
        ? Json.object().put("continuationToken", continuationToken)
        : null;
  }

  @Override
  public Usage usage() {
    long thoughts = counts.path("thoughtsTokenCount").asLong();
    return Usage.of(
            counts.path("promptTokenCount").asLong()
                + counts.path("toolUsePromptTokenCount").asLong(),
            counts.path("candidatesTokenCount").asLong() + thoughts)
        .withCachedTokens(counts.path("cachedContentTokenCount").asLong())
        .withReasoningTokens(thoughts);
  }
}
