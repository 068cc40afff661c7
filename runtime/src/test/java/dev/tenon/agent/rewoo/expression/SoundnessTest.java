package dev.tenon.agent.rewoo.expression;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Joins expressions at random, with no regard for types, and runs those that the checker lets
 * through on random values that fit the schemas.
 */
class SoundnessTest {
  private static final List<String> LEAVES =
      split(
          """
          E1; E2; E3; E4; item; E4[0]; E3 != null; E3 == null; item.id; item.total; item.late; item.status; item.due;
          item.placed; item.tags; item.note; item.replaces; E2.name; E2.grace; E2.rates; E2.code; E2.pays; 0; 2; 0.5;
          true; null; []; 'OPEN'; '2030-01-05'; 'P1D'; duration('24h'); E3 != null ? E3 : {'amount': 1}""");

  // A loop binds item or E3 anew, so a body meets values of other types than it was made for.
  private static final List<String> FORMS =
      split(
          """
          @ + @; @ - @; @ * @; @ / @; @ % @; -@; !@; @ < @; @ >= @; @ == @; @ != null; @ in @; @ && @; @ || @; @ ? @ : @;
          item.late ? @ : @; E3 != null ? E3.amount : @; E3 == null || @; [@]; [@, @]; {'id': @}; @[@]; @[0]; @.id; @.amount;
          @.iban; size(@); @.sum(); @.filter(item, @); @.filter(E3, E3 != null); @.map(item, @); @.map(E3, @);
          @.map(E3, E3.amount); @.exists(item, @); @.all(E3, @); @.sum(item, @); @.minBy(item, @); @.maxBy(x, x);
          @.sortBy(item, @); @.contains(@); @.startsWith(@); @.endsWith(@); @.lowerAscii(); @.join(@); string(@); int(@);
          number(@); round(@); round(@, @); date(@); timestamp(@); duration(@); (@ - item.due).getDays();
          range(@); @.flatten(); @.distinct(); @.split(@); @.replace(@, 'a'); @.substring(0, @)""");

  private static final Map<String, Predicate<JsonNode>> PARAMETERS =
      Map.of(
          "{'type': 'boolean'}", JsonNode::isBoolean,
          "{'type': 'integer'}", JsonNode::isIntegralNumber,
          "{'type': 'number'}", JsonNode::isNumber,
          "{'type': 'object'}", JsonNode::isObject,
          "{'type': 'array', 'items': {'type': 'number'}}",
              list ->
                  list.isArray() && list.valueStream().allMatch(n -> n.isNumber() || n.isNull()));

  private final Random random = new Random(18);
  private final Type order = Shop.type(Shop.ORDERS).items().orElseThrow();
  private final Scope scope = Shop.SCOPE.with("item", order);

  @Test
  void whatPassesTheCheckMeetsNoTypeFault() {
    List<Map<String, JsonNode>> worlds = Stream.generate(this::world).limit(60).toList();
    List<String> pool = new ArrayList<>(LEAVES);
    Set<String> formsThatRan = new HashSet<>();
    for (int i = 0; i < 2_000; i++) {
      String form = FORMS.get(i % FORMS.size());
      Stream.generate(() -> Template.expression(fill(form, pool)))
          .limit(20)
          .filter(template -> template.toString().length() < 150 && passes(template, Type.ANY))
          .findFirst()
          .ifPresent(
              template -> {
                pool.add(template.toString());
                for (int run = 0; run < 3; run++) {
                  if (givesAValue(template, pick(worlds))) {
                    formsThatRan.add(form);
                  }
                }
              });
    }
    assertThat(pool).hasSizeGreaterThan(1_200);
    assertThat(formsThatRan).containsAll(FORMS);
  }

  private String fill(String form, List<String> pool) {
    return Pattern.compile("@")
        .matcher(form)
        .replaceAll(
            at -> Matcher.quoteReplacement("(" + pick(random.nextBoolean() ? LEAVES : pool) + ")"));
  }

  private boolean givesAValue(Template template, Map<String, JsonNode> world) {
    try {
      JsonNode value = template.evaluate(scope, world, new Budget());
      PARAMETERS.forEach(
          (schema, fits) -> {
            if (!value.isNull() && !fits.test(value)) {
              assertThat(passes(template, Shop.type(schema.replace('\'', '"'))))
                  .as("%s gave %s for %s", template, Json.write(value), schema)
                  .isFalse();
            }
          });
      return true;
    } catch (Unfilled failure) {
      assertThat(failure.isTypeFault()).as("%s: %s", template, failure.getMessage()).isFalse();
      if (!template.toString().contains("(E3,")) {
        assertThat(failure.getMessage()).as("%s", template).doesNotStartWith("#E3 is null");
      }
      return false;
    }
  }

  private boolean passes(Template template, Type wanted) {
    return template.check(scope, "it", wanted).faults().isEmpty();
  }

  private Map<String, JsonNode> world() {
    Schema orders = Schema.parse(Shop.ORDERS);
    Map<String, JsonNode> world = new HashMap<>();
    world.put("E1", value(orders));
    world.put("item", value(orders.items().orElseThrow()));
    world.put("E2", value(Schema.parse(Shop.CUSTOMER)));
    world.put("E3", refund());
    world.put("E4", Json.array().add(refund()).add(refund()));
    return world;
  }

  private JsonNode refund() {
    return random.nextBoolean() ? NullNode.getInstance() : value(Schema.parse(Shop.REFUND));
  }

  private JsonNode value(Schema schema) {
    Schema plain = pick(schema.alternatives());
    if (!plain.constants().isEmpty()) {
      return pick(plain.constants());
    }
    return switch (pick(List.copyOf(plain.types()))) {
      case "object" -> object(plain);
      case "array" -> {
        ArrayNode items = Json.array();
        random
            .ints(random.nextInt(4))
            .forEach(unused -> items.add(value(plain.items().orElseThrow())));
        yield items;
      }
      case "string" -> TextNode.valueOf(pick(texts(plain.node().path("format").asText())));
      case "integer" -> Json.parse(pick(split("0; 1; -3; 12345678901234567890")));
      case "number" -> Json.parse(pick(split("0; 2; 19.90; -1e-3")));
      case "boolean" -> Json.parse(String.valueOf(random.nextBoolean()));
      default -> NullNode.getInstance();
    };
  }

  private JsonNode object(Schema plain) {
    ObjectNode object = Json.object();
    for (String name : plain.propertyNames().isEmpty() ? split("OPEN; 2") : plain.propertyNames()) {
      if (plain.required().contains(name) || random.nextBoolean()) {
        object.set(name, value(plain.property(name).orElseThrow()));
      }
    }
    return object;
  }

  private static List<String> texts(String format) {
    return switch (format) {
      case "date" -> split("2030-01-05; 9999-12-31");
      case "date-time" -> split("2030-01-05T00:00:00Z; 2029-06-30T23:59:59.5-08:00");
      case "duration" -> split("PT48H; PT0.5S; P1M");
      default -> List.of("", "OPEN", "12", "2030-01-05", "PT1H");
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> split(String list) {
    return List.of(list.split(";\\s+", -1));
  }
}
