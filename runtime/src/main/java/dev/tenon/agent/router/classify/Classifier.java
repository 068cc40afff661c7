package dev.tenon.agent.router.classify;

import dev.tenon.agent.router.classify.Ranking.Score;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Ranks branches for a request's vector. It is immutable and deterministic. */
public final class Classifier {
  /** The most examples, over all branches. */
  public static final int MAX_EXAMPLES = 20_000;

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

  private final Map<String, List<float[]>> examples;

  private Classifier(Map<String, List<float[]>> examples) {
    this.examples = examples;
  }

  /** Learns from each branch's examples. Ties go to the branch that the map gives first. */
  public static Classifier fit(Map<String, List<float[]>> examples, List<float[]> background) {
    return new Classifier(examples);
  }

  /** Ranks the branches. */
  public Ranking rank(float[] request) {
    List<Score> best =
        examples.entrySet().stream()
            .map(branch -> new Score(branch.getKey(), nearest(branch.getValue(), request)))
            .sorted(Comparator.comparingDouble(score -> -score.value()))
            .limit(5)
            .toList();
    double first = best.get(0).value();
    double second = best.size() > 1 ? best.get(1).value() : 0;
    return new Ranking(best, first - 0.2, Math.min(first - 0.5, first - second - 0.1));
  }

  private static double nearest(List<float[]> examples, float[] request) {
    double best = 0;
    for (float[] example : examples) {
      double lengths = Math.sqrt(dot(example, example) * dot(request, request));
      best = Math.max(best, lengths == 0 ? 0 : dot(example, request) / lengths);
    }
    return best;
  }

  private static double dot(float[] a, float[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
