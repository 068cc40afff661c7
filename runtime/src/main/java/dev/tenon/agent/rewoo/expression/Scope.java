package dev.tenon.agent.rewoo.expression;

import dev.tenon.agent.rewoo.expression.Node.Form;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The types of the names that an expression may use, and what is known not to be null. */
public final class Scope {
  private final Function<String, Type> types;
  private final List<String> variables;
  private final List<Node> present;

  private Scope(Function<String, Type> types, List<String> variables, List<Node> present) {
    this.types = types;
    this.variables = variables;
    this.present = present;
  }

  /** The function is asked about steps and {@code item}. Whether they exist is its own concern. */
  public static Scope of(Function<String, Type> typeOfName) {
    return new Scope(typeOfName, List.of(), List.of());
  }

  /** This with one more name, which hides any like it. */
  public Scope with(String name, Type type) {
    return new Scope(
        asked -> asked.equals(name) ? type : types.apply(asked),
        Stream.concat(variables.stream(), Stream.of(name)).toList(),
        present.stream().filter(node -> !node.names().contains(name)).toList());
  }

  /** The scope of what is evaluated only if the test holds. */
  public Scope assuming(Template test) {
    return test.lone().map(node -> assuming(node, true)).orElse(this);
  }

  Scope assuming(Node test, boolean outcome) {
    return new Scope(
        types, variables, Stream.concat(present.stream(), presentIf(test, outcome)).toList());
  }

  boolean declares(String name) {
    return variables.contains(name) || Template.isOuterName(name);
  }

  List<String> variables() {
    return variables;
  }

  Type typeOf(String name) {
    return types.apply(name);
  }

  /** The type that is left to the node by what is known here. */
  Type narrow(Node node, Type type) {
    return present.contains(node) ? type.withoutNull() : type;
  }

  /** What cannot be null if the test has this outcome. */
  private static Stream<Node> presentIf(Node test, boolean outcome) {
    if (test.form() == Form.CALL && test.name().equals("!")) {
      return presentIf(test.operand(0), !outcome);
    } else if (test.form() == Form.AND || test.form() == Form.OR) {
      Stream<Node> left = presentIf(test.operand(0), outcome);
      List<Node> right = presentIf(test.operand(1), outcome).toList();
      boolean bothHaveIt = outcome == (test.form() == Form.AND);
      return bothHaveIt ? Stream.concat(left, right.stream()) : left.filter(right::contains);
    } else if (test.form() == Form.EQUALS) {
      // Unequal to null, or equal to another literal.
      return Stream.of(0, 1)
          .filter(side -> test.operand(side).form() == Form.LITERAL)
          .filter(side -> test.operand(side).value().isNull() != outcome)
          .map(side -> test.operand(1 - side));
    }
    return Stream.empty();
  }
}
