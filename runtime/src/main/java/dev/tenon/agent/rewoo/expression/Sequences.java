package dev.tenon.agent.rewoo.expression;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tenon.internal.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The functions on texts and lists. Each pays for what it makes before it makes it. */
final class Sequences {
  private Sequences() {}

  static boolean contains(Call call) {
    return searched(call).contains(call.text(1));
  }

  static String lowerAscii(Call call) {
    char[] chars = call.copy(0).toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] = chars[i] < 128 ? Character.toLowerCase(chars[i]) : chars[i];
    }
    return new String(chars);
  }

  /** Counts code points, as {@code size} does. */
  static String substring(Call call) {
    String text = call.text(0);
    String outside = "the range is not within the text.";
    int size = text.codePointCount(0, text.length());
    int to = call.operands().size() > 2 ? call.count(2, size, outside) : size;
    int from = call.count(1, to, outside);
    call.budget().write(to - from);
    return text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
  }

  static JsonNode split(Call call) {
    String text = searched(call);
    String sought = call.text(1);
    if (sought.isEmpty()) {
      throw new Failure("the text to look for is empty.");
    }
    call.budget().write(text.length());
    ArrayNode pieces = Json.array();
    int from = 0;
    for (int at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, from)) {
      call.budget().spend(1);
      pieces.add(text.substring(from, at));
      from = at + sought.length();
    }
    return pieces.add(text.substring(from));
  }

  static String join(JsonNode list, String separator, Budget budget) {
    budget.spend(list.size());
    budget.write((long) list.size() * separator.length());
    return list.valueStream().map(budget::display).collect(joining(separator));
  }

  static JsonNode range(Call call) {
    int size = call.count(0, Budget.MAX_STEPS, "the size is negative, too large or not whole.");
    call.budget().spend(size);
    ArrayNode numbers = Json.array();
    IntStream.range(0, size).forEach(numbers::add);
    return numbers;
  }

  /** The items of those that are lists, and the others as they are. */
  static JsonNode flatten(Iterable<JsonNode> lists, Budget budget) {
    ArrayNode flat = Json.array();
    for (JsonNode list : lists) {
      budget.spend(1L + list.size());
      if (list instanceof ArrayNode items) {
        flat.addAll(items);
      } else {
        flat.add(list);
      }
    }
    return flat;
  }

  static JsonNode distinct(Call call) {
    ArrayNode firsts = Json.array();
    Map<Object, List<Value>> alike = new HashMap<>();
    for (JsonNode item : call.json(0)) {
      call.budget().spend(1);
      call.budget().read(item.asText().length());
      // Nodes cannot be keys, since 1 and 1.0 are unequal as nodes.
      Object key = item.isNumber() ? item.doubleValue() : item.asText();
      List<Value> seen = alike.computeIfAbsent(key, unused -> new ArrayList<>());
      Value value = Value.of(item, Kind.STRING);
      if (seen.stream().noneMatch(other -> value.isEqualTo(other, call.budget()))) {
        seen.add(value);
        firsts.add(item);
      }
    }
    return firsts;
  }

  /** Pays for the worst search, in which the second text almost matches at every place. */
  private static String searched(Call call) {
    String text = call.text(0);
    int sought = call.text(1).length();
    call.budget().read(Math.max(0L, text.length() - sought) * (sought / 16));
    return text;
  }
}
