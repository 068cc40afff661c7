package dev.tenon.journal;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.regex.Pattern;

/** The ids that every store takes. Each is safe as a file's name, and in a URL. */
final class RunIds {
  private static final Pattern ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,127}");

  private RunIds() {}

  static boolean isValid(String id) {
    return ID.matcher(id).matches();
  }

  static String check(String id) {
    if (!isValid(id)) {
      throw new JournalException(
          JournalException.Kind.BAD_ID,
          Json.quote(Texts.shorten(id, 140))
              + " cannot be a run's id. Use 1 to 128 ASCII letters, digits, '-', '_' and '.',"
              + " starting with a letter or digit.");
    }
    return id;
  }
}
