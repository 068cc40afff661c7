package dev.tenon.model;

import dev.tenon.internal.GrowingList;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Optional;

/** What is put to a model. It is plain, immutable data. */
public final class ChatRequest {
  private final List<Message> messages;
  private final boolean hasMedia;
  private final List<ToolSpec> tools;
  private final List<String> replySchemas;

  private ChatRequest(
      List<Message> messages, boolean hasMedia, List<ToolSpec> tools, List<String> replySchemas) {
    this.hasMedia = hasMedia;
    this.messages = messages;
    this.tools = tools;
    this.replySchemas = replySchemas;
  }

  /** A request with no tools and no schema. */
  public static ChatRequest of(List<Message> messages) {
    return new ChatRequest(List.copyOf(messages), anyMedia(messages), List.of(), List.of());
  }

  /** A request with no tools and no schema. */
  public static ChatRequest of(Message... messages) {
    return of(List.of(messages));
  }

  /** This request with other messages. */
  public ChatRequest withMessages(List<Message> others) {
    int plain = hasMedia ? 0 : GrowingList.sharedStart(messages, others);
    boolean withMedia = anyMedia(others.subList(plain, others.size()));
    return new ChatRequest(GrowingList.copyOf(others), withMedia, tools, replySchemas);
  }

  /** This request with more messages at its end. */
  public ChatRequest followedBy(List<Message> more) {
    return new ChatRequest(
        GrowingList.concat(messages, more), hasMedia || anyMedia(more), tools, replySchemas);
  }

  /** This request with tools that the model may call natively. */
  public ChatRequest withTools(List<ToolSpec> others) {
    return new ChatRequest(messages, hasMedia, List.copyOf(others), replySchemas);
  }

  /**
   * This request with JSON Schemas for the reply's text, the strictest first. The model holds to
   * the first that it can take, or to none, so the messages must describe the form as well.
   */
  public ChatRequest withReplySchemas(List<String> strictestFirst) {
    return new ChatRequest(messages, hasMedia, tools, List.copyOf(strictestFirst));
  }

  /** The conversation so far. */
  public List<Message> messages() {
    return messages;
  }

  /** Whether any message has a file. */
  public boolean hasMedia() {
    return hasMedia;
  }

  /** Why this model cannot be asked, if it does not support a kind of media that is here. */
  public Optional<String> mediaRefusedBy(ChatModel model) {
    return !hasMedia
        ? Optional.empty()
        : messages.stream()
            .filter(message -> message.role() != Message.Role.ASSISTANT)
            .flatMap(message -> message.media().stream())
            .filter(file -> !model.supports(Feature.toTake(file.kind())))
            .findFirst()
            .map(
                file ->
                    "%s cannot take %s, such as %s. Use a model that supports %s."
                        .formatted(
                            model.name(),
                            pluralOf(file.kind()),
                            file,
                            Feature.toTake(file.kind())));
  }

  private static String pluralOf(Media.Kind kind) {
    return switch (kind) {
      case IMAGE -> "images";
      case PDF -> "PDFs";
      case AUDIO -> "audio";
    };
  }

  private static boolean anyMedia(List<Message> messages) {
    for (Message message : messages) {
      if (!message.media().isEmpty()) {
        return true;
      }
    }
    return false;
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
