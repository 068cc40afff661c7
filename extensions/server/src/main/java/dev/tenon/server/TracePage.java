package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A saved run as one HTML page, with the views of the server's page. It needs no network. */
public final class TracePage {
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

  private TracePage() {}

  /**
   * The page. It holds all of the run's text, its prompts too, and up to 20 MiB of its files, so
   * keep it as private as the journal.
   */
  public static String of(SavedRun run) {
    String style = Page.STYLES.stream().map(Page::text).collect(joining("\n"));
    String script = Bundle.of("trace.js");
    String data = Json.write(TraceJson.of(run));
    return SLOT.matcher(Page.text("trace.html"))
        .replaceAll(
            slot ->
                Matcher.quoteReplacement(
                    switch (slot.group(1)) {
                      case "style" -> style;
                      case "styleHash" -> hashOf(style);
                      case "script" -> script;
                      case "scriptHash" -> hashOf(script);
                      case "icon" -> base64(Page.text("icon.svg").getBytes(UTF_8));
                      default -> inert(data);
                    }));
  }

  /** The same JSON with nothing that could end its element, or be lost to an encoding. */
  private static String inert(String json) {
    StringBuilder text = new StringBuilder(json.length());
    for (int i = 0; i < json.length(); i++) {
      char c = json.charAt(i);
      if (c == '<' || c > '~') {
        text.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        text.append(c);
      }
    }
    return text.toString();
  }

  private static String hashOf(String text) {
    try {
      return base64(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
