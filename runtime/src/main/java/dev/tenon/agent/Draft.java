package dev.tenon.agent;

import dev.tenon.model.ChatReply;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A reply that a loop reads while the model writes it. A model or a run may not offer that. */
public final class Draft {
  private final Mailbox mailbox;
  private final StringBuilder text = new StringBuilder();
  private final Step<ChatReply> reply;
  private @Nullable Step<String> wanted;
  private int wantedLength;

  Draft(Mailbox mailbox, Function<TextWatcher, Step<ChatReply>> start) {
    this.mailbox = mailbox;
    this.reply =
        start.apply(
            new TextWatcher() {
              @Override
              public void add(String piece) {
                synchronized (text) {
                  text.append(piece);
                  offer();
                }
              }

              @Override
              public boolean restart() {
                synchronized (text) {
                  text.setLength(0);
                  return true;
                }
              }
            });
  }

  /** The whole reply. */
  public Step<ChatReply> reply() {
    return reply;
  }

  /**
   * A step that ends with the text so far once that is longer than this. It may never end, so wait
   * for it together with {@link #reply}.
   */
  public Step<String> textLongerThan(int length) {
    Step<String> step = new Step<>(reply.path());
    synchronized (text) {
      wanted = step;
      wantedLength = length;
      offer();
    }
    return step;
  }

  private void offer() {
    if (wanted != null && text.length() > wantedLength) {
      String soFar = text.toString();
      mailbox.end(wanted, () -> soFar);
      wanted = null;
    }
  }
}
