package dev.tenon.agent.rewoo.run;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.rewoo.check.StepTypes;
import dev.tenon.agent.rewoo.expression.Budget;
import dev.tenon.agent.rewoo.expression.Scope;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.agent.rewoo.expression.Unfilled;
import dev.tenon.agent.rewoo.read.Input;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Fills in the expressions of one step, or of the answer. It is for one use. */
final class Filler {
  private static final int MAX_CHARS = 16 << 20;
  private static final int MAX_ITEMS = 10_000;

  private final StepTypes types;
  private final Function<String, Finding> findings;
  private final Map<String, JsonNode> values = new HashMap<>();
  private final Budget budget = new Budget();
  private long chars;

  Filler(StepTypes types, Function<String, Finding> findings) {
    this.types = types;
    this.findings = findings;
  }

  /**
   * The step with all its inputs, so that a fault in the last item is found before the first runs.
   */
  Finding attemptAt(PlanStep step) throws Unfilled {
    Finding attempt = new Finding(step);
    StepTypes.Scopes scopes = types.of(step);
    if (!step.asksEachItem() && !holds(step, scopes)) {
      attempt.leftOut = "#" + step.id() + ": its condition is false.";
    } else if (step.forEach().isEmpty()) {
      addPart(attempt, 0, scopes);
    } else {
      addItems(attempt, items(step.forEach().get(), scopes.forEach()), scopes);
    }
    return attempt;
  }

  JsonNode answer(Input answer) throws Unfilled {
    return fill(answer, types.ofAnswer());
  }

  private void addItems(Finding attempt, List<JsonNode> items, StepTypes.Scopes scopes)
      throws Unfilled {
    PlanStep step = attempt.step;
    if (items.size() > MAX_ITEMS) {
      throw new Unfilled("its list has more than 10,000 items.");
    }
    List<Integer> skipped = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      values.put(Template.ITEM, items.get(index));
      try {
        if (!step.asksEachItem() || holds(step, scopes)) {
          addPart(attempt, index, scopes);
        } else {
          skipped.add(index);
        }
      } catch (Unfilled e) {
        throw new Unfilled("for item [" + index + "], " + Texts.messageOf(e));
      }
    }
    if (items.isEmpty()) {
      attempt.leftOut = "#" + step.id() + ": its list is empty.";
    } else if (!skipped.isEmpty()) {
      String indexes = skipped.stream().map(String::valueOf).collect(joining(",", "[", "]"));
      attempt.leftOut = "#" + step.id() + indexes + ": its condition is false for these items.";
    }
  }

  private void addPart(Finding attempt, int index, StepTypes.Scopes scopes) throws Unfilled {
    JsonNode input = fill(attempt.step.input(), scopes.input());
    boolean isText = attempt.step.extract().isPresent();
    attempt.parts.add(new Part(attempt, index, isText ? Json.display(input) : Json.write(input)));
  }

  private boolean holds(PlanStep step, StepTypes.Scopes scopes) throws Unfilled {
    Template test = step.when().orElse(null);
    return test == null || test.holds(scopes.when(), valuesOf(test.names()), budget);
  }

  private List<JsonNode> items(Input list, Scope scope) throws Unfilled {
    Template whole = list.whole().orElse(null);
    return whole == null
        ? fill(list, scope).valueStream().toList()
        : whole.items(scope, valuesOf(whole.names()), budget);
  }

  private JsonNode fill(Input input, Scope scope) throws Unfilled {
    List<JsonNode> filled = new ArrayList<>();
    for (Input.Slot slot : input.slots()) {
      JsonNode value = slot.template().evaluate(scope, valuesOf(slot.template().names()), budget);
      chars += Json.display(value).length();
      if (chars > MAX_CHARS) {
        throw new Unfilled("its input would be larger than 16 MiB.");
      }
      filled.add(value);
    }
    return input.with(filled);
  }

  private Map<String, JsonNode> valuesOf(Set<String> names) throws Unfilled {
    for (String name : names) {
      if (!name.equals(Template.ITEM)) {
        values.put(name, findings.apply(name).value());
      } else if (!values.containsKey(name)) {
        throw new Unfilled("it has no item."); // The plan has not been checked yet.
      }
    }
    return values;
  }
}
