package dev.tenon.agent.rewoo.check;

import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.agent.rewoo.read.Input;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds references that lack their {@code #}, such as {@code 15 - E3.result}, and would reach a
 * tool as text. {@code E3} alone may be a spreadsheet's cell, and {@code E3.pdf} a file.
 *
 * @param ids the steps that the plan can refer to
 * @param request what the user wrote, whose words may be passed on as they are
 */
record Unmarked(StepTypes types, Collection<String> ids, String request) {
  private static final Pattern PART =
      Pattern.compile("(?<![#\\w])(" + Template.STEP + ")\\.(\\w++)");
  private static final Set<String> WHOLE = Set.of("result", "output", "value");

  List<String> faultsOf(Input input) {
    return input
        .words()
        .flatMap(text -> PART.matcher(text).results())
        .filter(found -> ids.contains(found.group(1)) && !request.contains(found.group()))
        .filter(found -> isProperty(found) || WHOLE.contains(found.group(2)))
        .map(
            found ->
                "%s is not a reference. Write #%s."
                    .formatted(found.group(), found.group(isProperty(found) ? 0 : 1)))
        .distinct()
        .toList();
  }

  private boolean isProperty(MatchResult found) {
    return types.declares(found.group(1), found.group(2));
  }
}
