package dev.tenon.model.spi;

import dev.tenon.internal.References;
import dev.tenon.model.Message;
import dev.tenon.tool.Media;
import java.util.ArrayList;
import java.util.List;

/** Keeps the files of conversations within a number of bytes. One instance spends that once. */
public final class OldMedia {
  private long room;

  public OldMedia(long room) {
    this.room = room;
  }

  /** The messages, each with its files' references, and with the newest files that have room. */
  public List<Message> drop(List<Message> messages) {
    List<Message> kept = new ArrayList<>(messages);
    for (int i = kept.size() - 1; i >= 0; i--) {
      Message message = kept.get(i);
      if (!message.media().isEmpty()) {
        room -= message.media().stream().mapToLong(Media::size).sum();
        String text = References.addedTo(message.text(), message.media());
        kept.set(
            i,
            room >= 0
                ? message.withText(text)
                : message.withText(text + "\n(These files are too old to show.)").withMedia());
      }
    }
    return List.copyOf(kept);
  }
}
