package dev.tenon.tool.json;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonFactory;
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

/**
 * Makes Jackson's parser. A {@code JsonFactory} loads all of Jackson's parsers and generators,
 * which is a quarter of a program's time to its first result. But only its parsers remember names,
 * which is a tenth of each call. So it is used once a program has made thousands of calls.
 */
final class JacksonParsers {
  // The length of a number is checked where it is used, so that the fault has a path.
  private static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder().maxNumberLength(Utf8.LIMIT).build();

  // With no factory behind it, it never changes, and so all threads can share it.
  private static final CharsToNameCanonicalizer NO_NAMES =
      CharsToNameCanonicalizer.createRoot(null).makeChild();

  private static final BufferRecycler BUFFERS = new BufferRecycler();

  private static volatile boolean heavilyUsed;

  /** Apart, so that it is not loaded before it is worth its time. */
  private static final class Factory {
    // Names that collide are then not remembered, so both kinds of parser take the same texts.
    static final JsonFactory INSTANCE =
        JsonFactory.builder()
            .streamReadConstraints(LIMITS)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .build();
  }

  private JacksonParsers() {}

  static void noteHeavyUse() {
    heavilyUsed = true;
  }

  static JsonParser reading(Reader text) throws IOException {
    if (heavilyUsed) {
      return Factory.INSTANCE.createParser(text);
    }
    IOContext io =
        new IOContext(
            LIMITS,
            StreamWriteConstraints.defaults(),
            ErrorReportConfiguration.defaults(),
            BUFFERS,
            ContentReference.redacted(),
            /* managedResource= */ false);
    return new ReaderBasedJsonParser(io, /* features= */ 0, text, null, NO_NAMES);
  }
}
