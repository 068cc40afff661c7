package dev.tenon.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Masks the credentials in addresses and connection strings. */
public final class Credentials {
  private static final int MOST_LINKS = 100;

  private Credentials() {}

  /** The text with {@code ***} for each user, password, key or token of an address. */
  public static String masked(String text) {
    if (text.indexOf('=') < 0 && text.indexOf('@') < 0) {
      return text;
    }
    String withoutUsers = Forms.USER.matcher(text).replaceAll("$1***@");
    return Forms.PARAMETER.matcher(withoutUsers).replaceAll("$1$2***");
  }

  /** The exception, or if it holds credentials a stand-in that prints like it without them. */
  public static Throwable masked(Throwable thrown) {
    boolean clean =
        linksOf(thrown).stream().map(Throwable::toString).allMatch(it -> masked(it).equals(it));
    return clean ? thrown : standIn(thrown, new ArrayList<>());
  }

  /** The exception, its causes and what they suppressed, the outermost first. */
  public static List<Throwable> linksOf(Throwable thrown) {
    List<Throwable> links = new ArrayList<>(List.of(thrown));
    for (int i = 0; i < links.size() && i < MOST_LINKS; i++) {
      List<Throwable> next = new ArrayList<>(List.of(links.get(i).getSuppressed()));
      Throwable cause = links.get(i).getCause();
      if (cause != null) {
        next.add(0, cause);
      }
      next.stream().filter(link -> !links.contains(link)).forEach(links::add);
    }
    return links;
  }

  private static Throwable standIn(Throwable thrown, List<Throwable> copied) {
    Throwable copy = new Masked(masked(thrown.toString()));
    copy.setStackTrace(thrown.getStackTrace());
    if (!copied.contains(thrown) && copied.size() < MOST_LINKS) {
      copied.add(thrown);
      Throwable cause = thrown.getCause();
      copy.initCause(cause == null ? null : standIn(cause, copied));
      for (Throwable suppressed : thrown.getSuppressed()) {
        copy.addSuppressed(standIn(suppressed, copied));
      }
    }
    return copy;
  }

  /** Its message begins with the name of the class that it stands for. */
  private static final class Masked extends Exception {
    private static final long serialVersionUID = 1;

    Masked(String text) {
      super(text);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The name of this class would only mislead.
    public String toString() {
      return Texts.messageOf(this);
    }
  }

  /** Apart, so that most errors never load the regex engine. */
  private static final class Forms {
    // A password may hold / and @ unescaped, so all up to the last @ goes, unless a port is meant.
    static final Pattern USER =
        Pattern.compile(
            "(?i)(://|jdbc:oracle:\\w{1,8}:)(?:(?<=:)[^\\s@]\\S{0,512}"
                + "|[^\\s:/@\\[]{0,256}:(?!\\d{1,5}[/?#;,\"])[^\\s\"]{0,512}"
                + "|[^\\s/?#;@\"]{1,512})@");

    private static final String ANYWHERE = "(?:password|passwd|passphrase|pwd|secret)\\d?";
    private static final String IN_ADDRESS =
        "[\\w.-]{0,64}(?:" + ANYWHERE + "|pass|key|token|jwt|auth|sig|signature|credentials?)";
    private static final String QUOTED = "(?:\\{[^}]{0,512}}|'[^']{0,512}'|\"[^\"]{0,512}\")";

    // A value ends at the sign that its own kind of address puts between parameters.
    static final Pattern PARAMETER =
        Pattern.compile(
            "(?i)(;%1$s=)(?:%3$s[^\\s;]*|[^\\s;]+)|([?&]%1$s=|%2$s=)(?:%3$s|[^\\s&]+)"
                .formatted(IN_ADDRESS, ANYWHERE, QUOTED));
  }
}
