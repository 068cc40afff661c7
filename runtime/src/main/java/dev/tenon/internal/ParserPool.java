package dev.tenon.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Jackson parsers that are kept between short objects, since making one costs more than reading a
 * tool's arguments does. To each of them, its texts are one long stream of values.
 */
public final class ParserPool {
  private static final int SLOTS = 16;
  private static final int LONGEST_TEXT = 2000;
  // A parser keeps every name that it has seen, so it must not live for ever.
  private static final int MOST_CHARS = 200_000;

  private final AtomicReferenceArray<@Nullable Lease> idle = new AtomicReferenceArray<>(SLOTS);
  private final JsonFactory factory;

  public ParserPool(JsonFactory factory) {
    this.factory = factory;
  }

  /** Whether a kept parser can read this. Only an object is known to end without a look ahead. */
  public static boolean suits(String text) {
    return text.length() <= LONGEST_TEXT && text.startsWith("{") && text.endsWith("}");
  }

  /** A parser at the text's first token. After any failure, drop it and ask a new one why. */
  public Lease lease(String text) throws IOException {
    int slot = System.identityHashCode(Thread.currentThread()) % SLOTS;
    Lease kept = idle.getAndSet(slot, null);
    Lease lease = kept != null ? kept : new Lease(slot);
    lease.feed.text = text;
    lease.feed.position = 0;
    lease.charsRead += text.length();
    lease.parser.nextToken();
    return lease;
  }

  /** The sole use of one parser. */
  public final class Lease {
    private final Feed feed = new Feed();
    private final JsonParser parser;
    private final Writer discarded = Writer.nullWriter();
    private final int slot;
    private int charsRead;

    private Lease(int slot) throws IOException {
      this.slot = slot;
      this.parser = factory.createParser(feed);
    }

    public JsonParser parser() {
      return parser;
    }

    /** Gives the parser back once the object has been read. False if more text followed it. */
    public boolean end() throws IOException {
      boolean whole = feed.isUsedUp() && parser.releaseBuffered(discarded) == 0;
      if (whole && charsRead < MOST_CHARS) {
        idle.lazySet(slot, this);
      }
      return whole;
    }
  }

  private static final class Feed extends Reader {
    String text = "";
    int position;

    @Override
    public int read(char[] buffer, int offset, int length) {
      if (isUsedUp()) {
        return -1;
      }
      int count = Math.min(length, text.length() - position);
      text.getChars(position, position + count, buffer, offset);
      position += count;
      return count;
    }

    boolean isUsedUp() {
      return position == text.length();
    }

    @Override
    public void close() {}
  }
}
