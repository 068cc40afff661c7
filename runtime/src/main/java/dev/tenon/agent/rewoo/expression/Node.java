package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Texts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * An expression, as a tree.
 *
 * @param name of the value, function, operator or loop
 * @param value of a literal, and otherwise missing
 * @param source how it was written
 */
record Node(Form form, String name, JsonNode value, List<Node> operands, String source) {
  /** What a node is. The comments list its operands. */
  enum Form {
    LITERAL,
    NAME,
    SELECT, // whole, key
    INDEX, // whole, key
    ARRAY, // items
    OBJECT, // key, value, key, value...
    CHOICE, // test, then, otherwise
    AND,
    OR,
    EQUALS,
    IN,
    LOOP, // list, variable, body
    CALL
  }

  Node operand(int index) {
    return operands.get(index);
  }

  int depth() {
    return 1 + operands.stream().mapToInt(Node::depth).max().orElse(0);
  }

  /** The names that it uses and does not bind itself. */
  Set<String> names() {
    Set<String> names = new LinkedHashSet<>();
    if (form == Form.NAME) {
      names.add(name);
    } else if (form == Form.LOOP) {
      names.addAll(operand(0).names());
      operand(2).names().stream().filter(n -> !n.equals(operand(1).name)).forEach(names::add);
    } else {
      operands.forEach(operand -> names.addAll(operand.names()));
    }
    return names;
  }

  /** Whether it is a name or a fixed part of one, such as {@code item.lines[0]}. */
  boolean isPath() {
    return (form == Form.SELECT || form == Form.INDEX)
        ? operand(1).form == Form.LITERAL && operand(0).isPath()
        : form == Form.NAME;
  }

  /** Whether it is a path that begins at a step. */
  boolean isReference() {
    return isPath() && names().iterator().next().matches(Template.STEP);
  }

  /** Whether it is the nameless variable that {@code list.sum()} is read with. */
  boolean isItemOfSum() {
    return form == Form.NAME && name.isEmpty();
  }

  /** As a message quotes it. */
  @Override
  public String toString() {
    return (isReference() && !source.startsWith("#") ? "#" : "") + Texts.shorten(source, 120);
  }
}
