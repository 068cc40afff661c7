package dev.tenon.agent.rewoo.read;

import dev.tenon.agent.rewoo.expression.Template;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The steps whose results reach each part of a step directly. A use of {@code item} counts as a use
 * of all that reaches {@code forEach}.
 *
 * @param arguments by the argument's name as the planner spelt it, for those that hold an
 *     expression. An input that is no object, as an extraction's text, has the empty name.
 */
public record Reach(Map<String, Set<String>> arguments, Set<String> when, Set<String> forEach) {

  static Reach of(PlanStep step) {
    Set<String> list = step.forEach().map(each -> steps(each.names(), Set.of())).orElse(Set.of());
    Map<String, Set<String>> arguments = new LinkedHashMap<>();
    for (Input.Slot slot : step.input().slots()) {
      arguments
          .computeIfAbsent(
              step.input().json().isObject() ? slot.path().get(0) : "",
              name -> new LinkedHashSet<>())
          .addAll(steps(slot.template().names(), list));
    }
    Set<String> when = step.when().map(test -> steps(test.names(), list)).orElse(Set.of());
    return new Reach(arguments, when, list);
  }

  Set<String> all() {
    Set<String> all = new LinkedHashSet<>(forEach);
    all.addAll(when);
    arguments.values().forEach(all::addAll);
    return all;
  }

  private static Set<String> steps(Set<String> names, Set<String> behindItem) {
    Set<String> steps = new LinkedHashSet<>(names);
    if (steps.remove(Template.ITEM)) {
      steps.addAll(behindItem);
    }
    return steps;
  }
}
