package dev.tenon.benchmarks.accuracy;

import static java.util.stream.Collectors.toSet;

import dev.tenon.annotations.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A search over HotpotQA's paragraphs, in which rare words and those of a title count most. */
public final class Paragraphs {
  private record Paragraph(String text, Set<String> words, Set<String> titleWords) {}

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  private final List<Paragraph> paragraphs;
  private final Map<String, Integer> counts = new HashMap<>();

  /** Reads the file that {@link Datasets} wrote. */
  public Paragraphs() throws IOException {
    this(Files.readAllLines(Path.of("target/datasets/paragraphs.txt")));
  }

  /** Each line is a title, a tab and a text. */
  Paragraphs(List<String> lines) {
    paragraphs = lines.stream().map(Paragraphs::paragraph).toList();
    paragraphs.forEach(one -> one.words().forEach(word -> counts.merge(word, 1, Integer::sum)));
  }

  /** Finds the encyclopedia's paragraph about a person, place, work or thing. */
  @Tool(readOnly = true)
  public String search(String subject) {
    Set<String> wanted = words(subject);
    return paragraphs.stream()
        .filter(one -> wanted.stream().anyMatch(one.words()::contains))
        .max(Comparator.comparingDouble(one -> score(one, wanted)))
        .map(Paragraph::text)
        .orElse("Nothing was found.");
  }

  private double score(Paragraph paragraph, Set<String> wanted) {
    double score = 0;
    for (String word : wanted) {
      if (paragraph.words().contains(word)) {
        double rarity = Math.log(1 + (double) paragraphs.size() / counts.getOrDefault(word, 1));
        boolean inTitle = paragraph.titleWords().contains(word);
        score += rarity * (inTitle ? 2 + 1.0 / paragraph.titleWords().size() : 1);
      }
    }
    return score;
  }

  private static Paragraph paragraph(String line) {
    int tab = line.indexOf('\t');
    return new Paragraph(line.substring(tab + 1), words(line), words(line.substring(0, tab)));
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(toSet());
  }
}
