package dev.tenon.provider.internal.guard;

import dev.tenon.internal.GrowingList;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A request's words, which bound its tokens from below: hardly any token spans two of them.
 *
 * @param messages how many have been counted
 */
record PromptSize(int messages, long words) {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]++");

  /** Counts only the messages that an earlier request of the run did not have. */
  static PromptSize of(List<Message> messages) {
    PromptSize known =
        GrowingList.takeNote(messages, PromptSize.class).orElse(new PromptSize(0, 0));
    Stream<String> more =
        messages.subList(known.messages, messages.size()).stream().map(Message::text);
    PromptSize size = new PromptSize(messages.size(), known.words + wordsIn(more));
    GrowingList.leaveNote(messages, size);
    return size;
  }

  /** Whether a count of tokens was given, and is too low for the messages. */
  boolean exceeds(long tokens) {
    return tokens > 0 && tokens < words * 0.9;
  }

  /** Whether the count suits the messages alone. A template may write the tools much shorter. */
  boolean leavesNoRoomFor(List<ToolSpec> tools, long tokens) {
    Stream<String> texts =
        tools.stream().flatMap(tool -> Stream.of(tool.description(), tool.inputSchema()));
    return tokens > 0 && !exceeds(tokens) && tokens < words + wordsIn(texts) / 4;
  }

  private static long wordsIn(Stream<String> texts) {
    return texts.mapToLong(text -> WORD.matcher(text).results().count()).sum();
  }
}
