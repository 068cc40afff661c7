package dev.tenon.agent.rewoo.check;

import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.expression.Scope;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.agent.rewoo.expression.Type;
import dev.tenon.agent.rewoo.read.Input;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The type of each name that a plan's expressions use. Checking and running both go by it. */
public final class StepTypes {
  static final Type LIST = Type.listOf(Type.ANY);

  private final Run run;
  private final Function<String, Optional<PlanStep>> stepOf;
  private final Map<String, Type> parsed = new HashMap<>();

  /** What is known in each part of one step. */
  public record Scopes(Scope forEach, Scope when, Scope input) {}

  /** The types of the steps that the function finds by their ids. */
  public StepTypes(Run run, Function<String, Optional<PlanStep>> stepOf) {
    this.run = run;
    this.stepOf = stepOf;
  }

  /** What is known outside any step. */
  public Scope ofAnswer() {
    return Scope.of(id -> typeOf(id, Optional.empty()));
  }

  /** What is known in a step. Whatever comes after its condition may count on that. */
  public Scopes of(PlanStep step) {
    Scope before = ofAnswer();
    Scope underSameCondition = Scope.of(id -> typeOf(id, step.when()));
    Scope list = step.asksEachItem() ? before : assuming(underSameCondition, step);
    Type item = step.forEach().flatMap(each -> typeOf(each, list).items()).orElse(Type.ANY);
    return new Scopes(
        list,
        before.with(Template.ITEM, item),
        assuming(underSameCondition.with(Template.ITEM, item), step));
  }

  /** Whether the step's result is known to have this property. */
  boolean declares(String id, String property) {
    return typeOf(id, Optional.empty()).propertyNames().contains(property);
  }

  /** What the step's input must be. */
  Type wantedBy(PlanStep step) {
    return step.toolIn(run).map(tool -> parse(tool.inputSchema())).orElse(Type.ANY);
  }

  private static Type typeOf(Input input, Scope scope) {
    Stream<Type> slots =
        input.slots().stream().map(slot -> slot.template().check(scope, "", Type.ANY).type());
    return Type.of(input.frame(), slots.iterator());
  }

  private static Scope assuming(Scope scope, PlanStep step) {
    return step.when().map(scope::assuming).orElse(scope);
  }

  private Type typeOf(String id, Optional<Template> holding) {
    PlanStep step = stepOf.apply(id).orElse(null);
    if (step == null) {
      return Type.ANY;
    }
    Type one =
        step.extract()
            .map(schema -> Type.of(new Schema(schema, schema)))
            .or(() -> step.toolIn(run).map(tool -> resultOf(tool, step)))
            .orElse(Type.ANY);
    if (step.forEach().isPresent()) {
      return Type.listOf(one);
    }
    return step.when().isEmpty() || step.when().equals(holding) ? one : one.orSkipped();
  }

  /** Where null means skipped, a void tool gives the text "done". */
  private Type resultOf(ToolSpec tool, PlanStep step) {
    Type result = parse(tool.outputSchema());
    return result.isOnlyNull() && !step.isOneCall() ? Type.TEXT : result;
  }

  private Type parse(String schema) {
    return parsed.computeIfAbsent(schema, json -> Type.of(Schema.parse(json)));
  }
}
