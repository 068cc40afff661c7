package dev.tenon.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelValidationResult;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.tenon.agent.rewoo.expression.Budget;
import dev.tenon.agent.rewoo.expression.Scope;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.agent.rewoo.expression.Type;
import dev.tenon.agent.rewoo.expression.Unfilled;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Random expressions mean to Tenon what they mean to dev.cel, in what the two languages share. */
class CelOracleTest {
  private static final String FAILS = "fails";
  private static final Pattern HOLE = Pattern.compile("([@$])(\\w)");

  /**
   * For each type its leaves, and then its forms. {@code @} stands for an operand that may lose its
   * parentheses, to try precedence, and {@code $} for one that keeps them. The fractions are exact
   * as doubles, and CEL's division of integers is our {@code int(a / b)}.
   */
  private static final Map<String, List<String>> GRAMMAR =
      Map.of(
          "i",
          List.of(
              "0; 1; 3; -7; E4; E3.a; E3['b c']",
              "@i + @i; @i - @i; @i * @i; @i % @i; int($i / $i); -$i; size(@l); $s.size(); $l[$i % 3];"
                  + " @b ? @i : @i; {'k': @i}.k; int(@f); $d.getHours(); $d.getMinutes(); size(E3)"),
          "f",
          List.of("0.5; -2.25; 1e1", "@f + @f; @f - @f; @f * @f; $f / 4.0; @b ? @f : @f"),
          "b",
          List.of(
              "true; false; E4 > 1",
              "@b && @b; @b || @b; !$b; @b == @b; @i < @i; @i >= @i; @i != @i; @f <= @f; @s < @s;"
                  + " @s == @s; @l == @l; @i in @l; @s in E3; $s.contains(@s); $s.startsWith(@s);"
                  + " $s.endsWith(@s); $l.exists(E4, @b); $l.all(E4, @b); @t > @t; @t == @t; @d < @d"),
          "s",
          List.of(
              "''; 'a'; \"b C\"; E2; '\\u00e9\\n\\''",
              "@s + @s; string(@i); @b ? @s : @s; $s.lowerAscii(); $s.replace('a', @s);"
                  + " $s.substring($i % 3); $s.split(' ').join(@s)"),
          "l",
          List.of(
              "E1; [2]",
              "[@i, @i]; @l + @l; $l.map(E4, @i); $l.filter(E4, @b); @b ? @l : @l;"
                  + " $l.distinct(); [@l, @l].flatten()"),
          "t",
          List.of(
              "timestamp('2030-01-31T09:30:00Z'); timestamp('2030-01-31T11:30:00+02:00')",
              "@t + @d; @t - @d; @d + @t"),
          "d",
          List.of(
              "duration('1h30m'); duration('-45s'); duration('36h')", "@d + @d; @d - $d; @t - $t"));

  private static final Map<String, Object> VALUES =
      Map.of(
          "E1",
          List.of(3L, 0L, -1L, 3L),
          "E2",
          "a😀b c",
          "E3",
          Map.of("a", 5L, "b c", -2L),
          "E4",
          2L);
  private static final Map<String, JsonNode> JSON_VALUES =
      Map.of(
          "E1", Json.parse("[3, 0, -1, 3]"),
          "E2", Json.parse("\"a😀b c\""),
          "E3", Json.parse("{\"a\": 5, \"b c\": -2}"),
          "E4", Json.parse("2"));
  private static final Scope SCOPE =
      Scope.of(
          name ->
              Type.of(
                  Schema.parse(
                      switch (name) {
                        case "E1" -> "{\"type\": \"array\", \"items\": {\"type\": \"integer\"}}";
                        case "E2" -> "{\"type\": \"string\"}";
                        case "E3" ->
                            "{\"type\": \"object\", \"additionalProperties\": {\"type\": \"integer\"}}";
                        default -> "{\"type\": \"integer\"}";
                      })));

  private final Random random = new Random(18);
  private final Cel cel =
      CelFactory.plannerCelBuilder()
          .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
          .addCompilerLibraries(CelExtensions.strings(), CelExtensions.lists())
          .addRuntimeLibraries(CelExtensions.strings(), CelExtensions.lists())
          .addVar("E1", ListType.create(SimpleType.INT))
          .addVar("E2", SimpleType.STRING)
          .addVar("E3", MapType.create(SimpleType.STRING, SimpleType.INT))
          .addVar("E4", SimpleType.INT)
          .build();

  @Test
  void bothGiveTheSameValues() throws Exception {
    int values = 0;
    for (int i = 0; i < 1_500; i++) {
      String source = generate(pick("i; i; b; b; b; f; s; l"), 3);
      CelValidationResult compiled = cel.compile(source);
      if (compiled.hasError()) {
        continue; // It lost parentheses that its types needed.
      }
      Object expected;
      try {
        expected = plain(cel.createProgram(compiled.getAst()).eval(VALUES));
      } catch (CelEvaluationException failure) {
        expected = FAILS;
      }
      Object actual = evaluate(source);
      // CEL overlooks an error if a later operand or item decides. Tenon goes from left to right.
      if (!(actual.equals(FAILS) && source.matches("(?s).*(&&|\\|\\||exists|all).*"))) {
        assertThat(actual).as(source).isEqualTo(expected);
      }
      values += actual.equals(FAILS) ? 0 : 1;
    }
    assertThat(values).isGreaterThan(1_100);
  }

  private static Object evaluate(String source) {
    Template template = Template.expression(source);
    assertThat(template.check(SCOPE, "it", Type.ANY).faults()).as(source).isEmpty();
    try {
      return plain(template.evaluate(SCOPE, JSON_VALUES, new Budget()));
    } catch (Unfilled failure) {
      return FAILS;
    }
  }

  private static Object plain(Object value) {
    if (value instanceof JsonNode node && node.isValueNode()) {
      return node.isNumber()
          ? plain(node.decimalValue())
          : node.isTextual() ? node.asText() : node.asBoolean();
    } else if (value instanceof JsonNode list) {
      return plain(list.valueStream().toList());
    } else if (value instanceof List<?> list) {
      return list.stream().map(CelOracleTest::plain).toList();
    }
    return value instanceof Number ? new BigDecimal(value.toString()).stripTrailingZeros() : value;
  }

  private String generate(String type, int depth) {
    String form = pick(GRAMMAR.get(type).get(depth == 0 || random.nextInt(8) == 0 ? 0 : 1));
    return HOLE.matcher(form)
        .replaceAll(
            hole -> {
              String operand = generate(hole.group(2), depth - 1);
              boolean isBare = hole.group(1).equals("@") && random.nextInt(3) == 0;
              return Matcher.quoteReplacement(isBare ? operand : "(" + operand + ")");
            });
  }

  private String pick(String choices) {
    String[] each = choices.split("; ", -1);
    return each[random.nextInt(each.length)];
  }
}
