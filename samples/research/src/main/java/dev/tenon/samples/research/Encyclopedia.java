package dev.tenon.samples.research;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tenon.annotations.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A few short articles, each a line of {@code articles.txt}: its title, a colon, and its text. */
public final class Encyclopedia {
  private record Article(String title, String text) {}

  private static final Pattern WORD = Pattern.compile("\\p{L}+");
  private static final Set<String> TOO_COMMON = Set.of("mount", "mont");

  private final List<Article> articles = read();

  /** Looks up a person, a mountain or a river by name. */
  @Tool(readOnly = true)
  public String search(String name) {
    Set<String> asked = words(name);
    String found =
        articles.stream()
            .filter(article -> !Collections.disjoint(words(article.title()), asked))
            .map(Article::text)
            .collect(joining("\n"));
    return found.isEmpty() ? "There is no article on " + name + "." : found;
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .filter(word -> !TOO_COMMON.contains(word))
        .collect(Collectors.toSet());
  }

  private static List<Article> read() {
    try (InputStream in = requireNonNull(Encyclopedia.class.getResourceAsStream("articles.txt"))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank())
          .map(Encyclopedia::article)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Article article(String line) {
    int colon = line.indexOf(':');
    if (colon < 0) {
      throw new IllegalStateException("This line of articles.txt has no title: " + line);
    }
    return new Article(line.substring(0, colon), line.substring(colon + 1).strip());
  }
}
