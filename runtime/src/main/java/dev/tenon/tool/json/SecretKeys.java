package dev.tenon.tool.json;

import dev.tenon.internal.Cache;
import java.util.Map;
import java.util.regex.Pattern;

/** Withholds the value under a map's key that names a secret, as a row's column may. */
final class SecretKeys {
  /** The key stays, so that a map that comes back is refused and not saved without it. */
  static final String MASK = "[withheld secret]";

  private static final int LONGEST_NAME = 100;

  /** Up to three words. A sentence, a path or an address is data, however it ends. */
  private static final Pattern NAME = Pattern.compile("[\\w.$-]+( [\\w.$-]+){0,2}");

  private static final Cache<String, Boolean> SECRET = new Cache<>();

  private SecretKeys() {}

  /** Masks the value that has just been written, if its key calls for that. */
  static void check(Output out, String key, int valueAt) {
    if (out.secrecy().hides(Map.class, key, key) || isSecret(out, key, out.charAt(valueAt))) {
      out.rewind(new Output.Mark(valueAt, out.depth(), false));
      out.write(MASK);
      out.beans().hasWithheld = true;
    }
  }

  private static boolean isSecret(Output out, String key, char first) {
    return key.length() <= LONGEST_NAME
        && SECRET.get(
            key, () -> SecretNames.isSecret("", key, false) && NAME.matcher(key).matches())
        && Secrecy.isSecret(key, first)
        && !out.secrecy().letsKeyThrough(key);
  }
}
