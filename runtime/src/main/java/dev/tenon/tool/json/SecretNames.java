package dev.tenon.tool.json;

import java.util.Locale;
import java.util.regex.Pattern;

/** Knows the names of secrets. The processor has the same class, and a test keeps the two alike. */
final class SecretNames {
  private static final String SECRET =
      "pass_?(word|wd|phrase|code|hash)s?|secrets?|credentials?|seed_?phrase|social_?security"
          + "|(api|private|access|signing|encryption|master|reset|activation)_?keys?"
          + "|(credit|debit)_?card|^authorization$"
          + "|(security|secret)_?answer|(security|recovery|backup|reset|verification)_?codes?"
          + "|token|(access|refresh|auth|api|session|bearer)_?tokens"
          + "|(^|_)(pwd|pw|pin|ssn|cvv|cvc|otp|jwt|salt|(db|smtp|user|admin)_?pass"
          + "|(cc|card|(bank|payment)_?card)_?(number|num|no)s?)";

  /** What follows a secret's name and leaves it one, as {@code hash} does and {@code type} not. */
  private static final String FORM =
      "hash|hashes|hashed|digest|md|sha|bcrypt|salt|value|text|string|plain|raw|enc|encrypted"
          + "|encoded|base|hex|pem|bytes|confirm|confirmation|key|code|number|no";

  private static final Pattern NAME = Pattern.compile("(" + SECRET + ")(_?(" + FORM + "))*$");
  private static final Pattern HARMLESS =
      Pattern.compile(
          "^(has|is|masked|redacted)_|(page|paging|pagination|next|prev|previous|continuation"
              + "|cursor|scroll|sync|delta|resume|idempotency|concurrency|cancellation"
              + "|(^|_)(stop|eos|bos|pad))_?token");
  private static final Pattern AMOUNT = Pattern.compile("token|salt|s$");
  private static final Pattern CONTENT = Pattern.compile("number|value|key|hash");
  private static final Pattern BETWEEN_WORDS =
      Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

  private SecretNames() {}

  /**
   * Whether a property is named like a secret, or is the content of a class that is.
   *
   * @param owner the simple name of its class
   */
  static boolean isSecret(String owner, String property, boolean isNumber) {
    String name = words(property);
    if (isNumber) {
      return isSecret(name) && !AMOUNT.matcher(name).find();
    }
    // A class named just Token is more often a parser's.
    return isSecret(name)
        || (CONTENT.matcher(name).matches() && !owner.equals("Token") && isSecret(words(owner)))
        || (name.equals("number") && owner.endsWith("Card"));
  }

  private static boolean isSecret(String words) {
    return NAME.matcher(words).find() && !HARMLESS.matcher(words).find();
  }

  private static String words(String name) {
    return String.join("_", BETWEEN_WORDS.split(name, 0)).toLowerCase(Locale.ROOT);
  }
}
