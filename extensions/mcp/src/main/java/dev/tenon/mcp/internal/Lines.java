package dev.tenon.mcp.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.function.Consumer;

/** Reads the messages of a stdio connection, one to a line. */
public final class Lines {
  private final Consumer<String> onLine;
  private final Consumer<String> onFault;
  private ByteArrayOutputStream line = new ByteArrayOutputStream();
  private boolean skipping;

  private Lines(Consumer<String> onLine, Consumer<String> onFault) {
    this.onLine = onLine;
    this.onFault = onFault;
  }

  /**
   * Reads to the end. Blank lines are passed over.
   *
   * @param onFault is told what is wrong with a line that cannot be read
   */
  public static void read(InputStream in, Consumer<String> onLine, Consumer<String> onFault)
      throws IOException {
    Lines lines = new Lines(onLine, onFault);
    byte[] piece = new byte[8192];
    for (int count; (count = in.read(piece)) >= 0; ) {
      int start = 0;
      for (int i = 0; i < count; i++) {
        if (piece[i] == '\n') {
          lines.add(piece, start, i);
          lines.end();
          start = i + 1;
        }
      }
      lines.add(piece, start, count);
    }
    lines.end();
  }

  private void add(byte[] piece, int from, int to) {
    if (!skipping && line.size() + to - from > Protocol.LARGEST_MESSAGE) {
      skipping = true;
      line = new ByteArrayOutputStream();
      onFault.accept("A message is larger than 16 MiB.");
    }
    if (!skipping) {
      line.write(piece, from, to - from);
    }
  }

  private void end() {
    ByteBuffer bytes = ByteBuffer.wrap(line.toByteArray());
    line = new ByteArrayOutputStream();
    skipping = false;
    try {
      String text = UTF_8.newDecoder().decode(bytes).toString();
      if (!text.isBlank()) {
        onLine.accept(text.startsWith("\uFEFF") ? text.substring(1) : text);
      }
    } catch (CharacterCodingException e) {
      onFault.accept("A message is not UTF-8.");
    }
  }
}
