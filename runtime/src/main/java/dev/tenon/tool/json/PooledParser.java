package dev.tenon.tool.json;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A Jackson parser and the text that it reads. It is kept between short objects, which to it are
 * one long stream of values, since making one adds a third to a simple call.
 */
final class PooledParser extends Reader {
  private static final int SLOTS = 16;
  private static final int LONGEST_KEPT = 2000;
  private static final AtomicReferenceArray<@Nullable PooledParser> IDLE =
      new AtomicReferenceArray<>(SLOTS);

  // A parser may keep every name that it has seen, so it must not live for ever.
  private static final int MOST_CHARS = 200_000;

  final JsonParser parser;
  private final Writer discarded = Writer.nullWriter();
  private final int slot;
  private String text = "";
  private int position;
  private int charsRead;

  private PooledParser(int slot) throws IOException {
    this.parser = JacksonParsers.reading(this);
    this.slot = slot;
  }

  /** The sole use of a parser, before the text's first token. After a failure it is dropped. */
  static PooledParser on(String text) throws IOException {
    int slot = System.identityHashCode(Thread.currentThread()) % SLOTS;
    PooledParser kept = IDLE.getAndSet(slot, null);
    PooledParser taken = kept != null ? kept : new PooledParser(slot);
    taken.text = text;
    taken.position = text.startsWith("\uFEFF") ? 1 : 0;
    return taken;
  }

  /** Ends the use, once one value has been read. False if more text follows that value. */
  boolean end() {
    try {
      // Looking ahead closes the parser. Only an object is known to end without that.
      if (text.length() > LONGEST_KEPT || !text.endsWith("}")) {
        return parser.nextToken() == null;
      }
      boolean whole = position == text.length() && parser.releaseBuffered(discarded) == 0;
      charsRead += text.length();
      if (charsRead > MOST_CHARS) {
        JacksonParsers.noteHeavyUse();
      } else if (whole) {
        IDLE.lazySet(slot, this);
      }
      return whole;
    } catch (IOException notEvenJson) {
      return false;
    }
  }

  @Override
  public int read(char[] buffer, int offset, int length) {
    int count = Math.min(length, text.length() - position);
    text.getChars(position, position + count, buffer, offset);
    position += count;
    return count == 0 ? -1 : count;
  }

  @Override
  public void close() {}
}
