package dev.tenon.agent.rewoo.expression;

import static dev.tenon.agent.rewoo.expression.Kind.ARRAY;
import static dev.tenon.agent.rewoo.expression.Kind.BOOLEAN;
import static dev.tenon.agent.rewoo.expression.Kind.DATE;
import static dev.tenon.agent.rewoo.expression.Kind.DURATION;
import static dev.tenon.agent.rewoo.expression.Kind.INTEGER;
import static dev.tenon.agent.rewoo.expression.Kind.MOMENTS;
import static dev.tenon.agent.rewoo.expression.Kind.NUMBER;
import static dev.tenon.agent.rewoo.expression.Kind.NUMBERS;
import static dev.tenon.agent.rewoo.expression.Kind.OBJECT;
import static dev.tenon.agent.rewoo.expression.Kind.STRING;
import static dev.tenon.agent.rewoo.expression.Kind.TEXTS;
import static dev.tenon.agent.rewoo.expression.Kind.TIMESTAMP;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that can be called, operators too. The checker and the evaluator choose from this one table,
 * so they cannot disagree.
 */
final class Functions {
  static final Set<Kind> KEYS = EnumSet.of(INTEGER, NUMBER, STRING, DATE, TIMESTAMP, DURATION);
  static final Map<String, IntPredicate> COMPARISONS =
      Map.of("<", c -> c < 0, "<=", c -> c <= 0, ">", c -> c > 0, ">=", c -> c >= 0);

  private static final Map<String, List<Overload>> TABLE = new LinkedHashMap<>();

  /** The body gives a boolean, a number, a string or a JSON value. */
  private record Overload(List<Set<Kind>> takes, Kind gives, Function<Call, Object> body) {
    boolean accepts(List<Kind> kinds) {
      return kinds.size() == takes.size()
          && IntStream.range(0, kinds.size()).allMatch(i -> accepts(takes.get(i), kinds.get(i)));
    }

    /** Nothing marks an unknown value as a time. */
    private static boolean accepts(Set<Kind> taken, Kind kind) {
      return kind == Kind.ANY ? !Kind.TIMES.containsAll(taken) : taken.contains(kind);
    }
  }

  private record Call(List<Value> operands, Budget budget) {
    Value value(int index) {
      return operands.get(index);
    }

    JsonNode json(int index) {
      return value(index).json();
    }

    String text(int index) {
      budget.read(value(index).text().length());
      return value(index).text();
    }

    BigDecimal number(int index) {
      return json(index).isTextual() ? Numbers.read(text(index)) : value(index).number();
    }
  }

  static {
    Set<Kind> string = Set.of(STRING);
    Set<Kind> array = Set.of(ARRAY);
    Set<Kind> duration = Set.of(DURATION);
    Set<Kind> moment = Set.of(STRING, DATE, TIMESTAMP);
    Set<Kind> span = Set.of(STRING, DURATION);
    Set<Kind> numeral = Set.of(STRING, INTEGER, NUMBER);

    define("!", Set.of(BOOLEAN), BOOLEAN, c -> !c.json(0).booleanValue());
    COMPARISONS.forEach(
        (name, test) -> {
          for (Set<Kind> kinds : List.of(NUMBERS, moment, span)) {
            define(
                name,
                kinds,
                kinds,
                BOOLEAN,
                c -> test.test(c.value(0).compareTo(c.value(1), c.budget)));
          }
        });

    arithmetic("+", BigDecimal::add);
    arithmetic("-", BigDecimal::subtract);
    arithmetic("*", BigDecimal::multiply);
    arithmetic("%", Numbers::remainder);
    define("/", NUMBERS, NUMBERS, NUMBER, c -> Numbers.divide(c.number(0), c.number(1)));
    define("-", Set.of(INTEGER), INTEGER, c -> c.number(0).negate());
    define("-", Set.of(NUMBER), NUMBER, c -> c.number(0).negate());
    define("round", NUMBERS, INTEGER, c -> Numbers.round(c.number(0), BigDecimal.ZERO));
    define("round", NUMBERS, NUMBERS, NUMBER, c -> Numbers.round(c.number(0), c.number(1)));
    define("int", numeral, INTEGER, c -> c.number(0).setScale(0, RoundingMode.DOWN));
    define("number", numeral, NUMBER, c -> c.number(0));

    define(
        "+",
        string,
        string,
        STRING,
        c -> c.budget.display(c.json(0)) + c.budget.display(c.json(1)));
    define("size", TEXTS, INTEGER, c -> c.text(0).codePoints().count());
    define("contains", TEXTS, TEXTS, BOOLEAN, Functions::contains);
    define("startsWith", TEXTS, TEXTS, BOOLEAN, c -> c.value(0).text().startsWith(c.text(1)));
    define("endsWith", TEXTS, TEXTS, BOOLEAN, c -> c.value(0).text().endsWith(c.text(1)));
    define("lowerAscii", TEXTS, STRING, c -> lowerAscii(c.budget.display(c.json(0))));
    define("string", EnumSet.range(BOOLEAN, OBJECT), STRING, c -> c.budget.display(c.json(0)));

    define("+", array, array, ARRAY, Functions::concatenate);
    define("size", Set.of(ARRAY, OBJECT), INTEGER, c -> (long) c.json(0).size());
    define("join", array, string, STRING, Functions::join);

    define("date", moment, DATE, c -> Times.date(c.text(0)));
    define("timestamp", moment, TIMESTAMP, c -> Times.timestamp(c.text(0)));
    define("duration", span, DURATION, c -> Times.duration(c.text(0)));
    for (Kind time : List.of(DATE, TIMESTAMP, DURATION)) {
      define("+", Set.of(time), duration, time, c -> Times.shift(c.value(0), c.text(1), 1));
      define("-", Set.of(time), duration, time, c -> Times.shift(c.value(0), c.text(1), -1));
    }
    for (Kind time : List.of(DATE, TIMESTAMP)) {
      define("+", duration, Set.of(time), time, c -> Times.shift(c.value(1), c.text(0), 1));
    }
    define("-", MOMENTS, MOMENTS, DURATION, c -> Times.between(c.text(1), c.text(0)).toString());
    define("getDays", duration, INTEGER, c -> Times.count(c.text(0), 86_400));
    define("getHours", duration, INTEGER, c -> Times.count(c.text(0), 3_600));
    define("getMinutes", duration, INTEGER, c -> Times.count(c.text(0), 60));
    define("getSeconds", duration, INTEGER, c -> Times.count(c.text(0), 1));
  }

  private Functions() {}

  static boolean exists(String name) {
    return TABLE.containsKey(name);
  }

  /** The type of the call, if it works for all that the operands may be. */
  static Optional<Type> resultOf(String name, List<Type> operands) {
    if (overloads(name).noneMatch(overload -> overload.takes.size() == operands.size())) {
      return Optional.empty();
    }
    List<Type> results = new ArrayList<>();
    for (List<Kind> kinds : combinations(operands)) {
      List<Kind> gives =
          overloads(name)
              .filter(one -> one.accepts(kinds))
              .map(Overload::gives)
              .distinct()
              .toList();
      if (gives.isEmpty()) {
        return Optional.empty();
      } else if (gives.size() > 1 && kinds.contains(Kind.ANY)) {
        results.add(Type.ANY);
      } else if (gives.get(0) == ARRAY) {
        results.add(Type.listOf(Type.union(operands).items().orElseThrow()));
      } else {
        results.add(Type.of(gives.get(0)));
      }
    }
    return Optional.of(Type.union(results));
  }

  static JsonNode call(String name, List<Value> operands, Budget budget) {
    List<Kind> kinds = operands.stream().map(Value::kind).toList();
    Overload overload = overloads(name).filter(one -> one.accepts(kinds)).findFirst().orElse(null);
    if (overload == null) {
      throw Failure.ofType(misuse(name, kinds.stream().map(Kind::toString).collect(joining(", "))));
    }
    Object result = overload.body.apply(new Call(operands, budget));
    if (result instanceof Boolean truth) {
      return BooleanNode.valueOf(truth);
    } else if (result instanceof Long count) {
      return Numbers.node(BigDecimal.valueOf(count));
    } else if (result instanceof BigDecimal number) {
      return Numbers.node(number);
    }
    return result instanceof String text ? TextNode.valueOf(text) : (JsonNode) result;
  }

  static String unknown(String name) {
    Stream<String> words = TABLE.keySet().stream().filter(known -> known.matches(Parser.WORD));
    return Names.unknown("function", name, Stream.concat(Parser.LOOPS.stream(), words).toList())
        + (name.equals("has") ? " Test for a property with x.name != null." : "");
  }

  static String misuse(String name, String given) {
    String takes =
        overloads(name)
            .map(
                one -> one.takes.stream().map(Functions::describe).collect(joining(", ", "(", ")")))
            .distinct()
            .collect(joining(", "));
    return "%s cannot take (%s). It takes %s. Convert with string(x), number(x), date(x), timestamp(x) or duration(x)."
        .formatted(name, given, takes);
  }

  private static String describe(Set<Kind> kinds) {
    return kinds.stream()
        .map(kind -> kind == INTEGER ? NUMBER : kinds.equals(TEXTS) ? STRING : kind)
        .sorted()
        .distinct()
        .map(Kind::toString)
        .collect(joining(" or "));
  }

  private static List<List<Kind>> combinations(List<Type> operands) {
    List<List<Kind>> all = new ArrayList<>();
    for (Kind first : operands.get(0).kinds()) {
      if (operands.size() == 1) {
        all.add(List.of(first));
      } else {
        operands.get(1).kinds().forEach(second -> all.add(List.of(first, second)));
      }
    }
    return all;
  }

  private static Stream<Overload> overloads(String name) {
    return TABLE.getOrDefault(name, List.of()).stream();
  }

  private static void arithmetic(String name, BinaryOperator<BigDecimal> operation) {
    Function<Call, Object> body = c -> operation.apply(c.number(0), c.number(1));
    define(name, Set.of(INTEGER), Set.of(INTEGER), INTEGER, body);
    define(name, NUMBERS, NUMBERS, NUMBER, body);
  }

  private static void define(String name, Set<Kind> only, Kind gives, Function<Call, Object> body) {
    define(name, new Overload(List.of(only), gives, body));
  }

  private static void define(
      String name, Set<Kind> first, Set<Kind> second, Kind gives, Function<Call, Object> body) {
    define(name, new Overload(List.of(first, second), gives, body));
  }

  private static void define(String name, Overload overload) {
    TABLE.computeIfAbsent(name, unused -> new ArrayList<>()).add(overload);
  }

  /** Pays for the worst case, in which the part almost matches at every place. */
  private static boolean contains(Call call) {
    String text = call.text(0);
    String part = call.text(1);
    call.budget.read(Math.max(0L, text.length() - part.length()) * (part.length() / 16));
    return text.contains(part);
  }

  private static String lowerAscii(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = chars[i] < 128 ? Character.toLowerCase(chars[i]) : chars[i];
    }
    return new String(chars);
  }

  private static JsonNode concatenate(Call call) {
    call.budget.spend((long) call.json(0).size() + call.json(1).size());
    return Json.array().addAll((ArrayNode) call.json(0)).addAll((ArrayNode) call.json(1));
  }

  private static String join(Call call) {
    call.budget.spend(call.json(0).size());
    call.budget.write((long) call.json(0).size() * call.text(1).length());
    return call.json(0).valueStream().map(call.budget::display).collect(joining(call.text(1)));
  }
}
