package dev.tenon.eval;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.regex.Pattern;

/** The part of a JSON answer to score, by a path of names and indexes. */
record ResultPath(String path, String pointer) {
  private static final Pattern STEP = Pattern.compile("\\.([^.\\[\\]*/~]++)|\\[(\\d{1,9})]");

  static ResultPath of(String path) {
    if (!path.matches("\\$(?:" + STEP + ")*+")) {
      throw new IllegalArgumentException("A result's path looks like $.items[0].name, not " + path);
    }
    return new ResultPath(path, STEP.matcher(path.substring(1)).replaceAll("/$1$2"));
  }

  Attempt apply(Attempt attempt) {
    String answer = attempt.answer();
    if (pointer.isEmpty() || answer == null) {
      return attempt;
    }
    String error = "There is nothing at " + path + " in the answer " + Texts.shorten(answer, 200);
    return Json.tryParse(answer)
        .map(json -> json.at(pointer))
        .filter(part -> !part.isMissingNode())
        .map(part -> Attempt.answered(Json.display(part), attempt.steps()))
        .orElseGet(() -> Attempt.failed(error, attempt.steps()));
  }
}
