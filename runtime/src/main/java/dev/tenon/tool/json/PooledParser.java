package dev.tenon.tool.json;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.json.ReaderBasedJsonParser;
import com.fasterxml.jackson.core.sym.CharsToNameCanonicalizer;
import com.fasterxml.jackson.core.util.BufferRecycler;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A Jackson parser and the text that it reads. It is kept between short objects, which to it are
 * one long stream of values, since making one adds a third to a simple call. It comes from no
 * {@code JsonFactory}, since a new JVM would load all of Jackson's parsers and generators for one.
 */
final class PooledParser extends Reader {
  private static final int SLOTS = 16;
  private static final int LONGEST_KEPT = 2000;
  private static final AtomicReferenceArray<@Nullable PooledParser> IDLE =
      new AtomicReferenceArray<>(SLOTS);
  private static final BufferRecycler BUFFERS = new BufferRecycler();

  // The length of a number is checked where it is used, so that the fault has a path.
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxNumberLength(Utf8.LIMIT).build();

  // With no factory behind it, it remembers no names, and so all threads can share it.
  private static final CharsToNameCanonicalizer NAMES =
      CharsToNameCanonicalizer.createRoot(null).makeChild();

  final JsonParser parser;
  private final Writer discarded = Writer.nullWriter();
  private final int slot;
  private String text = "";
  private int position;

  private PooledParser(int slot) {
    IOContext io =
        new IOContext(
            LIMITS,
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            BUFFERS,
            ContentReference.redacted(),
            /* managedResource= */ false);
    this.parser = new ReaderBasedJsonParser(io, /* features= */ 0, this, null, NAMES);
    this.slot = slot;
  }

  /** The sole use of a parser, before the text's first token. After a failure it is dropped. */
  static PooledParser on(String text) {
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
      if (whole) {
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
