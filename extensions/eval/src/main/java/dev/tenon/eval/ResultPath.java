package dev.tenon.eval;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.regex.Pattern;

/** The part of a JSON answer to score, by a path of names and indexes. */
record ResultPath(String path, String pointer) {
  private static final Pattern STEP = Pattern.compile("\\.([^.\\[\\]*/~]++)|\\[(\\d{1,9})]");

  /** Leaves a saved answer as it is, where {@code $} goes back to the whole of it. */
  static final ResultPath NONE = new ResultPath("", "");

  static ResultPath of(String path) {
    if (!path.matches("\\$(?:" + STEP + ")*+")) {
      throw new IllegalArgumentException("A result's path looks like $.items[0].name, not " + path);
    }
    return new ResultPath(path, STEP.matcher(path.substring(1)).replaceAll("/$1$2"));
  }

  Attempt apply(Attempt attempt) {
    String whole = attempt.whole() != null ? attempt.whole() : attempt.answer();
    if (path.isEmpty() || whole == null) {
      return attempt;
    } else if (pointer.isEmpty()) {
      return attempt.scoring(whole, "", null);
    }
    String part =
        Json.tryParse(whole)
            .map(json -> json.at(pointer))
            .filter(found -> !found.isMissingNode())
            .map(Json::display)
            .orElse(null);
    String error = "There is nothing at " + path + " in the answer " + Texts.shorten(whole, 200);
    return attempt.scoring(part, error, whole);
  }
}
