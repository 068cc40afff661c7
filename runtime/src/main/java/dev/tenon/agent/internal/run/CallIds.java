package dev.tenon.agent.internal.run;

import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives every tool call of a conversation an id of its own, where the model did not. */
public final class CallIds {
  private final Set<String> used = new HashSet<>();
  private int made;

  CallIds(List<Message> history) {
    history.forEach(message -> message.toolCalls().forEach(call -> used.add(call.id())));
  }

  /** Whether they are the same call but for their ids. */
  public static boolean areAlike(ToolCall one, ToolCall other) {
    return one.name().equals(other.name()) && one.arguments().equals(other.arguments());
  }

  synchronized ToolCall distinct(ToolCall call) {
    String id = call.id();
    while (id.isBlank() || !used.add(id)) {
      id = "call_" + ++made;
    }
    return ToolCall.of(id, call.name(), call.arguments());
  }
}
