package dev.tenon.internal;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Splits text and identifiers into terms, so that "findOrders" matches "finding an order". */
final class SearchTerms {
  // Scripts without spaces count by the character.
  private static final Pattern WORD =
      Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?\\p{Ll}+|\\p{IsIdeographic}|[\\p{Lo}\\p{M}]+");

  private static final List<String> ENDINGS =
      List.of(
          "ations", "ation", "ating", "ated", "ates", "ate", "ings", "ing", "ies", "ed", "es", "s",
          "e", "y");

  private static final int SHORTEST_STEM = 3;
  private static final int LONGEST_STEM = 6;

  private static final Set<String> COMMON =
      Set.of(
          "a", "also", "an", "and", "are", "as", "at", "be", "by", "can", "could", "do", "for",
          "from", "have", "how", "i", "if", "in", "is", "it", "me", "my", "of", "on", "or",
          "please", "s", "that", "the", "this", "to", "want", "was", "what", "which", "with",
          "would", "you");

  private SearchTerms() {}

  static List<String> of(String text) {
    return WORD.matcher(text)
        .results()
        .map(word -> word.group().toLowerCase(Locale.ROOT))
        .filter(word -> !COMMON.contains(word))
        .map(SearchTerms::stem)
        .toList();
  }

  private static String stem(String word) {
    for (String ending : ENDINGS) {
      if (word.endsWith(ending) && word.length() - ending.length() >= SHORTEST_STEM) {
        return Texts.head(word.substring(0, word.length() - ending.length()), LONGEST_STEM);
      }
    }
    return Texts.head(word, LONGEST_STEM);
  }
}
