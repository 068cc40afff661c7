package dev.tenon.provider.internal.gemini;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.Fragments;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.spi.Calls;
import dev.tenon.provider.spi.Endings;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.ServerErrors;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a Gemini reply. Each event of a stream has the shape of a whole one. */
final class GeminiReader extends ReplyReader {

  private final List<ToolCall> calls = new ArrayList<>();
  private final List<Fragments> parts = new ArrayList<>();
  private @Nullable Fragments openText;
  private JsonNode counts = MissingNode.getInstance();
  private String finishReason = "";
  private String finishMessage = "";
  private String continuationToken = "";

  GeminiReader(ChatCall call) {
    super(call);
  }

  @Override
  protected void body(JsonNode body) {
    event(body);
    if (finishReason.isEmpty()) {
      throw notAReply(body);
    }
  }

  @Override
  protected boolean event(JsonNode event) {
    ServerErrors.check(event);
    counts = event.has("usageMetadata") ? event.path("usageMetadata") : counts;
    String blocked = Nodes.text(event.path("promptFeedback"), "blockReason");
    if (!blocked.isEmpty()) {
      throw new Fault(Kind.REFUSAL).quoting(blocked);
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
        Calls.of(
            Nodes.text(json, "id"), Nodes.text(json, "name"), Calls.arguments(json.path("args")));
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
      say(piece);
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
  protected Message reply() {
    if (finishReason.isEmpty()) {
      throw Endings.early();
    } else if (!finishReason.equals("STOP") && sequel() == null) {
      String reason = (finishReason + " " + finishMessage).strip();
      Endings.check(finishReason, reason);
      throw Endings.stopped(reason);
    }
    ArrayNode all = Json.array();
    parts.forEach(part -> all.add(part.joined()));
    return message(said(), calls, GeminiFormat.DATA_FORMAT, all);
  }

  @Override
  protected @Nullable ObjectNode sequel() {
    return finishReason.equals("CONTINUATION") && !continuationToken.isEmpty()
        ? Json.object().put("continuationToken", continuationToken)
        : null;
  }

  @Override
  protected Usage usage() {
    long thoughts = counts.path("thoughtsTokenCount").asLong();
    long input =
        counts.path("promptTokenCount").asLong() + counts.path("toolUsePromptTokenCount").asLong();
    return Usage.of(input, counts.path("candidatesTokenCount").asLong() + thoughts)
        .withCachedTokens(counts.path("cachedContentTokenCount").asLong())
        .withReasoningTokens(thoughts);
  }
}
