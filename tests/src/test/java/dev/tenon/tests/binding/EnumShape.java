package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** An enum, whose constants have these values in JSON. */
record EnumShape(String type, List<JsonNode> wireValues) implements Shape {
  @Override
  public JsonNode sample(Random random, int depth) {
    return Shape.pick(wireValues, random);
  }

  @Override
  public Object meaningOfJson(JsonNode json, Set<Gap> gaps) {
    String text =
        json.isNumber() ? json.decimalValue().stripTrailingZeros().toPlainString() : json.asText();
    return wireValues.stream().map(JsonNode::asText).toList().indexOf(text);
  }

  @Override
  public Object meaningOfJava(Object value) {
    return List.of(((Enum<?>) value).getDeclaringClass().getEnumConstants()).indexOf(value);
  }
}
