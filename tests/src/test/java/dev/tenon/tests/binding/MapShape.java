package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map. One with annotations must have an entry, and at most three. */
record MapShape(String marks, String type, Shape key, Shape value) implements Shape {
  @Override
  public JsonNode sample(Random random, int depth) {
    ObjectNode entries = ExactJson.MAPPER.createObjectNode();
    int size = (marks.isEmpty() ? 0 : 1) + (depth <= 0 ? 0 : random.nextInt(3));
    for (int i = 0; i < size; i++) {
      entries.set(key.sample(random, depth).asText(), value.sample(random, depth - 1));
    }
    return entries;
  }

  @Override
  public Object meaningOfJson(JsonNode json, Set<Gap> gaps) {
    Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
    json.forEachEntry(
        (name, one) ->
            entries.put(key.readJson(TextNode.valueOf(name), gaps), value.readJson(one, gaps)));
    if (entries.size() < json.size()) {
      gaps.add(Gap.SAME_IN_JAVA);
    }
    return entries;
  }

  @Override
  public Object meaningOfJava(Object map) {
    Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
    ((Map<?, ?>) map).forEach((name, one) -> entries.put(key.readJava(name), value.readJava(one)));
    return entries;
  }
}
