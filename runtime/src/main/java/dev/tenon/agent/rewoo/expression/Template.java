package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A string that may hold references such as {@code #E1.total}, and expressions in braces. */
public final class Template {
  /** The pattern of a step's name. Five digits after an E are a colour. */
  public static final String STEP = "E\\d{1,4}";

  /** The name of the item that a step is repeated for. */
  public static final String ITEM = "item";

  private static final Pattern OUTER_NAME = Pattern.compile(STEP + "|" + ITEM);

  private final String source;
  private final Splitter parts;
  private final boolean mayBeText;

  /** What a check has found. The type is unknown if there are faults. */
  public record Checked(Type type, List<String> faults) {}

  private Template(String source, Splitter parts, boolean mayBeText) {
    this.source = source;
    this.parts = parts;
    this.mayBeText = mayBeText;
  }

  /** Reads a text. What cannot be read is reported by {@link #check}. */
  public static Template parse(String text) {
    return new Template(text, Splitter.ofText(text, false), true);
  }

  /** Reads a text in which only references count, and all else in braces is text. */
  public static Template plain(String text) {
    return new Template(text, Splitter.ofText(text, true), true);
  }

  /** Reads what can only be one expression, with or without its braces. */
  public static Template expression(String text) {
    return new Template(text, Splitter.ofExpression(text), false);
  }

  static boolean isOuterName(String name) {
    return OUTER_NAME.matcher(name).matches();
  }

  /** The text with its escapes undone, if it holds no expression. */
  public Optional<String> text() {
    return parts.expressions.isEmpty() && parts.faults.isEmpty()
        ? Optional.of(parts.texts.get(0))
        : Optional.empty();
  }

  /** The texts around its expressions. */
  public List<String> words() {
    return List.copyOf(parts.texts);
  }

  /** Whether it is one expression and nothing else, whose value then keeps its type. */
  public boolean isLone() {
    return parts.faults.isEmpty() && parts.texts.equals(List.of("", ""));
  }

  /** Whether it holds more than references to steps. */
  public boolean computes() {
    return !parts.expressions.stream().allMatch(Node::isReference);
  }

  Optional<Node> lone() {
    return isLone() ? Optional.of(parts.expressions.get(0)) : Optional.empty();
  }

  /** The steps, and {@code item}, that its value can depend on. */
  public Set<String> names() {
    Set<String> names = new LinkedHashSet<>();
    parts.expressions.forEach(expression -> names.addAll(expression.names()));
    names.removeIf(name -> !isOuterName(name));
    return names;
  }

  /**
   * Finds all its faults.
   *
   * @param place what a message calls the place that the value goes to
   * @param wanted what that place takes
   */
  public Checked check(Scope scope, String place, Type wanted) {
    Checker checker = new Checker();
    Set<String> faults = checker.faults;
    faults.addAll(parts.faults);
    Type type = Type.TEXT;
    for (Node expression : parts.expressions) {
      Type given = checker.check(expression, scope);
      if (given.holdsSkipped) {
        faults.add(Checker.mayBeSkipped(expression, given));
      } else if (isLone()) {
        type = given;
        Fit fit = mayBeText && expression.isPath() ? Fit.POSSIBLE : Fit.CERTAIN;
        if (!fit.holds(given, wanted)) {
          faults.add(misfit(expression, given, place, wanted));
        }
      }
    }
    if (!isLone() && !parts.expressions.isEmpty() && !Fit.CERTAIN.holds(Type.TEXT, wanted)) {
      faults.add(
          "%s takes %s, so a reference must stand alone there. A calculation goes whole inside one #{...}."
              .formatted(place, wanted.brief()));
    }
    return new Checked(faults.isEmpty() ? type : Type.ANY, List.copyOf(faults));
  }

  /** Its value, given that of each of its {@link #names}. That of a skipped step is JSON's null. */
  public JsonNode evaluate(Scope scope, Map<String, JsonNode> values, Budget budget)
      throws Unfilled {
    return run(scope, values, budget, evaluator -> isLone() ? value(evaluator) : joined(evaluator));
  }

  /** The value of an {@link #expression} that must be true or false. */
  public boolean holds(Scope scope, Map<String, JsonNode> values, Budget budget) throws Unfilled {
    return run(scope, values, budget, evaluator -> evaluator.holds(only()));
  }

  /** The value of an {@link #expression} that must be a list. */
  public List<JsonNode> items(Scope scope, Map<String, JsonNode> values, Budget budget)
      throws Unfilled {
    return run(
        scope,
        values,
        budget,
        evaluator -> {
          JsonNode list = evaluator.expect(only(), "a list", Set.of(Kind.ARRAY)).json();
          budget.write(list);
          return list.valueStream().toList();
        });
  }

  private <T> T run(
      Scope scope, Map<String, JsonNode> values, Budget budget, Function<Evaluator, T> evaluation)
      throws Unfilled {
    Checker checker = new Checker();
    checker.faults.addAll(parts.faults);
    parts.expressions.forEach(expression -> checker.check(expression, scope));
    if (!checker.faults.isEmpty()) {
      throw new Unfilled(Failure.ofType(String.join(" ", checker.faults)));
    }
    try {
      return evaluation.apply(new Evaluator(checker.types, values, budget));
    } catch (Failure failure) {
      throw new Unfilled(failure);
    }
  }

  private Node only() {
    return lone().orElseThrow(() -> Failure.ofType("it must be one expression, and no text."));
  }

  private JsonNode value(Evaluator evaluator) {
    JsonNode value = evaluator.evaluate(only());
    evaluator.budget.write(value);
    return value;
  }

  private JsonNode joined(Evaluator evaluator) {
    StringBuilder text = new StringBuilder(parts.texts.get(0));
    for (int i = 0; i < parts.expressions.size(); i++) {
      JsonNode value = evaluator.evaluate(parts.expressions.get(i));
      text.append(evaluator.budget.display(value)).append(parts.texts.get(i + 1));
    }
    return TextNode.valueOf(text.toString());
  }

  private static String misfit(Node expression, Type given, String place, Type wanted) {
    String advice = "";
    if (given.has(Kind.NULL) && !wanted.has(Kind.OPTIONAL)) {
      advice = " It cannot be null there.";
    } else if (wanted.shapes().stream().anyMatch(Fit::isFreeText)) {
      advice = " To pass it on as JSON text, put it inside a longer string.";
    } else if (given.has(Kind.NUMBER) && wanted.has(Kind.INTEGER)) {
      advice = " Make it whole with round(x) or int(x).";
    }
    return "%s (%s) does not fit %s (%s).%s".formatted(expression, given, place, wanted, advice);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Template that
        && source.equals(that.source)
        && mayBeText == that.mayBeText;
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }

  /** The string as it was written. */
  @Override
  public String toString() {
    return source;
  }
}
