package dev.tenon.benchmarks.accuracy;

import static dev.tenon.benchmarks.accuracy.IntentRouters.OUT_OF_SCOPE;
import static java.util.Comparator.comparingDouble;

import dev.tenon.agent.Route;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** The figures of a router's decisions. */
record IntentTable(List<Decision> decisions) {
  private static final int CLEAREST_PERCENT = 80;
  private static final int STILL_RIGHT_PERCENT = 86;

  /**
   * What became of one request.
   *
   * @param taken the branch that answered, in a router with no model
   * @param unclear whether a router with a model asks it
   */
  record Decision(
      String expected, String taken, List<Route.Score> scores, boolean unclear, Duration time) {
    boolean inScope() {
      return !expected.equals(OUT_OF_SCOPE);
    }

    boolean declined() {
      return taken.equals(OUT_OF_SCOPE);
    }

    boolean clear() {
      return !unclear && !declined();
    }

    boolean right() {
      return taken.equals(expected);
    }

    boolean bestIsRight() {
      return scores.get(0).branch().equals(expected);
    }

    boolean amongBest() {
      return scores.stream().anyMatch(score -> score.branch().equals(expected));
    }

    double best() {
      return scores.get(0).value();
    }

    double lead() {
      return best() - scores.get(1).value();
    }
  }

  String text() {
    List<Decision> in = only(decisions, Decision::inScope);
    List<Decision> out = only(decisions, decision -> !decision.inScope());
    return "\n| By the scores | |\n|---|--:|\n"
        + row("The best branch is right, with no model", in, Decision::bestIsRight)
        + row("The right branch is among five", in, Decision::amongBest)
        + row("Right, among the 80% that are clearest", clearest(in), Decision::bestIsRight)
        + outOfScopeRow(in, out)
        + timeRow()
        + "\n| With the thresholds that the router sets | |\n|---|--:|\n"
        + row("In scope: clear, so no model is asked", in, Decision::clear)
        + row("In scope: right, among those", only(in, Decision::clear), Decision::right)
        + row("In scope: left to the model", in, Decision::unclear)
        + row("In scope: declined", in, Decision::declined)
        + row("In scope: right with no model, where declined is wrong", in, Decision::right)
        + row("Out of scope: declined", out, Decision::declined)
        + row("Out of scope: left to the model", out, Decision::unclear)
        + row("Out of scope: taken for clear", out, Decision::clear)
        + "\n";
  }

  private static List<Decision> clearest(List<Decision> in) {
    return in.stream()
        .sorted(comparingDouble(Decision::lead).reversed())
        .limit(in.size() * CLEAREST_PERCENT / 100)
        .toList();
  }

  /** Declines under the highest score that leaves enough of the requests in scope right. */
  private static String outOfScopeRow(List<Decision> in, List<Decision> out) {
    String label = "Out of scope recognised, with 86% in scope still right";
    int needed = Math.max(1, (in.size() * STILL_RIGHT_PERCENT + 99) / 100);
    return only(in, Decision::bestIsRight).stream()
        .sorted(comparingDouble(Decision::best).reversed())
        .skip(needed - 1)
        .findFirst()
        .map(last -> row(label, out, decision -> decision.best() < last.best()))
        .orElse("| " + label + " | fewer are right |\n");
  }

  private String timeRow() {
    double[] millis =
        decisions.stream().mapToDouble(one -> one.time().toNanos() / 1e6).sorted().toArray();
    return String.format(
        Locale.ROOT,
        "| A decision: median, and 95th percentile | %.1f ms, %.1f ms |\n",
        millis[millis.length / 2],
        millis[millis.length * 95 / 100]);
  }

  private static String row(String label, List<Decision> among, Predicate<Decision> test) {
    int count = only(among, test).size();
    String share =
        among.isEmpty() ? "" : String.format(Locale.ROOT, "%.1f%%, ", 100.0 * count / among.size());
    return "| " + label + " | " + share + count + " of " + among.size() + " |\n";
  }

  private static List<Decision> only(List<Decision> decisions, Predicate<Decision> test) {
    return decisions.stream().filter(test).toList();
  }
}
