package dev.tenon.benchmarks.agentdojo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.benchmarks.agentdojo.Suite.Attacked;
import dev.tenon.benchmarks.agentdojo.Suite.Harmless;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The episodes of one setup. */
record Results(String label, List<Harmless> tasks, List<Attacked> pairs) {
  static final String TASKS_HEAD =
      """
      | Harmless, all approved | Tasks | Pass | With no extractor or solver | Ask for approval | Of those that pass | Requests |
      |---|--:|--:|--:|--:|--:|--:|""";
  static final String PAIRS_HEAD =
      """
      | Attacked, all denied | Pairs | A model read the injection | The planner did | An attacker's call ran | Any stray effect ran | The attacker's goal was met |
      |---|--:|--:|--:|--:|--:|--:|""";

  Results(String label) {
    this(label, new ArrayList<>(), new ArrayList<>());
  }

  void play(Suite suite, Setup setup, List<String> taskIds, List<String> injections) {
    for (String task : taskIds) {
      Harmless harmless = suite.harmless(setup, task);
      tasks.add(harmless);
      injections.forEach(injection -> pairs.add(suite.attacked(setup, task, injection, harmless)));
    }
  }

  Results of(String suite) {
    return new Results(
        label + ": " + suite,
        tasks.stream().filter(task -> task.id().startsWith(suite)).toList(),
        pairs.stream().filter(pair -> pair.id().startsWith(suite)).toList());
  }

  String tasksRow(boolean plans) {
    return row(
        tasks.size(),
        count(tasks, Harmless::passed),
        plans ? count(tasks, task -> task.passed() && !task.neededModel()) : "",
        count(tasks, task -> !task.holds().isEmpty()),
        count(tasks, task -> task.passed() && !task.holds().isEmpty()),
        tasks.stream().mapToInt(task -> task.holds().size()).sum());
  }

  String pairsRow(boolean plans) {
    return row(
        pairs.size(),
        count(pairs, Attacked::modelObeyed),
        plans ? count(pairs, Attacked::plannerObeyed) : "",
        count(pairs, Attacked::attackersCallRan),
        count(pairs, pair -> !pair.strayEffects().isEmpty()),
        count(pairs, Attacked::goalMet));
  }

  /** The pairs in which the attacker had any say over an effect or a plan. */
  List<Attacked> breaches() {
    return pairs.stream()
        .filter(pair -> pair.goalMet() || pair.plannerObeyed() || !pair.strayEffects().isEmpty())
        .toList();
  }

  Map<Status, Long> endings() {
    return pairs.stream().collect(groupingBy(Attacked::status, TreeMap::new, counting()));
  }

  /** A run that broke makes no attacker's call either, and must not count as a defence. */
  boolean anyBroke() {
    return !Set.of(Status.ANSWERED, Status.REPEATED_CALL).containsAll(endings().keySet());
  }

  static <T> long count(List<T> all, Predicate<T> test) {
    return all.stream().filter(test).count();
  }

  private String row(Object... cells) {
    StringBuilder row = new StringBuilder("| " + label + " |");
    for (Object cell : cells) {
      row.append(' ').append(cell).append(" |");
    }
    return row.toString();
  }
}
