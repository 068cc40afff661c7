package dev.tenon.agent.router.classify;

import dev.tenon.agent.router.classify.Ranking.Score;
import dev.tenon.agent.router.classify.Ranking.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Ranks branches for a request's vector. It is immutable and deterministic. */
public final class Classifier {
  /** The most examples, over all branches. */
  public static final int MAX_EXAMPLES = 20_000;

  /** The most branches. */
  public static final int MAX_BRANCHES = 2_000;

  /** Requests that are for no branch. They show what an embedder makes of unrelated texts. */
  public static final List<String> BACKGROUND =
      List.of(
          "How deep do moles dig?",
          "Who carved the statues on that island?",
          "Why does my violin squeak?",
          "I dreamt about a lighthouse last night",
          "Tell me about the rings of Saturn",
          "My grandmother knits very fast",
          "What do snails eat?",
          "Can you explain how glaciers move?",
          "I would like to learn juggling",
          "Where did chess come from?",
          "The paint on the fence is peeling",
          "Is seventeen a prime number?",
          "Please describe a medieval castle",
          "We saw three herons by the river",
          "When was the printing press invented?",
          "I keep losing at darts",
          "Which clay is best for a teapot?",
          "Show me how to fold a paper crane",
          "The choir sang out of tune",
          "Do octopuses sleep?",
          "I need a rhyme for silver",
          "How are volcanoes formed?",
          "My neighbour collects old maps",
          "What is the plural of cactus?",
          "Help me name a pirate in my story",
          "The referee stopped the match",
          "Are there wolves in Norway?",
          "I think the moss looks lovely",
          "Why did the Roman empire fall?",
          "Give me a fact about bamboo",
          "He forgot his lines on stage",
          "What makes a rainbow curve?");

  private static final int BEST = 5;
  private static final double MAX_UNRELATED = 0.99;

  // Fitting takes time by the cube of the points, so beyond these counts near examples are
  // averaged.
  private static final int MAX_POINTS = 2_000;
  private static final int MAX_POINTS_OF_A_BRANCH = 250;

  private final List<String> names;
  private final int dimensions;
  private final Scorer scorer;
  private final Thresholds thresholds;

  private Classifier(Map<String, List<float[]>> examples, List<float[]> background) {
    names = List.copyOf(examples.keySet());
    dimensions = background.get(0).length;
    List<List<float[]>> branches = examples.values().stream().map(this::units).toList();
    List<float[]> strangers = units(background);
    double unrelated = medianCosine(branches, new Vectors(strangers));
    double duplicate = unrelated + Scorer.DUPLICATE * (1 - unrelated);
    int most = pointsForEach(branches);
    List<List<float[]>> points =
        branches.stream().map(branch -> Vectors.condense(branch, most, duplicate)).toList();
    scorer = new Scorer(points, strangers, unrelated);
    thresholds = new Thresholds(scorer.trials(), names.size());
  }

  /**
   * Learns from each branch's examples.
   *
   * @param background the same embedder's vectors of {@link #BACKGROUND}
   * @throws IllegalArgumentException if a branch has no vector, a limit is passed, or the vectors
   *     differ in length or are not finite
   */
  public static Classifier fit(Map<String, List<float[]>> examples, List<float[]> background) {
    int count = examples.values().stream().mapToInt(List::size).sum();
    if (examples.isEmpty() || examples.size() > MAX_BRANCHES || count > MAX_EXAMPLES) {
      throw new IllegalArgumentException(
          "Routing by examples takes 1 to %s branches and up to %s examples, not %s and %s"
              .formatted(MAX_BRANCHES, MAX_EXAMPLES, examples.size(), count));
    }
    examples.forEach(
        (name, vectors) -> {
          if (vectors.isEmpty()) {
            throw new IllegalArgumentException("The branch " + name + " has no example");
          }
        });
    if (background.isEmpty() || background.get(0).length == 0) {
      throw new IllegalArgumentException("The background's vectors are missing");
    }
    return new Classifier(examples, background);
  }

  /** Ranks all the branches. */
  public Ranking rank(float[] request) {
    return rank(request, branch -> true);
  }

  /**
   * Ranks the allowed branches. A request that is more like another branch is never clear.
   *
   * @throws IllegalArgumentException if the vector is not finite, or not of the examples' length
   */
  public Ranking rank(float[] request, Predicate<String> allowed) {
    Scores scores = scorer.score(unit(request));
    List<Integer> best =
        IntStream.range(0, names.size())
            .filter(branch -> allowed.test(names.get(branch)))
            .boxed()
            .sorted(Comparator.comparingDouble(branch -> -scores.of(branch)))
            .limit(BEST)
            .toList();
    return new Ranking(
        best.stream()
            .map(at -> new Score(names.get(at), Math.max(0, Math.min(1, scores.of(at)))))
            .toList(),
        best.isEmpty() ? Verdict.NOTHING_NEAR : thresholds.verdict(scores, best.get(0)));
  }

  private List<float[]> units(List<float[]> vectors) {
    return vectors.stream().map(this::unit).toList();
  }

  private float[] unit(float[] vector) {
    if (vector.length != dimensions) {
      throw new IllegalArgumentException(
          "A vector has " + vector.length + " numbers, and others have " + dimensions);
    }
    for (float value : vector) {
      if (!Float.isFinite(value)) {
        throw new IllegalArgumentException("A vector holds " + value);
      }
    }
    return Vectors.unit(vector);
  }

  private static double medianCosine(List<List<float[]>> branches, Vectors background) {
    double[] cosines =
        branches.stream()
            .flatMap(List::stream)
            .map(example -> background.cosines(example, 0))
            .flatMapToDouble(row -> IntStream.range(0, row.length).mapToDouble(i -> row[i]))
            .sorted()
            .toArray();
    return Math.max(0, Math.min(MAX_UNRELATED, cosines[cosines.length / 2]));
  }

  private static int pointsForEach(List<List<float[]>> branches) {
    return IntStream.iterate(MAX_POINTS_OF_A_BRANCH, most -> most > 1, most -> most - 1)
        .filter(
            most -> branches.stream().mapToInt(b -> Math.min(most, b.size())).sum() <= MAX_POINTS)
        .findFirst()
        .orElse(1);
  }
}
