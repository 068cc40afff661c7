package dev.tenon.model;

import dev.tenon.internal.GrowingList;
import dev.tenon.tool.ToolSpec;
import java.util.List;

/** What is put to a model. It is plain, immutable data. */
public final class ChatRequest {
  private final List<Message> messages;
  private final List<ToolSpec> tools;
  private final List<String> replySchemas;

  private ChatRequest(List<Message> messages, List<ToolSpec> tools, List<String> replySchemas) {
    this.messages = messages;
    this.tools = tools;
    this.replySchemas = replySchemas;
  }

  /** A request with no tools and no schema. */
  public static ChatRequest of(List<Message> messages) {
    return new ChatRequest(List.copyOf(messages), List.of(), List.of());
  }

  /** A request with no tools and no schema. */
  public static ChatRequest of(Message... messages) {
    return of(List.of(messages));
  }

  /** This request with other messages. */
  public ChatRequest withMessages(List<Message> others) {
    return new ChatRequest(GrowingList.copyOf(others), tools, replySchemas);
  }

  /** This request with more messages at its end. */
  public ChatRequest followedBy(List<Message> more) {
    return new ChatRequest(GrowingList.concat(messages, more), tools, replySchemas);
  }

  /** This request with tools that the model may call natively. */
  public ChatRequest withTools(List<ToolSpec> others) {
    return new ChatRequest(messages, List.copyOf(others), replySchemas);
  }

  /**
   * This request with JSON Schemas for the reply's text, the strictest first. The model holds to
   * the first that it can take, or to none, so the messages must describe the form as well.
   */
  public ChatRequest withReplySchemas(List<String> strictestFirst) {
    return new ChatRequest(messages, tools, List.copyOf(strictestFirst));
  }

  /** The conversation so far. */
  public List<Message> messages() {
    return messages;
  }

  /** The tools that the model may call natively. */
  public List<ToolSpec> tools() {
    return tools;
  }

  /** The schemas for the reply's text, the strictest first. */
  public List<String> replySchemas() {
    return replySchemas;
  }

  @Override
  public String toString() {
    return "ChatRequest" + messages;
  }
}
