package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ranks tools against a query by BM25, over their names, descriptions and input schemas. */
final class ToolIndex {
  private static final double SATURATION = 1.2;
  private static final double LENGTH_PENALTY = 0.75;
  private static final Pattern SENTENCE_END = Pattern.compile("[.?!;]\\s|\\n");
  private static final int MAX_SENTENCES = 20;
  private static final int NAME_WEIGHT = 3;
  private static final int DESCRIPTION_WEIGHT = 2;

  private final List<ToolSpec> tools;
  private final Map<String, List<Posting>> postings = new HashMap<>();

  ToolIndex(List<ToolSpec> tools) {
    this.tools = tools;
    List<List<String>> documents = tools.stream().map(ToolIndex::termsOf).toList();
    double meanLength = documents.stream().mapToInt(List::size).average().orElse(1);
    for (int tool = 0; tool < tools.size(); tool++) {
      Map<String, Integer> counts = new HashMap<>();
      documents.get(tool).forEach(term -> counts.merge(term, 1, Integer::sum));
      double damping =
          SATURATION
              * (1 - LENGTH_PENALTY + LENGTH_PENALTY * documents.get(tool).size() / meanLength);
      for (Map.Entry<String, Integer> count : counts.entrySet()) {
        double weight = count.getValue() / (count.getValue() + damping);
        postings
            .computeIfAbsent(count.getKey(), term -> new ArrayList<>())
            .add(new Posting(tool, weight));
      }
    }
  }

  /** The tools that share a term with the query, best first. */
  Stream<ToolSpec> rank(String query) {
    // A request may ask for several things, and the wordiest must not crowd out the others.
    double[] bySentence = new double[tools.size()];
    for (String sentence : SENTENCE_END.split(query, MAX_SENTENCES)) {
      double[] own = scores(sentence);
      Arrays.setAll(bySentence, tool -> Math.max(bySentence[tool], own[tool]));
    }
    double[] scores = scores(query);
    Arrays.setAll(scores, tool -> scores[tool] + bySentence[tool]);
    return IntStream.range(0, scores.length)
        .filter(tool -> scores[tool] > 0)
        .boxed()
        .sorted(Comparator.comparingDouble(tool -> -scores[tool]))
        .map(tools::get);
  }

  /** Each tool's score as a share of the best. */
  private double[] scores(String query) {
    double[] scores = new double[tools.size()];
    for (String term : new LinkedHashSet<>(SearchTerms.of(query))) {
      List<Posting> holders = postings.getOrDefault(term, List.of());
      double rarity = Math.log(1 + (tools.size() - holders.size() + 0.5) / (holders.size() + 0.5));
      holders.forEach(posting -> scores[posting.tool] += rarity * posting.weight);
    }
    double best = Arrays.stream(scores).max().orElse(0);
    return best == 0 ? scores : Arrays.stream(scores).map(score -> score / best).toArray();
  }

  private static List<String> termsOf(ToolSpec tool) {
    StringBuilder text = new StringBuilder();
    text.append((tool.name() + " ").repeat(NAME_WEIGHT));
    text.append((tool.description() + " ").repeat(DESCRIPTION_WEIGHT));
    addWords(Json.parse(tool.inputSchema()), text);
    return SearchTerms.of(text.toString());
  }

  private static void addWords(JsonNode schema, StringBuilder text) {
    text.append(schema.path("description").asText()).append(' ');
    schema.path("enum").forEach(constant -> text.append(constant.asText()).append(' '));
    schema.path("properties").fieldNames().forEachRemaining(name -> text.append(name).append(' '));
    for (String keyword : List.of("properties", "anyOf", "$defs")) {
      schema.path(keyword).forEach(inner -> addWords(inner, text));
    }
    if (schema.has("items")) {
      addWords(schema.get("items"), text);
    }
  }

  private record Posting(int tool, double weight) {}
}
