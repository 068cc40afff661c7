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
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.TextNode;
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
                c -> test.test(c.value(0).comparePair(c.value(1), c.budget())));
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

    define("+", string, string, STRING, c -> c.copy(0) + c.copy(1));
    define("size", TEXTS, INTEGER, c -> c.text(0).codePoints().count());
    define("contains", TEXTS, TEXTS, BOOLEAN, Sequences::contains);
    define("startsWith", TEXTS, TEXTS, BOOLEAN, c -> c.value(0).text().startsWith(c.text(1)));
    define("endsWith", TEXTS, TEXTS, BOOLEAN, c -> c.value(0).text().endsWith(c.text(1)));
    define("lowerAscii", TEXTS, STRING, Sequences::lowerAscii);
    define("substring", TEXTS, NUMBERS, STRING, Sequences::substring);
    define("substring", List.of(TEXTS, NUMBERS, NUMBERS), STRING, Sequences::substring);
    define("split", TEXTS, TEXTS, ARRAY, Sequences::split);
    define(
        "replace",
        List.of(TEXTS, TEXTS, TEXTS),
        STRING,
        c -> Sequences.join(Sequences.split(c), c.text(2), c.budget()));
    define("string", EnumSet.range(BOOLEAN, OBJECT), STRING, c -> c.copy(0));

    define(
        "+",
        array,
        array,
        ARRAY,
        c -> Sequences.flatten(List.of(c.json(0), c.json(1)), c.budget()));
    define("size", Set.of(ARRAY, OBJECT), INTEGER, c -> (long) c.json(0).size());
    define("join", array, string, STRING, c -> Sequences.join(c.json(0), c.text(1), c.budget()));
    define("flatten", array, ARRAY, c -> Sequences.flatten(c.json(0), c.budget()));
    define("distinct", array, ARRAY, Sequences::distinct);
    define("range", NUMBERS, ARRAY, Sequences::range);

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
        results.add(Type.listOf(itemsOf(name, operands)));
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
    String advice =
        name.equals("contains")
            ? "A list is searched with x in list."
            : "Convert with string(x), number(x), date(x), timestamp(x) or duration(x).";
    return "%s cannot take (%s). It takes %s. %s".formatted(name, given, takes, advice);
  }

  private static String describe(Set<Kind> kinds) {
    return kinds.stream()
        .map(kind -> kind == INTEGER ? NUMBER : kinds.equals(TEXTS) ? STRING : kind)
        .sorted()
        .distinct()
        .map(Kind::toString)
        .collect(joining(" or "));
  }

  /** The items of the list that the function gives. */
  private static Type itemsOf(String name, List<Type> operands) {
    Type given = Type.union(operands).items().orElse(Type.NOTHING);
    return switch (name) {
      case "range" -> Type.of(INTEGER);
      case "split" -> Type.TEXT;
      case "flatten" ->
          Type.union(List.of(given.items().orElse(Type.NOTHING), given.without(Set.of(ARRAY))));
      default -> given;
    };
  }

  private static List<List<Kind>> combinations(List<Type> operands) {
    if (operands.isEmpty()) {
      return List.of(List.of());
    }
    List<List<Kind>> all = new ArrayList<>();
    for (List<Kind> rest : combinations(operands.subList(1, operands.size()))) {
      for (Kind first : operands.get(0).kinds()) {
        all.add(Stream.concat(Stream.of(first), rest.stream()).toList());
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
    define(name, List.of(only), gives, body);
  }

  private static void define(
      String name, Set<Kind> first, Set<Kind> second, Kind gives, Function<Call, Object> body) {
    define(name, List.of(first, second), gives, body);
  }

  private static void define(
      String name, List<Set<Kind>> takes, Kind gives, Function<Call, Object> body) {
    TABLE.computeIfAbsent(name, unused -> new ArrayList<>()).add(new Overload(takes, gives, body));
  }
}
