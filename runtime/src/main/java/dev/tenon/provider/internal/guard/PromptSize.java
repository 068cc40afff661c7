package dev.tenon.provider.internal.guard;

import dev.tenon.model.ChatRequest;
import java.util.regex.Pattern;

/** A request's words, which bound its tokens from below: hardly any token spans two of them. */
record PromptSize(long messageWords, long toolWords) {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]++");

  static PromptSize of(ChatRequest request) {
    return new PromptSize(
        request.messages().stream().mapToLong(message -> words(message.text())).sum(),
        request.tools().stream()
            .mapToLong(tool -> words(tool.description()) + words(tool.inputSchema()))
            .sum());
  }

  /** Whether a count of tokens was given, and is too low for the messages. */
  boolean messagesExceed(long tokens) {
    return tokens > 0 && tokens < messageWords * 0.9;
  }

  /** Whether the count suits the messages alone. A template may write the tools much shorter. */
  boolean leavesNoRoomForTools(long tokens) {
    return tokens > 0 && !messagesExceed(tokens) && tokens < messageWords + toolWords / 4;
  }

  private static long words(String text) {
    return WORD.matcher(text).results().count();
  }
}
