package dev.tenon.model;

import static dev.tenon.internal.Checks.require;
import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Sources;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One turn of a conversation with a model. It is immutable. */
public final class Message {
  /** Who a message is from. More may be added. */
  public enum Role {
    /** The application's standing instructions. */
    SYSTEM,
    /** The person, or the loop on their behalf. */
    USER,
    /** The model. */
    ASSISTANT,
    /** A tool, in answer to a native call. */
    TOOL
  }

  private final Role role;
  private final String text;
  private final List<ToolCall> toolCalls;
  private final @Nullable ToolCall answered;
  private final boolean isError;
  private final @Nullable ProviderData providerData;
  private final List<String> untrustedSources;
  private final List<Media> media;
  private final String holder;

  private Message(
      Role role,
      String text,
      List<ToolCall> toolCalls,
      @Nullable ToolCall answered,
      boolean isError,
      @Nullable ProviderData providerData,
      List<String> untrustedSources,
      List<Media> media,
      String holder) {
    this.role = role;
    this.text = requireNonNull(text);
    this.toolCalls = List.copyOf(toolCalls);
    this.answered = answered;
    this.isError = isError;
    this.providerData = providerData;
    this.untrustedSources = untrustedSources;
    this.media = media;
    this.holder = holder;
  }

  /** Standing instructions. */
  public static Message system(String text) {
    return new Message(Role.SYSTEM, text, List.of(), null, false, null, List.of(), List.of(), "");
  }

  /** What the user says. */
  public static Message user(String text) {
    return new Message(Role.USER, text, List.of(), null, false, null, List.of(), List.of(), "");
  }

  /** What the model said. */
  public static Message assistant(String text) {
    return assistant(text, List.of());
  }

  /** What the model said, with the tools that it called natively. */
  public static Message assistant(String text, List<ToolCall> toolCalls) {
    return new Message(
        Role.ASSISTANT, text, toolCalls, null, false, null, List.of(), List.of(), "");
  }

  /** The result of a native call. */
  public static Message toolResult(ToolCall call, String text, boolean isError) {
    return new Message(
        Role.TOOL, text, List.of(), requireNonNull(call), isError, null, List.of(), List.of(), "");
  }

  /** This message with data for its provider, or with none. */
  public Message withProviderData(@Nullable ProviderData data) {
    return new Message(
        role, text, toolCalls, answered, isError, data, untrustedSources, media, holder);
  }

  /**
   * This message with other calls. A run uses it to replace empty and repeated ids, so a provider
   * takes ids from {@link #toolCalls}, by position, even where its own data holds others.
   */
  public Message withToolCalls(List<ToolCall> calls) {
    return new Message(
        role, text, calls, answered, isError, providerData, untrustedSources, media, holder);
  }

  /** This message with more sources of untrusted text. No model is sent them. */
  public Message withUntrustedSources(Collection<String> sources) {
    List<String> all = Sources.union(untrustedSources, sources);
    return new Message(role, text, toolCalls, answered, isError, providerData, all, media, holder);
  }

  /** This message with a {@link #holder}, or with none for empty text. No model is sent it. */
  public Message withHolder(String agent) {
    return holder.equals(agent)
        ? this
        : new Message(
            role,
            text,
            toolCalls,
            answered,
            isError,
            providerData,
            untrustedSources,
            media,
            requireNonNull(agent));
  }

  /** This message with another text. */
  public Message withText(String other) {
    return new Message(
        role, other, toolCalls, answered, isError, providerData, untrustedSources, media, holder);
  }

  /**
   * This message with these files, in place of any that it had. A model is shown a user's and a
   * tool's. Those of an answer are only kept, so that later turns can refer to them.
   *
   * @throws IllegalArgumentException if it is a system message
   */
  public Message withMedia(List<Media> files) {
    require(files.isEmpty() || role != Role.SYSTEM, "A system message cannot have media");
    return new Message(
        role,
        text,
        toolCalls,
        answered,
        isError,
        providerData,
        untrustedSources,
        List.copyOf(files),
        holder);
  }

  /** See {@link #withMedia(List)}. */
  public Message withMedia(Media... files) {
    return withMedia(List.of(files));
  }

  /** The files that the model is shown after the text. */
  public List<Media> media() {
    return media;
  }

  /** Who the message is from. */
  public Role role() {
    return role;
  }

  /** The text. It may be empty. */
  public String text() {
    return text;
  }

  /** The tools that the model called natively, in its order. */
  public List<ToolCall> toolCalls() {
    return toolCalls;
  }

  /** For a tool's message, the call that it answers. */
  public Optional<ToolCall> answeredCall() {
    return Optional.ofNullable(answered);
  }

  /** For a tool's message, whether the call failed. */
  public boolean isError() {
    return isError;
  }

  /** What the provider that wrote this message needs back. */
  public Optional<ProviderData> providerData() {
    return Optional.ofNullable(providerData);
  }

  /**
   * The untrusted tools whose text this message of a conversation may hold. They are no part of
   * what it says, so {@link #equals} leaves them out.
   */
  public List<String> untrustedSources() {
    return untrustedSources;
  }

  /**
   * Who was left with the conversation by this message's turn, after a hand-off. Like the sources,
   * it is no part of what the message says.
   */
  public Optional<String> holder() {
    return holder.isEmpty() ? Optional.empty() : Optional.of(holder);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    // A journal compares each request with the one before it, which holds the same objects.
    if (this == other) {
      return true;
    }
    return other instanceof Message that
        && role == that.role
        && text.equals(that.text)
        && toolCalls.equals(that.toolCalls)
        && Objects.equals(answered, that.answered)
        && isError == that.isError
        && media.equals(that.media)
        && Objects.equals(providerData, that.providerData);
  }

  @Override
  public int hashCode() {
    return Objects.hash(role, text, toolCalls, answered, isError, providerData, media);
  }

  @Override
  public String toString() {
    return role
        + ": "
        + text
        + (toolCalls.isEmpty() ? "" : " " + toolCalls)
        + (media.isEmpty() ? "" : " " + media);
  }
}
