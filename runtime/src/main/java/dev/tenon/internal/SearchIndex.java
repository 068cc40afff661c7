package dev.tenon.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ranks items against a query by BM25, over the text that describes each.
 *
 * @param <T> the items
 */
public final class SearchIndex<T> {
  private static final double SATURATION = 1.2;
  private static final double LENGTH_PENALTY = 0.75;
  private static final Pattern SENTENCE_END = Pattern.compile("[.?!;]\\s|\\n");
  private static final int MAX_SENTENCES = 20;

  private final List<T> items;
  private final Map<String, List<Posting>> postings = new HashMap<>();

  public SearchIndex(List<T> items, Function<T, String> text) {
    this.items = items;
    List<List<String>> documents = items.stream().map(text).map(SearchTerms::of).toList();
    double meanLength = documents.stream().mapToInt(List::size).average().orElse(1);
    for (int item = 0; item < items.size(); item++) {
      Map<String, Integer> counts = new HashMap<>();
      documents.get(item).forEach(term -> counts.merge(term, 1, Integer::sum));
      double damping =
          SATURATION
              * (1 - LENGTH_PENALTY + LENGTH_PENALTY * documents.get(item).size() / meanLength);
      for (Map.Entry<String, Integer> count : counts.entrySet()) {
        double weight = count.getValue() / (count.getValue() + damping);
        postings
            .computeIfAbsent(count.getKey(), term -> new ArrayList<>())
            .add(new Posting(item, weight));
      }
    }
  }

  /** The items that share a term with the query, best first. */
  public Stream<T> rank(String query) {
    // A request may ask for several things, and the wordiest must not crowd out the others.
    double[] bySentence = new double[items.size()];
    for (String sentence : SENTENCE_END.split(query, MAX_SENTENCES)) {
      double[] own = scores(sentence);
      Arrays.setAll(bySentence, item -> Math.max(bySentence[item], own[item]));
    }
    double[] scores = scores(query);
    Arrays.setAll(scores, item -> scores[item] + bySentence[item]);
    return IntStream.range(0, scores.length)
        .filter(item -> scores[item] > 0)
        .boxed()
        .sorted(Comparator.comparingDouble(item -> -scores[item]))
        .map(items::get);
  }

  /** Each item's score as a share of the best. */
  private double[] scores(String query) {
    double[] scores = new double[items.size()];
    for (String term : new LinkedHashSet<>(SearchTerms.of(query))) {
      List<Posting> holders = postings.getOrDefault(term, List.of());
      double rarity = Math.log(1 + (items.size() - holders.size() + 0.5) / (holders.size() + 0.5));
      holders.forEach(posting -> scores[posting.item] += rarity * posting.weight);
    }
    double best = Arrays.stream(scores).max().orElse(0);
    return best == 0 ? scores : Arrays.stream(scores).map(score -> score / best).toArray();
  }

  private record Posting(int item, double weight) {}
}
