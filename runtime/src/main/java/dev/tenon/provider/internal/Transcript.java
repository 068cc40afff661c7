package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Messages in the order that every provider takes: the system text, then turns in which each call
 * has a legal id and exactly one result. Adding messages never changes an earlier model turn or
 * what came before it, which prompt caches and signed reasoning depend on.
 *
 * @param system the leading system messages, joined; empty for none
 */
public record Transcript(String system, List<Turn> turns) {
  /** One side's part of the conversation. */
  public sealed interface Turn {}

  /** The results of the last turn's calls, in their order, and then what the user says. */
  public record UserTurn(List<Result> results, List<String> texts) implements Turn {
    public String text() {
      return texts.size() == 1 ? texts.get(0) : String.join("\n\n", texts);
    }
  }

  /** What the model said, with the provider's data if the format in use wrote it. */
  public record ModelTurn(String text, List<Call> calls, JsonNode data) implements Turn {
    /** Whether the data is a list with one item that passes the test for each call. */
    public boolean dataMatchesCalls(Predicate<JsonNode> isCall) {
      return data.isArray() && data.valueStream().filter(isCall).count() == calls.size();
    }
  }

  /** A call whose arguments are a JSON object, given both as the model's text and as a tree. */
  public record Call(String id, String name, String arguments, JsonNode input) {}

  /** The outcome of a call. */
  public record Result(Call call, String text, boolean isError) {}

  /** The messages for a model with this format of data, these ids and this form of a call. */
  public static Transcript of(
      List<Message> messages,
      String dataFormat,
      Predicate<String> takesCallId,
      UnaryOperator<ToolCall> asSent) {
    return new TranscriptBuilder(dataFormat, takesCallId, asSent).build(messages);
  }

  /** The system text, or else what the user says first. */
  public String opening() {
    return system.isEmpty() && !turns.isEmpty() && turns.get(0) instanceof UserTurn user
        ? user.text()
        : system;
  }

  boolean hasProviderData() {
    return turns.stream().anyMatch(t -> t instanceof ModelTurn own && !own.data().isMissingNode());
  }

  Transcript withoutProviderData() {
    return new Transcript(system, turns.stream().map(Transcript::withoutData).toList());
  }

  private static Turn withoutData(Turn turn) {
    return turn instanceof ModelTurn own
        ? new ModelTurn(own.text(), own.calls(), MissingNode.getInstance())
        : turn;
  }
}
