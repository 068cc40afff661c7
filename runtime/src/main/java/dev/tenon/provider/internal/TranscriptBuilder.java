package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.provider.internal.Transcript.Call;
import dev.tenon.provider.internal.Transcript.ModelTurn;
import dev.tenon.provider.internal.Transcript.Result;
import dev.tenon.provider.internal.Transcript.Turn;
import dev.tenon.provider.internal.Transcript.UserTurn;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts any history, whoever wrote or trimmed it, into the form of a {@link Transcript}. */
final class TranscriptBuilder {
  private final String dataFormat;
  private final Predicate<String> takesCallId;
  private final UnaryOperator<ToolCall> asSent;
  private final List<Turn> turns = new ArrayList<>();
  private final Set<String> usedIds = new HashSet<>();
  private final List<Message> results = new ArrayList<>();
  private final List<String> texts = new ArrayList<>();
  private List<ToolCall> asked = List.of();
  private List<Call> sent = List.of();

  TranscriptBuilder(
      String dataFormat, Predicate<String> takesCallId, UnaryOperator<ToolCall> asSent) {
    this.asSent = asSent;
    this.dataFormat = dataFormat;
    this.takesCallId = takesCallId;
  }

  Transcript build(List<Message> messages) {
    List<String> system = new ArrayList<>();
    for (Message message : messages) {
      String text = Unicode.wellFormed(message.text());
      switch (message.role()) {
        // Few providers take system text later on, and moving it up would spoil the cache.
        case SYSTEM -> (turns.isEmpty() && texts.isEmpty() ? system : texts).add(text);
        case USER -> texts.add(text);
        case TOOL -> results.add(message);
        case ASSISTANT -> addModelTurn(message, text);
      }
    }
    endUserTurn();
    return new Transcript(system.size() == 1 ? system.get(0) : String.join("\n\n", system), turns);
  }

  private void addModelTurn(Message message, String text) {
    if (text.isBlank() && message.toolCalls().isEmpty()) {
      return; // Providers write empty replies, but do not take them back.
    }
    endUserTurn();
    asked = message.toolCalls();
    sent = new ArrayList<>(asked.size());
    for (ToolCall call : asked) {
      sent.add(legal(asSent.apply(call)));
    }
    JsonNode data =
        message
            .providerData()
            .filter(own -> own.format().equals(dataFormat))
            .flatMap(own -> Json.tryParse(own.json()))
            .orElse(MissingNode.getInstance());
    turns.add(new ModelTurn(text, sent, data));
  }

  private void endUserTurn() {
    List<Result> paired = new ArrayList<>(sent.size());
    for (int i = 0; i < sent.size(); i++) {
      Message result = takeResult(asked.get(i));
      paired.add(
          result == null
              ? new Result(sent.get(i), "This call has no result.", true)
              : new Result(sent.get(i), Unicode.wellFormed(result.text()), result.isError()));
    }
    for (int i = 0; i < results.size(); i++) {
      Message orphan = results.get(i);
      String tool = orphan.answeredCall().orElseThrow().name();
      texts.add(i, Unicode.wellFormed("The tool " + tool + " gave: " + orphan.text()));
    }
    if (!paired.isEmpty() || !texts.isEmpty()) {
      turns.add(new UserTurn(paired, List.copyOf(texts)));
    }
    results.clear();
    texts.clear();
  }

  /** An id may be empty or repeated, so a result for the very same call is preferred. */
  private @Nullable Message takeResult(ToolCall call) {
    int found = -1;
    for (int i = 0; i < results.size(); i++) {
      ToolCall answered = results.get(i).answeredCall().orElseThrow();
      if (answered.equals(call)) {
        return results.remove(i);
      }
      if (found < 0 && answered.id().equals(call.id()) && !asked.contains(answered)) {
        found = i;
      }
    }
    return found < 0 ? null : results.remove(found);
  }

  private Call legal(ToolCall call) {
    String id = call.id();
    // Nine letters and digits, which is all that the strictest provider takes.
    for (int n = usedIds.size(); id.isEmpty() || !takesCallId.test(id) || !usedIds.add(id); n++) {
      id = "c" + (10_000_000 + n);
    }
    String name = Identifiers.legalName(call.name());
    String arguments = call.arguments().isBlank() ? "{}" : Unicode.wellFormed(call.arguments());
    Optional<JsonNode> input = Json.tryParse(arguments).filter(JsonNode::isObject);
    if (input.isPresent()) {
      return new Call(id, name, arguments, input.get());
    }
    // Servers parse past arguments, so the model is shown its mistake inside an object.
    JsonNode wrapped = Json.object().put("raw_arguments", arguments);
    return new Call(id, name, Json.write(wrapped), wrapped);
  }
}
