package dev.tenon.tool;

import static dev.tenon.internal.Checks.require;
import static java.util.Map.entry;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.tenon.internal.Texts;
import dev.tenon.tool.json.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * An image, a PDF or a piece of audio. It is immutable. In text and in JSON it is its {@link
 * #reference}, and its bytes travel beside that.
 */
public final class Media implements Output.Attached {
  /** The most bytes that one file may have: 20 MiB. */
  public static final int MAX_BYTES = 20 << 20;

  /** The most bytes that the files of one run's task and results may have together: 40 MiB. */
  public static final int MAX_BYTES_OF_RUN = 40 << 20;

  /** What a model must be able to take. More kinds may be added. */
  public enum Kind {
    /** PNG, JPEG, GIF or WebP. */
    IMAGE,
    /** A PDF document. */
    PDF,
    /** WAV, MP3, M4A, AAC, Ogg, FLAC or WebM. */
    AUDIO
  }

  // By a file's extension, or by another name that the type goes by.
  private static final Map<String, String> TYPES =
      Map.ofEntries(
          entry(".png", "image/png"),
          entry(".jpg", "image/jpeg"),
          entry(".jpeg", "image/jpeg"),
          entry("image/jpg", "image/jpeg"),
          entry(".gif", "image/gif"),
          entry(".webp", "image/webp"),
          entry(".pdf", "application/pdf"),
          entry(".wav", "audio/wav"),
          entry("audio/x-wav", "audio/wav"),
          entry("audio/wave", "audio/wav"),
          entry(".mp3", "audio/mpeg"),
          entry("audio/mp3", "audio/mpeg"),
          entry(".m4a", "audio/mp4"),
          entry("audio/x-m4a", "audio/mp4"),
          entry(".aac", "audio/aac"),
          entry(".ogg", "audio/ogg"),
          entry(".flac", "audio/flac"),
          entry(".webm", "audio/webm"));

  private final byte[] bytes;
  private final String mediaType;
  private final String id;
  private final @Nullable String name;
  private final String reference;

  private Media(byte[] bytes, String mediaType, String id, @Nullable String name) {
    this.bytes = bytes;
    this.mediaType = mediaType;
    this.id = id;
    this.name = name;
    // A name may be an outsider's, so the reference has only what needs no escape anywhere.
    String shown = name == null ? "" : "/" + name.replaceAll("[^\\p{L}\\p{N}._-]+", "_");
    this.reference = "media:" + mediaType + "/" + id + Texts.head(shown, 65);
  }

  /**
   * A copy of these bytes, of a type such as {@code image/png}.
   *
   * @throws IllegalArgumentException if there are none or too many, or the type is of no {@link
   *     Kind}
   */
  public static Media of(byte[] bytes, String mediaType) {
    String given = mediaType.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    String type = given.startsWith(".") ? given : TYPES.getOrDefault(given, given);
    if (!TYPES.containsValue(type)) {
      throw unsupported("The media type '" + Texts.speltOut(Texts.shorten(mediaType, 60)) + "'");
    }
    requireSize(bytes.length, "The " + type);
    byte[] copy = bytes.clone();
    return new Media(copy, type, hash(copy), null);
  }

  /**
   * This file as it is now, with its name. Its extension gives the type.
   *
   * @throws IllegalArgumentException if it is missing, empty or too large, or of no {@link Kind}
   * @throws UncheckedIOException if it cannot be read
   */
  public static Media of(Path file) {
    require(Files.isRegularFile(file), "There is no file " + file);
    String name = String.valueOf(file.getFileName());
    String extension = name.substring(Math.max(0, name.lastIndexOf('.')));
    String type = TYPES.get(extension.toLowerCase(Locale.ROOT));
    if (type == null) {
      throw unsupported("The type of " + file + ", by its extension,");
    }
    try (InputStream in = Files.newInputStream(file)) {
      requireSize(Files.size(file), file.toString());
      return of(in.readNBytes(MAX_BYTES + 1), type).withName(name);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file + ": " + e, e);
    }
  }

  /**
   * The bytes that this text spells in base64.
   *
   * @throws IllegalArgumentException if it is not base64, and as {@link #of(byte[], String)} does
   */
  public static Media ofBase64(String base64, String mediaType) {
    requireSize(Math.max(1, base64.length() / 4 * 3L - 2), "The media");
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(base64);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("The media's data is not base64: " + e.getMessage(), e);
    }
    return of(bytes, mediaType);
  }

  /**
   * What a URL of the form {@code data:image/png;base64,...} holds. No other URL is ever fetched.
   *
   * @throws IllegalArgumentException if it has another form, and as {@link #ofBase64} does
   */
  public static Media ofDataUrl(String url) {
    int end = url.indexOf(";base64,");
    require(
        url.startsWith("data:") && end > 0,
        "Media must come as data:TYPE;base64,DATA. Tenon fetches no URL and opens no path for it.");
    return ofBase64(url.substring(end + ";base64,".length()), url.substring("data:".length(), end));
  }

  /** This file with a name for people and models, of which 255 characters are kept. */
  public Media withName(String name) {
    return new Media(bytes, mediaType, id, name.isBlank() ? null : Texts.head(name, 255));
  }

  /** Whether it is an image, a PDF or audio. */
  public Kind kind() {
    if (mediaType.startsWith("image/")) {
      return Kind.IMAGE;
    }
    return mediaType.startsWith("audio/") ? Kind.AUDIO : Kind.PDF;
  }

  /** The type in its usual spelling, such as {@code image/jpeg}. */
  public String mediaType() {
    return mediaType;
  }

  /** The name, if it has one. */
  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  /** The number of bytes. */
  public int size() {
    return bytes.length;
  }

  /** A copy of the bytes. */
  public byte[] bytes() {
    return bytes.clone();
  }

  /** The bytes in base64. */
  public String base64() {
    return Base64.getEncoder().encodeToString(bytes);
  }

  /** The start of the bytes' SHA-256 hash, in hexadecimal. */
  public String id() {
    return id;
  }

  /** What stands for it in text and JSON: {@code media:TYPE/ID}, then {@code /NAME} if any. */
  @JsonValue
  public String reference() {
    return reference;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Media that && reference.equals(that.reference);
  }

  @Override
  public int hashCode() {
    return reference.hashCode();
  }

  /** The {@link #reference}. */
  @Override
  public String toString() {
    return reference;
  }

  private static void requireSize(long size, String what) {
    require(size > 0, what + " is empty");
    require(size <= MAX_BYTES, what + " has " + size + " bytes, and the limit is 20 MiB");
  }

  private static IllegalArgumentException unsupported(String what) {
    return new IllegalArgumentException(
        what + " is not one of " + String.join(", ", new TreeSet<>(TYPES.values())));
  }

  private static String hash(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes), 0, 12);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
