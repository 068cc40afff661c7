package dev.tenon.eval;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.text.Normalizer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Compares texts word by word. A number keeps its sign and point, and C++ is not C. */
final class Words {
  private static final Set<String> ARTICLES = Set.of("a", "an", "the");
  private static final String UNSPACED = "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}";
  private static final Pattern WORD =
      Pattern.compile(
          "(?:(?<![\\p{L}\\p{N}])-)?(?:(?<![\\p{L}\\p{N}.])\\.)?\\d++(?:[.,]\\d++)*+|["
              + UNSPACED
              + "]|[\\p{L}\\p{M}\\p{N}&&[^"
              + UNSPACED
              + "]]++[+#]*+");

  private Words() {}

  static Score exact(String expected, String answer) {
    boolean same = of(expected).equals(of(answer));
    String verb = same ? "Matches " : "Differs from ";
    return Score.of(same ? 1 : 0, verb + Json.quote(Texts.shorten(expected, 200)) + ".");
  }

  static Score contains(String expected, String wrong, String answer) {
    List<String> given = of(answer);
    int at = Collections.indexOfSubList(given, of(expected));
    String wanted = Json.quote(Texts.shorten(expected, 200));
    if (at < 0) {
      return Score.of(0, "Lacks " + wanted + ".");
    }
    int wrongAt = wrong.isEmpty() ? -1 : Collections.indexOfSubList(given, of(wrong));
    return wrongAt >= 0 && wrongAt < at
        ? Score.of(0, "Has the wrong answer before " + wanted + ".")
        : Score.of(1, "Has " + wanted + ".");
  }

  static Score f1(String expected, String answer) {
    List<String> wanted = of(expected);
    List<String> given = of(answer);
    Map<String, Integer> unmatched = new HashMap<>();
    wanted.forEach(word -> unmatched.merge(word, 1, Integer::sum));
    int shared = 0;
    for (String word : given) {
      shared += unmatched.merge(word, -1, Integer::sum) >= 0 ? 1 : 0;
    }
    return Score.of(
        2.0 * shared / (wanted.size() + given.size()),
        "Words expected: "
            + wanted.size()
            + ", given: "
            + given.size()
            + ", shared: "
            + shared
            + ".");
  }

  /** Never empty. An article goes unless it is last, as in "vitamin A" or the choice "A". */
  static List<String> of(String text) {
    String plain =
        Normalizer.normalize(text, Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT)
            .replace('−', '-')
            .replaceAll("['’]", "");
    List<String> all = WORD.matcher(plain).results().map(MatchResult::group).toList();
    if (all.isEmpty()) {
      return List.of(plain.strip());
    }
    return IntStream.range(0, all.size())
        .filter(i -> i == all.size() - 1 || !ARTICLES.contains(all.get(i)))
        .mapToObj(all::get)
        .toList();
  }
}
