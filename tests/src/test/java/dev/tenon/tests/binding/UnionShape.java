package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A sealed type, or one with subtypes that Jackson's annotations list. Its variants are by tag. */
record UnionShape(String type, String tagProperty, Map<String, ObjectShape> variants)
    implements Shape {
  @Override
  public JsonNode sample(Random random, int depth) {
    String tag = Shape.pick(List.copyOf(variants.keySet()), random);
    return variants.get(tag).sample(random, depth).put(tagProperty, tag);
  }

  @Override
  public Object meaningOfJson(JsonNode json, Set<Gap> gaps) {
    ObjectShape variant = variants.get(json.get(tagProperty).textValue());
    return List.of(variant.type(), variant.meaningOfJson(json, gaps));
  }

  @Override
  public Object meaningOfJava(Object value) {
    String name = value.getClass().getSimpleName();
    ObjectShape variant =
        variants.values().stream().filter(one -> one.type().equals(name)).findFirst().orElseThrow();
    return List.of(name, variant.meaningOfJava(value));
  }

  // The variants may hold this shape again.
  @Override
  public String toString() {
    return type;
  }
}
