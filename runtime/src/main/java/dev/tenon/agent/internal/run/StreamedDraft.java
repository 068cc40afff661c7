package dev.tenon.agent.internal.run;

import dev.tenon.agent.Draft;
import dev.tenon.agent.Step;
import dev.tenon.model.ChatReply;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers the text of a reply on the thread that receives it, for a loop that waits on its own. */
final class StreamedDraft implements Draft {
  private final Mailbox mailbox;
  private final StringBuilder text = new StringBuilder();
  private final Step<ChatReply> reply;
  private @Nullable StartedStep<String> wanted;
  private int wantedLength;

  StreamedDraft(Mailbox mailbox, Function<TextWatcher, Step<ChatReply>> start) {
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
              public void restart() {
                synchronized (text) {
                  text.setLength(0);
                }
              }
            });
  }

  @Override
  public Step<ChatReply> reply() {
    return reply;
  }

  @Override
  public Step<String> textLongerThan(int length) {
    StartedStep<String> step = new StartedStep<>(reply.path());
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
