package dev.tenon.workflow.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;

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
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Reads text strictly, in the encoding that its byte order mark or the caller names. */
public final class TextFiles {
  private TextFiles() {}

  /** The bytes are not text in the encoding that they were read in. */
  public static final class WrongEncoding extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private WrongEncoding(String name, String textBefore, String fault) {
      super(name + ", line " + lineAfter(textBefore) + ": " + fault + " Save it as UTF-8.");
    }
  }

  /** As {@link #read(Path, int, Charset)}, in UTF-8. */
  public static String read(Path file, int maxBytes) {
    return read(file, maxBytes, UTF_8);
  }

  /**
   * The file's text, with no byte order mark and with lines ending in LF.
   *
   * @param unmarked the encoding of a file that has no such mark
   * @throws IllegalArgumentException if it cannot be read, is too large or is not text
   */
  public static String read(Path file, int maxBytes, Charset unmarked) {
    if (Files.isDirectory(file)) {
      throw new IllegalArgumentException(file + " is a folder, not a file.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString(), maxBytes, unmarked);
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
    return read(in, name, maxBytes, UTF_8);
  }

  private static String read(InputStream in, String name, int maxBytes, Charset unmarked)
      throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
            .get();
    Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : unmarked;
    ByteBuffer bytes = ByteBuffer.wrap(marked.readNBytes(maxBytes + 1));
    if (bytes.remaining() > maxBytes) {
      throw new IllegalArgumentException(
          String.format(Locale.ROOT, "%s is larger than the limit of %,d bytes.", name, maxBytes));
    }
    String text;
    try {
      text = charset.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      String before = charset.decode(bytes.flip()).toString();
      throw new WrongEncoding(name, before, "this is not valid " + charset + ".");
    }
    int nul = text.indexOf('\0');
    if (nul >= 0) {
      throw new WrongEncoding(
          name, text.substring(0, nul), "this is not text, or is UTF-16 with no byte order mark.");
    }
    return withLineFeeds(text);
  }

  private static String withLineFeeds(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  private static long lineAfter(String text) {
    return 1 + withLineFeeds(text).chars().filter(c -> c == '\n').count();
  }
}
