package dev.tenon.agent.internal.prompt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Prompts;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The changes that editors make to a request, which always ends with a message of the user. */
final class Edits {
  private Edits() {}

  /** Puts this text at the start of the system message. */
  static ChatRequest instructFirst(ChatRequest request, String text) {
    List<Message> messages = request.messages();
    int last = messages.size() - 1;
    return request.withMessages(
        Prompts.opening(text, messages.subList(0, last), messages.get(last).text()));
  }

  /** Puts examples right after the system message, where all requests share them. */
  static ChatRequest addExamples(ChatRequest request, Stream<Message> examples) {
    List<Message> messages = new ArrayList<>(request.messages());
    messages.addAll(1, examples.toList());
    return request.withMessages(messages);
  }

  static ChatRequest rewordLast(ChatRequest request, UnaryOperator<String> change) {
    List<Message> messages = new ArrayList<>(request.messages());
    Message last = messages.remove(messages.size() - 1);
    messages.add(Message.user(change.apply(last.text())));
    return request.withMessages(messages);
  }

  /** Puts a changed copy of the strictest schema before the others, if the request has any. */
  static ChatRequest tighten(ChatRequest request, UnaryOperator<ObjectNode> change) {
    List<String> schemas = new ArrayList<>(request.replySchemas());
    if (!schemas.isEmpty()) {
      schemas.add(0, Json.write(change.apply((ObjectNode) Json.parse(schemas.get(0)))));
    }
    return request.withReplySchemas(schemas);
  }

  /** A string that is one of these quotations, or a short one where there is nothing to quote. */
  static ObjectNode quoting(Collection<String> quotations, int longestOtherwise) {
    return quotations.isEmpty()
        ? SchemaDefs.type("string").put("maxLength", longestOtherwise)
        : SchemaDefs.oneOf(quotations);
  }
}
