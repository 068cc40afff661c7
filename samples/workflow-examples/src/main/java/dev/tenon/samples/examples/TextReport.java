package dev.tenon.samples.examples;

import dev.tenon.annotations.Tool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Three stages of a sequence. Each one's result, as JSON, is the next one's arguments. */
final class TextReport {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}']*");
  private static final Pattern SENTENCE = Pattern.compile("[\\p{L}\\p{N}][^.!?]*");
  private static final int COMMONEST = 3;

  private TextReport() {}

  record Words(List<String> words, long sentences) {}

  record Figures(int words, long sentences, List<String> commonest) {}

  /**
   * Splits a text into words, and counts its sentences.
   *
   * @param text the text
   */
  @Tool(name = "text_processor", readOnly = true)
  static Words split(String text) {
    List<String> words =
        WORD.matcher(text).results().map(word -> word.group().toLowerCase(Locale.ROOT)).toList();
    return new Words(words, SENTENCE.matcher(text).results().count());
  }

  /**
   * Counts words, and finds the commonest.
   *
   * @param words the words of a text
   * @param sentences how many sentences it has
   */
  @Tool(name = "data_analyzer", readOnly = true)
  static Figures analyze(List<String> words, long sentences) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    words.forEach(word -> counts.merge(word, 1, Integer::sum));
    List<String> commonest =
        counts.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .limit(COMMONEST)
            .map(Map.Entry::getKey)
            .toList();
    return new Figures(words.size(), sentences, commonest);
  }

  /**
   * Writes a report on a text.
   *
   * @param words how many words it has
   * @param sentences how many sentences it has
   * @param commonest its commonest words
   */
  @Tool(name = "report_generator", readOnly = true)
  static String report(int words, long sentences, List<String> commonest) {
    return "Words: "
        + words
        + "\nSentences: "
        + sentences
        + "\nCommonest words: "
        + String.join(", ", commonest);
  }
}
