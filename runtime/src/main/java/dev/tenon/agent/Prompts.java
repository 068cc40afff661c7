package dev.tenon.agent;

import dev.tenon.internal.Texts;
import dev.tenon.model.Message;
import dev.tenon.model.Message.Role;
import dev.tenon.model.spi.History;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts together the messages that every loop sends. */
public final class Prompts {
  private Prompts() {}

  /**
   * One system message, the earlier turns, and the user's message, in a list that can be added to.
   * System messages of the history join the first, which is left out if it is blank.
   */
  public static List<Message> opening(String system, List<Message> history, String user) {
    Stream<String> fromHistory =
        history.stream().filter(message -> message.role() == Role.SYSTEM).map(Message::text);
    String instructions =
        Texts.paragraphs(Stream.concat(Stream.of(system), fromHistory).toArray(String[]::new));
    List<Message> messages = new ArrayList<>();
    if (!instructions.isEmpty()) {
      messages.add(Message.system(instructions));
    }
    history.stream().filter(message -> message.role() != Role.SYSTEM).forEach(messages::add);
    messages.add(Message.user(user));
    return messages;
  }

  /** The history without native calls and their results, for a request that offers no tools. */
  public static List<Message> withoutCalls(List<Message> history) {
    return History.wordsOf(history);
  }

  /** A reply that could not be used, and what is wrong with it. No message is empty. */
  public static List<Message> correction(String reply, String feedback) {
    String said = reply.isBlank() ? "(no reply)" : reply;
    return List.of(Message.assistant(said), Message.user(feedback));
  }
}
