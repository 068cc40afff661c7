package dev.tenon.workflow.internal;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;

/** Reads text as editors and shells save it. */
public final class TextFiles {
  private TextFiles() {}

  /**
   * The file's text, decoded as by {@link #decode}.
   *
   * @throws IllegalArgumentException if it cannot be read, is too large or is not text
   */
  public static String read(Path file, int maxBytes) {
    if (Files.isDirectory(file)) {
      throw new IllegalArgumentException(file + " is a folder, not a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString(), maxBytes);
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException("There is no file " + file + ".", e);
    } catch (AccessDeniedException e) {
      throw new IllegalArgumentException(file + " cannot be read: permission is denied.", e);
    } catch (IOException e) {
      throw new IllegalArgumentException(file + " cannot be read: " + Texts.messageOf(e), e);
    }
  }

  /** As {@link #read(Path, int)}, for a stream that errors call by this name. */
  public static String read(InputStream in, String name, int maxBytes) throws IOException {
    byte[] bytes = in.readNBytes(maxBytes + 1);
    if (bytes.length > maxBytes) {
      throw new IllegalArgumentException(
          String.format(Locale.ROOT, "%s is larger than the limit of %,d bytes.", name, maxBytes));
    }
    String text = decode(bytes);
    if (text.indexOf('\0') >= 0) {
      throw new IllegalArgumentException(name + " is not a text file.");
    }
    return text;
  }

  /** UTF-8 or UTF-16, else Windows-1252, with no byte order mark and with lines ending in LF. */
  public static String decode(byte[] bytes) {
    String text = new String(bytes, charsetOf(bytes));
    int start = text.startsWith("\uFEFF") ? 1 : 0;
    return text.substring(start).replace("\r\n", "\n").replace('\r', '\n');
  }

  private static Charset charsetOf(byte[] bytes) {
    if (bytes.length >= 2) {
      int first = bytes[0] & 0xff;
      int second = bytes[1] & 0xff;
      // Without a mark, UTF-16 shows in the zero half of its first, ASCII, character.
      boolean even = bytes.length % 2 == 0;
      if ((first == 0xff && second == 0xfe) || (even && first != 0 && second == 0)) {
        return UTF_16LE;
      }
      if ((first == 0xfe && second == 0xff) || (even && first == 0 && second != 0)) {
        return UTF_16BE;
      }
    }
    try {
      UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
      return UTF_8;
    } catch (CharacterCodingException notUtf8) {
      return Charset.forName("windows-1252");
    }
  }
}
