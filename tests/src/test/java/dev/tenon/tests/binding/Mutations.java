package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Small changes to JSON, which may leave it valid or not. */
final class Mutations {
  /** Values at the edge of some type, on either side. */
  static final List<JsonNode> EDGES =
      Stream.concat(
              ExactJson.values(
                  """
                      null, [], {}, [[]], [1, 1.0], [1e1001], 2, 6, -1, 0.5, 5.7, 128, -129, 32768, 1000, 100, 0.001,
                      2147483648, -2147483649, 1000000000, 9223372036854775808, -9223372036854775809,
                      3.5e38, 1e-46, 1e309, 1e-325, 1e999, 1e1000, 1e-1000, 1e-1001, 0.0, 0.99999999999999999999,
                      ' ', '\\n', '\\u00a0', '\\u2003', '\\u001f', 'ab\\n', 'AB-12\\n', 'AB-\\u0663', 'a\\u0000b', '\\ud83d\\ude00',
                      '\\ud83d', 'true', 'yes', '1,000', 'NaN', '-0', '01', '1.0', '1e2', '99999999999',
                      'QQ', 'Q', 'QQ=', '====', 'QQ==QQ==', '-_-_', 'hello world', '1-1-1-1-1',
                      ['ffffffff-ffff-ffff-ffff-ffffffffffff', 'FFFFFFFF-FFFF-FFFF-FFFF-FFFFFFFFFFFF'],
                      'a:', 'http://[::1]/', 'http://a/{b}',
                      'English', 'en_US', 'EN-us', 'en-', 'en-US-US', 'und', 'eur', 'ABC', 'Mars/Olympus', 'europe/paris',
                      '+18:00', '+19:00', '-00:00', '2026-02-30', '2026-13-01', '0000-01-01', '03/04/2026',
                      '24:00', '25:61', '12:00:60', '09:30:00.5', '2026-02-30T00:00', '2026-13-01T00:00',
                      '2026-03-04T25:00', '2026-03-04 05:06:07Z', '2026-03-04t05:06:07z', '2026-03-04T05:06:07',
                      '2016-12-31T23:59:60Z', '23:59:60Z', '2026-03-04T05:06:07.1234567891Z', '05:06:07.1234567891Z',
                      '2026-03-04T05:06:07+23:59', '05:06:07+23:59', '2026-03-04T05:06:07-00:00',
                      '2026-03-04T05:06:07+01:00[Europe/Paris]', '2026-00', '--02-30', '--13-01', '--01-00',
                      'P', 'PT', 'P1Y', 'P1M', 'PT1H', 'P1DT1H', 'P1Y1W', 'PT0.5S', 'PT0,5S', 'PT1.5H', 'P0.5D', '-PT5M', 'pt5m',
                      'P99999999999D', 'PT99999999999999999999S', 'a@b', 'a@[127.0.0.1]', '\\'a b\\'@example.com',
                      'a..b@example.com', '\\u00e9@example.com', 'a@example.com.', ' a@example.com', 'a@exa\\ufeffmple.com'
                      """)
                  .stream(),
              Scalars.all().stream().flatMap(shape -> shape.samples().stream()))
          .distinct()
          .toList();

  private static final String SIGNS = "0123456789-+.:eETZPWMYDa_ /=\"\\{}[],\n\0\u00e9\ud83d\ufeff";

  private final Random random;

  Mutations(Random random) {
    this.random = random;
  }

  /** A copy with one change, at any depth. */
  JsonNode mutate(JsonNode json) {
    if (json.isContainerNode() && !json.isEmpty() && random.nextInt(8) > 0) {
      return json instanceof ObjectNode object
          ? mutateMembers(object.deepCopy())
          : mutateItems(json.deepCopy());
    } else if (random.nextInt(3) == 0) {
      return Shape.pick(EDGES, random).deepCopy();
    } else if (json.isNumber()) {
      BigDecimal number = json.decimalValue();
      return DecimalNode.valueOf(
          Shape.pick(
              List.of(
                  number.add(BigDecimal.ONE),
                  number.subtract(BigDecimal.ONE),
                  number.negate(),
                  number.scaleByPowerOfTen(random.nextInt(7) - 3)),
              random));
    }
    return TextNode.valueOf(json.isTextual() ? mutate(json.textValue()) : json.toString());
  }

  /** The text with a character put in, replaced or left out, or a stretch repeated or cut. */
  String mutate(String text) {
    int from = random.nextInt(text.length() + 1);
    int to = from + random.nextInt(text.length() - from + 1);
    String before = text.substring(0, from);
    String after = text.substring(Math.min(from + 1, text.length()));
    char sign = SIGNS.charAt(random.nextInt(SIGNS.length()));
    return switch (random.nextInt(8)) {
      case 0 -> before + sign + text.substring(from);
      case 1 -> before + after;
      case 2 -> before + text.substring(to);
      case 3 -> text.substring(0, to) + text.substring(from);
      case 4 -> before + sign + after;
      default -> before + random.nextInt(10) + after;
    };
  }

  private JsonNode mutateMembers(ObjectNode object) {
    String name = Shape.pick(object.propertyStream().map(Map.Entry::getKey).toList(), random);
    switch (random.nextInt(12)) {
      case 0 -> object.remove(name);
      case 1 -> object.set(mutate(name), object.get(name));
      case 2 -> object.set(Shape.pick(EDGES, random).asText(), object.remove(name));
      default -> object.set(name, mutate(object.get(name)));
    }
    return object;
  }

  private JsonNode mutateItems(ArrayNode items) {
    int index = random.nextInt(items.size());
    switch (random.nextInt(8)) {
      case 0 -> items.remove(index);
      case 1 -> items.add(items.get(index));
      case 2 -> items.add(mutate(items.get(index)));
      default -> items.set(index, mutate(items.get(index)));
    }
    return items;
  }
}
