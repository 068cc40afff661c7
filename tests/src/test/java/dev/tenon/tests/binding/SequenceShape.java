package dev.tenon.tests.binding;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An array or a collection. One with annotations must have an item, and at most three. */
record SequenceShape(String marks, String type, Shape item) implements Shape {
  @Override
  public JsonNode sample(Random random, int depth) {
    ArrayNode items = ExactJson.MAPPER.createArrayNode();
    Set<@Nullable Object> seen = new HashSet<>();
    int size = (marks.isEmpty() ? 0 : 1) + (depth <= 0 ? 0 : random.nextInt(3));
    for (int i = 0; i < size; i++) {
      JsonNode next = item.sample(random, depth - 1);
      if (seen.add(item.readJson(next, new HashSet<>())) || !isSet()) {
        items.add(next);
      }
    }
    return items;
  }

  @Override
  public Object meaningOfJson(JsonNode json, Set<Gap> gaps) {
    List<@Nullable Object> items = json.valueStream().map(one -> item.readJson(one, gaps)).toList();
    if (isSet() && new HashSet<>(items).size() < items.size()) {
      gaps.add(Gap.SAME_IN_JAVA);
    }
    return arranged(items);
  }

  @Override
  public Object meaningOfJava(Object value) {
    List<@Nullable Object> items = new ArrayList<>();
    if (value instanceof Iterable<?> iterable) {
      iterable.forEach(one -> items.add(item.readJava(one)));
    } else {
      for (int i = 0; i < Array.getLength(value); i++) {
        items.add(item.readJava(Array.get(value, i)));
      }
    }
    return arranged(items);
  }

  private boolean isSet() {
    return type.matches("\\w*Set<.*>");
  }

  /** A set keeps its items, but need not keep their order. */
  private Object arranged(List<@Nullable Object> items) {
    return isSet() ? items.stream().collect(groupingBy(Optional::ofNullable, counting())) : items;
  }
}
