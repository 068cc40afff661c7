package dev.tenon.agent.rewoo.expression;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.rewoo.expression.Node.Form;
import dev.tenon.internal.Json;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Evaluates expressions that have passed the checker, whose types say which strings are times. */
final class Evaluator {
  final Budget budget;
  private final IdentityHashMap<Node, Type> types;
  private final IdentityHashMap<Node, Kind> kindsOfText = new IdentityHashMap<>();
  private final Map<String, JsonNode> values;

  Evaluator(IdentityHashMap<Node, Type> types, Map<String, JsonNode> values, Budget budget) {
    budget.beginString();
    this.budget = budget;
    this.types = types;
    this.values = new HashMap<>(values);
  }

  /** A reference is to something that is there, even if its schema lets it be left out. */
  JsonNode evaluate(Node root) {
    JsonNode value = root.isReference() ? follow(root) : valueOf(root);
    if (value.isMissingNode()) {
      String step = root.names().iterator().next();
      throw new Failure("the result of #" + step + " has no " + root + ".");
    }
    return value;
  }

  boolean holds(Node test) {
    return expect(test, "true or false", Set.of(Kind.BOOLEAN)).json().booleanValue();
  }

  Value expect(Node node, String what, Set<Kind> kinds) {
    Value value = used(node);
    if (!kinds.contains(value.kind())) {
      throw Failure.ofType(node + " is of type " + value.kind() + ", but must be " + what + ".");
    }
    return value;
  }

  private JsonNode follow(Node path) {
    return path.form() == Form.NAME
        ? valueOf(path)
        : partOf(follow(path.operand(0)), path.operand(1).value());
  }

  private JsonNode valueOf(Node node) {
    budget.spend(1);
    return switch (node.form()) {
      case LITERAL -> node.value();
      case NAME -> named(node);
      case SELECT, INDEX -> part(node, typeOf(node).has(Kind.OPTIONAL));
      case ARRAY -> array(node.operands().stream().map(this::valueOf));
      case OBJECT -> object(node);
      case CHOICE -> valueOf(node.operand(holds(node.operand(0)) ? 1 : 2));
      case AND -> BooleanNode.valueOf(holds(node.operand(0)) && holds(node.operand(1)));
      case OR -> BooleanNode.valueOf(holds(node.operand(0)) || holds(node.operand(1)));
      case EQUALS -> BooleanNode.valueOf(side(node, 0).isEqualTo(side(node, 1), budget));
      case IN -> BooleanNode.valueOf(isIn(node));
      case LOOP -> loop(node);
      case CALL -> {
        List<Value> operands = node.operands().stream().map(this::used).toList();
        yield in(node, () -> Functions.call(node.name(), operands, budget));
      }
    };
  }

  private Value used(Node node) {
    JsonNode json = valueOf(node);
    if (json.isNull()) {
      throw new Failure(node + " is null. Test for that with != null.");
    }
    return typed(node, json);
  }

  private Value typed(Node node, JsonNode json) {
    return Value.of(json, kindsOfText.computeIfAbsent(node, key -> typeOf(key).kindOfText()));
  }

  private Type typeOf(Node node) {
    return requireNonNull(types.get(node));
  }

  private JsonNode named(Node node) {
    JsonNode value = values.get(node.name());
    if (value == null) {
      throw new Failure(node + " has no value.");
    }
    return value;
  }

  /** Any property that is left out equals null. */
  private Value side(Node equality, int index) {
    Node node = equality.operand(index);
    boolean isPart = node.form() == Form.SELECT || node.form() == Form.INDEX;
    boolean testsForNull = equality.operand(1 - index).value().isNull();
    return typed(node, isPart && testsForNull ? part(node, true) : valueOf(node));
  }

  private JsonNode part(Node node, boolean mayBeLeftOut) {
    Node of = node.operand(0);
    Value key = expect(node.operand(1), "a name or an index", Functions.KEYS);
    JsonNode whole =
        key.json().isNumber()
            ? expect(of, "a list", Set.of(Kind.ARRAY, Kind.OBJECT)).json()
            : expect(of, "an object", Set.of(Kind.OBJECT)).json();
    JsonNode part = in(node, () -> partOf(whole, key.json()));
    if (!part.isMissingNode()) {
      return part;
    } else if (whole.isArray()) {
      throw new Failure("the list has no item at that index.").in(node);
    } else if (!mayBeLeftOut) {
      throw new Failure("there is no such property. Test for that with != null.").in(node);
    }
    return NullNode.getInstance();
  }

  private JsonNode partOf(JsonNode whole, JsonNode key) {
    if (whole.isArray() && key.isNumber()) {
      BigDecimal index = Numbers.bounded(key.decimalValue());
      return whole.path(Numbers.isIndex(index, whole.size()) ? index.intValue() : -1);
    }
    budget.read(key.asText().length());
    return whole.path(key.asText());
  }

  private JsonNode object(Node node) {
    ObjectNode object = Json.object();
    for (int i = 0; i < node.operands().size(); i += 2) {
      object.set(valueOf(node.operand(i)).asText(), valueOf(node.operand(i + 1)));
    }
    return object;
  }

  private boolean isIn(Node node) {
    Value sought = typed(node.operand(0), valueOf(node.operand(0)));
    Node among = node.operand(1);
    Kind ifText = typeOf(among).items().map(Type::kindOfText).orElse(Kind.STRING);
    return items(among).anyMatch(item -> sought.isEqualTo(Value.of(item, ifText), budget));
  }

  /** A list's items, or an object's keys. */
  private Stream<JsonNode> items(Node node) {
    JsonNode all = expect(node, "a list", Set.of(Kind.ARRAY, Kind.OBJECT)).json();
    return all.isArray()
        ? all.valueStream()
        : all.propertyStream().map(property -> TextNode.valueOf(property.getKey()));
  }

  private JsonNode loop(Node node) {
    Stream<JsonNode> items = items(node.operand(0));
    Function<JsonNode, Boolean> test = body(node, this::holds);
    return switch (node.name()) {
      case "map" -> array(items.map(body(node, this::valueOf)));
      case "filter" -> array(items.filter(test::apply));
      case "exists" -> BooleanNode.valueOf(items.anyMatch(test::apply));
      case "all" -> BooleanNode.valueOf(items.allMatch(test::apply));
      case "sum" -> {
        List<Value> terms =
            items.map(body(node, n -> expect(n, "a number", Kind.NUMBERS))).toList();
        Stream<BigDecimal> numbers = terms.stream().map(Value::number);
        yield in(node, () -> Numbers.node(numbers.reduce(BigDecimal.ZERO, BigDecimal::add)));
      }
      default -> {
        List<JsonNode> all = items.toList();
        List<Value> keys = all.stream().map(body(node, this::used)).toList();
        yield in(node, () -> order(node.name(), all, Value.forOrder(keys, budget)));
      }
    };
  }

  /** Of equal items, the earlier comes first, and is the least or the greatest. */
  private JsonNode order(String loop, List<JsonNode> items, List<Value> keys) {
    Stream<Integer> places = IntStream.range(0, items.size()).boxed();
    Comparator<Integer> byKey = (one, other) -> keys.get(one).compareTo(keys.get(other), budget);
    if (loop.equals("sortBy")) {
      return array(places.sorted(byKey).map(items::get));
    }
    Comparator<Integer> bestFirst = loop.equals("minBy") ? byKey : byKey.reversed();
    return places
        .reduce((best, next) -> bestFirst.compare(next, best) < 0 ? next : best)
        .map(items::get)
        .orElseThrow(() -> new Failure("the list is empty. Test for that with size(list) > 0."));
  }

  /** The loop's body as a function of an item. */
  private <T> Function<JsonNode, T> body(Node loop, Function<Node, T> evaluation) {
    String variable = loop.operand(1).name();
    return item -> {
      JsonNode hidden = values.put(variable, item);
      T result = evaluation.apply(loop.operand(2));
      values.compute(variable, (name, unused) -> hidden);
      return result;
    };
  }

  private static JsonNode array(Stream<JsonNode> items) {
    return Json.array().addAll(items.toList());
  }

  private static <T> T in(Node node, Supplier<T> operation) {
    try {
      return operation.get();
    } catch (Failure failure) {
      throw failure.in(node);
    }
  }
}
