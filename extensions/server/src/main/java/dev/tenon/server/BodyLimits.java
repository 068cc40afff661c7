package dev.tenon.server;

import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;

/**
 * How large a body may be. A screenshot is far larger than any text that a model should be sent, so
 * by default media is counted apart.
 *
 * @param text the most bytes that are not media
 * @param whole the most bytes in all
 * @param room has a permit for each byte over {@code text} that all requests together may hold
 */
record BodyLimits(int text, int whole, Semaphore room) {
  private static final int USUAL_TEXT = 1 << 20;
  private static final int USUAL_WHOLE = 32 << 20; // The largest file, in base64, fits.

  /** A file is copied about this often on its way from a client to a model. */
  private static final int COPIES = 12;

  private static final Pattern BASE64 =
      Pattern.compile("(?:;base64,|\"(?:file_)?data\"\\s*+:\\s*+\")[^\"]*+");

  static BodyLimits usual() {
    long affordable = Math.min(Runtime.getRuntime().maxMemory() / COPIES, Integer.MAX_VALUE);
    return new BodyLimits(
        USUAL_TEXT, USUAL_WHOLE, new Semaphore((int) Math.max(USUAL_WHOLE, affordable)));
  }

  static BodyLimits of(int bytes) {
    return new BodyLimits(bytes, bytes, new Semaphore(0));
  }

  BodyLimits withoutMedia() {
    return of(text);
  }

  /** Refuses a body before it is parsed, since a tree takes many times the memory of its text. */
  void checkBody(String body, int bytes) {
    if (bytes > text) {
      checkText(
          bytes - BASE64.matcher(body).results().mapToLong(it -> it.end() - it.start()).sum());
    }
  }

  /** Refuses too much text. What only looked like media in the body is known once that is read. */
  void checkText(long size) {
    if (size > text) {
      throw tooLarge();
    }
  }

  HttpError tooLarge() {
    String besides = text < whole ? ", of which " + text + " may be other than media." : ".";
    return new HttpError(
        413, "body_too_large", "A body may have at most " + whole + " bytes" + besides);
  }
}
