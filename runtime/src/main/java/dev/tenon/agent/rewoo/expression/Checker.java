package dev.tenon.agent.rewoo.expression;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.rewoo.expression.Node.Form;
import dev.tenon.internal.Names;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gives each node of an expression its type, and finds all the faults at once. */
final class Checker {
  final IdentityHashMap<Node, Type> types = new IdentityHashMap<>();
  final Set<String> faults = new LinkedHashSet<>();

  /** A bare reference is refused only if it cannot be there. All else must be sure to work. */
  private boolean isLenient;

  Type check(Node root, Scope scope) {
    isLenient = root.isReference();
    return typeOf(root, scope);
  }

  static String mayBeSkipped(Node node, Type type) {
    return type.has(Kind.SKIPPED) && !node.isItemOfSum()
        ? "%s is null if its step is skipped. Say what happens then, as in #{%s != null ? ... : ...}."
            .formatted(node, node.source())
        : node
            + " may bring in the null of a skipped step. Test for it with != null, or leave it out with .filter(x, x != null).";
  }

  private Type typeOf(Node node, Scope scope) {
    Type type =
        switch (node.form()) {
          case LITERAL -> Type.ofLiteral(node.value());
          case NAME -> name(node, scope);
          case SELECT, INDEX -> part(node, scope);
          case ARRAY ->
              Type.listOf(Type.union(node.operands().stream().map(n -> typeOf(n, scope)).toList()));
          case OBJECT -> object(node, scope);
          case CHOICE -> choice(node, scope);
          case AND, OR -> logic(node, scope);
          case EQUALS ->
              equality(node, typeOf(node.operand(0), scope), typeOf(node.operand(1), scope));
          case IN -> equality(node, typeOf(node.operand(0), scope), items(node.operand(1), scope));
          case LOOP -> loop(node, scope);
          case CALL -> call(node, scope);
        };
    types.put(node, type);
    return scope.narrow(node, type);
  }

  /** The type of what is used in a way that null cannot be. */
  private Type used(Node node, Scope scope) {
    Type type = typeOf(node, scope);
    if (type.has(Kind.SKIPPED)) {
      fault(mayBeSkipped(node, type));
    } else if (type.has(Kind.NULL) || type.isOnlyNull()) {
      fault(node + " can be null, which is of no use there.");
    }
    return type.withoutNull();
  }

  private Type expect(Node node, Scope scope, String what, Set<Kind> kinds) {
    Type type = used(node, scope);
    return isAmong(type, kinds)
        ? type
        : fault(node + " is of type " + type.brief() + ", but must be " + what + ".");
  }

  private void test(Node node, Scope scope) {
    expect(node, scope, "true or false, such as a comparison", Set.of(Kind.BOOLEAN));
  }

  private Type name(Node node, Scope scope) {
    return scope.declares(node.name())
        ? scope.typeOf(node.name())
        : fault(
            Names.unknown("value", node.name(), scope.variables())
                + " A step's result is named like E1, and text goes in quotes.");
  }

  private Type part(Node node, Scope scope) {
    Node key = node.operand(1);
    Type whole = used(node.operand(0), scope);
    Type keys = expect(key, scope, "a name or an index", Functions.KEYS);
    if (whole.kinds().isEmpty() || keys.kinds().isEmpty()) {
      return Type.NOTHING;
    }
    boolean mayBeIndex = isAmong(keys, Kind.NUMBERS);
    Set<Kind> containers = mayBeIndex ? Set.of(Kind.ARRAY, Kind.OBJECT) : Set.of(Kind.OBJECT);
    Optional<Type> item = whole.items().filter(unused -> mayBeIndex);
    if (item.isPresent() && key.value().isNumber() && !key.value().asText().matches("\\d{1,9}")) {
      return fault(
          "%s has no part [%s]. An index counts from 0, and the last item is #{%3$s[size(%3$s) - 1]}."
              .formatted(node.operand(0), key.source(), node.operand(0).source()));
    }
    List<Type> found = Stream.concat(item.stream(), property(node, whole).stream()).toList();
    return found.isEmpty() || !(isLenient || isAmong(whole, containers))
        ? fault(noSuchPart(node, whole))
        : Type.union(found);
  }

  private Optional<Type> property(Node node, Type whole) {
    if (node.operand(1).form() != Form.LITERAL) {
      return whole.shapes(Kind.OBJECT).findAny().map(unused -> whole.anyProperty());
    }
    String name = node.operand(1).value().asText();
    boolean isSlip =
        !isLenient
            && node.form() == Form.SELECT
            && !whole.propertyNames().contains(name)
            && whole.shapes(Kind.OBJECT).allMatch(Shape::seemsComplete);
    return isSlip ? Optional.empty() : whole.property(name);
  }

  private static String noSuchPart(Node node, Type type) {
    Node whole = node.operand(0);
    JsonNode key = node.operand(1).value();
    if (key.isTextual() && isAmong(type, Set.of(Kind.OBJECT))) {
      return "in " + whole + ": " + Names.unknown("property", key.asText(), type.propertyNames());
    }
    String part = key.isTextual() ? key.asText() : "[" + node.operand(1).source() + "]";
    String advice = "";
    if (type.has(Kind.ARRAY)) {
      advice = " Pick an item first, as in " + whole + "[0].";
      advice +=
          part.matches("size|length|count")
              ? " Its length is #{size(" + whole.source() + ")}."
              : "";
    } else if (whole.isReference()) {
      advice =
          " Write %s for all of it, or #{%s} before text. Leave out a step that no tool can do."
              .formatted(whole, whole.source());
    }
    return whole + " is of type " + type.brief() + ", which has no part " + part + "." + advice;
  }

  private Type object(Node node, Scope scope) {
    Map<String, Type> properties = new LinkedHashMap<>();
    for (int i = 0; i < node.operands().size(); i += 2) {
      properties.put(node.operand(i).value().asText(), typeOf(node.operand(i + 1), scope));
    }
    return Type.objectOf(properties);
  }

  private Type choice(Node node, Scope scope) {
    test(node.operand(0), scope);
    return Type.union(
        List.of(
            typeOf(node.operand(1), scope.assuming(node.operand(0), true)),
            typeOf(node.operand(2), scope.assuming(node.operand(0), false))));
  }

  private Type logic(Node node, Scope scope) {
    test(node.operand(0), scope);
    test(node.operand(1), scope.assuming(node.operand(0), node.form() == Form.AND));
    return Type.BOOLEAN;
  }

  /** A comparison that can never hold is a slip, which would silently choose the wrong items. */
  private Type equality(Node node, Type left, Type right) {
    if (left.isOnlyNull() && right.isOnlyNull() && !node.names().isEmpty()) {
      fault(
          "in " + node + ": both sides are always null. To wait for a step, name it in \"after\".");
    } else if (!left.kinds().isEmpty()
        && !right.kinds().isEmpty()
        && left.kinds().stream().noneMatch(kind -> right.kinds().stream().anyMatch(kind::meets))) {
      fault(
          "in %s: %s never equals %s. Convert one with string(x) or number(x)."
              .formatted(node, left.brief(), right.brief()));
    } else {
      checkTexts(node, left, right);
      checkTexts(node, right, left);
    }
    return Type.BOOLEAN;
  }

  /** Holds the texts that were written on one side against the time or the enum on the other. */
  private void checkTexts(Node node, Type written, Type other) {
    boolean isEnum =
        node.form() != Form.CALL
            && !other.constants().isEmpty()
            && other.withoutNull().shapes().stream().allMatch(Shape.Declared.class::isInstance);
    for (Shape shape : written.shapes()) {
      if (shape instanceof Shape.Literal literal && literal.value().isTextual()) {
        String text = literal.value().asText();
        if (isEnum && !other.constants().contains(text)) {
          fault("in " + node + ": " + Names.unknown("value", text, other.constants()));
        } else if (!Times.isReadable(text, other.kindOfText())) {
          fault("in " + node + ": " + Times.expected(other.kindOfText()));
        }
      }
    }
  }

  /** What a loop or {@code in} goes through: a list's items, or an object's keys. */
  private Type items(Node node, Scope scope) {
    Type type =
        expect(
            node,
            scope,
            "a list (text is searched with a.contains(b))",
            Set.of(Kind.ARRAY, Kind.OBJECT));
    Type keys = type.has(Kind.OBJECT) ? Type.TEXT : Type.NOTHING;
    return Type.union(List.of(type.items().orElse(Type.NOTHING), keys));
  }

  private Type loop(Node node, Scope outer) {
    Type item = items(node.operand(0), outer);
    Node variable = node.operand(1);
    Node body = node.operand(2);
    Scope scope = outer.with(variable.name(), item);
    return switch (node.name()) {
      case "map" -> Type.listOf(typeOf(body, scope));
      case "filter" -> {
        test(body, scope);
        yield Type.listOf(scope.assuming(body, true).narrow(variable, item));
      }
      case "exists", "all" -> {
        test(body, scope);
        yield Type.BOOLEAN;
      }
      case "sum" -> {
        Type term = expect(body, scope, "a number", Kind.NUMBERS);
        yield term.has(Kind.ANY)
            ? Type.ANY
            : Type.of(term.has(Kind.NUMBER) ? Kind.NUMBER : Kind.INTEGER);
      }
      default -> {
        Type key = used(body, scope);
        if (Functions.resultOf("<", List.of(key, key)).isEmpty()) {
          fault(body + " is of type " + key.brief() + ", which has no order.");
        }
        yield node.name().equals("sortBy") ? Type.listOf(item) : item;
      }
    };
  }

  private Type call(Node node, Scope scope) {
    String name = node.name();
    if (!Functions.exists(name)) {
      // Its other operands may be a misspelt loop's, whose variable would be a fault of its own.
      node.operands().stream().limit(1).forEach(first -> typeOf(first, scope));
      return fault(Functions.unknown(name));
    }
    List<Type> operands = node.operands().stream().map(operand -> used(operand, scope)).toList();
    Type result = Functions.resultOf(name, operands).orElse(null);
    if (result == null) {
      String given = operands.stream().map(Type::brief).collect(joining(", "));
      return fault("in " + node + ": " + Functions.misuse(name, given));
    }
    if (result.has(Kind.STRING) && operands.get(0).holdsSkipped) {
      fault(mayBeSkipped(node.operand(0), operands.get(0))); // It would be written as "null".
    } else if (Functions.COMPARISONS.containsKey(name)) {
      checkTexts(node, operands.get(0), operands.get(1));
      checkTexts(node, operands.get(1), operands.get(0));
    } else if (Kind.TIMES.contains(result.kindOfText()) && operands.size() == 1) {
      checkTexts(node, operands.get(0), result);
    }
    return result;
  }

  private static boolean isAmong(Type type, Set<Kind> kinds) {
    return type.kinds().stream().allMatch(kind -> kind == Kind.ANY || kinds.contains(kind));
  }

  private Type fault(String fault) {
    faults.add(fault);
    return Type.NOTHING;
  }
}
