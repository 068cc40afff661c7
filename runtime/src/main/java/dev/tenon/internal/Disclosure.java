package dev.tenon.internal;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a model, a client or a file may see of an exception. The application's own message is shown.
 * One of the JDK or a library may hold anything, so it goes to the log, and its class stands in.
 *
 * @param subject what failed, for the log
 * @param occasion tells this failure from others of the subject, and is not shown. The same failure
 *     gets the same reference, so that a loop still sees a call repeat itself.
 * @param own classes of the application
 */
public record Disclosure(String subject, String occasion, List<Class<?>> own) {
  private static final String SEE_LOG = "see the log, reference ";
  private static final int SHORTEST_QUOTE = 16;
  private static final int LONGEST_WRAPPER = 4000;

  /** The words for an exception. It is logged if they leave anything out. */
  public static String of(Throwable thrown, String subject, Class<?>... own) {
    return new Disclosure(subject, "", List.of(own)).words(thrown);
  }

  /** Throws on what must not be turned into words, and keeps an interrupt from being lost. */
  public static void admit(Throwable thrown) {
    if (thrown instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    } else if (thrown instanceof Error fatal
        && !(fatal instanceof StackOverflowError
            || fatal instanceof AssertionError
            || fatal instanceof LinkageError)) {
      throw fatal;
    }
  }

  /** Whether this text stands for an exception that has been logged. */
  public static boolean refersToLog(String text) {
    return text.contains(SEE_LOG);
  }

  /** See {@link #of}. */
  public String words(Throwable thrown) {
    List<Throwable> links =
        Credentials.linksOf(thrown).stream().filter(Disclosure::speaks).toList();
    Throwable outer = links.isEmpty() ? thrown : links.get(0);
    if (outer instanceof InterruptedException) {
      return "it was interrupted.";
    } else if (outer instanceof NoClassDefFoundError
        && outer.getCause() instanceof ClassNotFoundException missing) {
      return "the class " + missing.getMessage() + " is not on the class path.";
    }
    OwnCode code = new OwnCode(own);
    List<Throwable> foreign = links.stream().filter(link -> !code.made(link)).toList();
    if (foreign.isEmpty() && !links.isEmpty()) {
      return Credentials.masked(Texts.messageOf(outer));
    }
    String type = (foreign.isEmpty() ? outer : foreign.get(0)).getClass().getName();
    String words = code.made(outer) ? Credentials.masked(beforeQuote(outer, foreign, type)) : "";
    if (refersToLog(words)) {
      return words;
    }
    String reference = HexFormat.of().toHexDigits(Objects.hash(subject, occasion, type));
    System.getLogger("dev.tenon")
        .log(
            System.Logger.Level.WARNING,
            subject + " failed, reference " + reference,
            Credentials.masked(thrown));
    return words.isEmpty()
        ? type + " (" + SEE_LOG + reference + ")"
        : words + " (" + type + ": " + SEE_LOG + reference + ")";
  }

  /** False for a wrapper that only carries its cause. */
  private static boolean speaks(Throwable link) {
    Throwable cause = link.getCause();
    String message = link.getMessage();
    return cause == null || (message != null && !message.equals(cause.toString()));
  }

  /** The wrapper's message up to where it quotes one of the others, whole or in part. */
  private static String beforeQuote(Throwable wrapper, List<Throwable> others, String type) {
    String message = Texts.shorten(requireNonNullElse(wrapper.getMessage(), ""), LONGEST_WRAPPER);
    String folded = folded(message);
    Map<String, Integer> pieces = new HashMap<>();
    for (int i = folded.length() - SHORTEST_QUOTE; i >= 0; i--) {
      pieces.put(folded.substring(i, i + SHORTEST_QUOTE), i);
    }
    int end = message.length();
    for (Throwable other : others) {
      String quotable = folded(requireNonNullElse(other.getMessage(), "").strip());
      int whole = quotable.isEmpty() ? -1 : folded.indexOf(quotable);
      end = whole < 0 ? end : Math.min(end, whole);
      for (int i = 0; i + SHORTEST_QUOTE <= quotable.length(); i++) {
        end = Math.min(end, pieces.getOrDefault(quotable.substring(i, i + SHORTEST_QUOTE), end));
      }
    }
    return end == message.length()
        ? message
        : message.substring(0, end).replace(type + ": ", "").replaceFirst("[\\s:,(\\[\"'-]+$", "");
  }

  /** In lower case with plain spaces, and as long as it was. */
  private static String folded(String text) {
    char[] characters = text.toCharArray();
    for (int i = 0; i < characters.length; i++) {
      characters[i] =
          Character.isWhitespace(characters[i]) ? ' ' : Character.toLowerCase(characters[i]);
    }
    return new String(characters);
  }
}
