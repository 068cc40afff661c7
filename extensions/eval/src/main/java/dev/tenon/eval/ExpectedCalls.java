package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolCall;
import dev.tenon.workflow.internal.dataset.Columns;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the tool calls made with those expected. An expected call may leave arguments out. */
record ExpectedCalls(boolean ordered) implements Evaluator {
  private static final Comparator<JsonNode> BY_VALUE = (a, b) -> sameValue(a, b) ? 0 : 1;

  private record Call(String name, JsonNode arguments) {
    static Call of(String name, String arguments) {
      return new Call(
          name,
          LooseJson.whole(arguments).flatMap(Json::tryParse).orElse(TextNode.valueOf(arguments)));
    }

    boolean isMetBy(Call made) {
      if (!arguments.isObject()) {
        return name.equals(made.name)
            && (arguments.asText().isEmpty() || arguments.equals(BY_VALUE, made.arguments));
      }
      return name.equals(made.name)
          && arguments.properties().stream()
              .allMatch(it -> it.getValue().equals(BY_VALUE, made.arguments.path(it.getKey())));
    }
  }

  @Override
  public Score score(Item item) {
    List<Call> expected = expectedIn(item.row());
    if (expected == null) {
      return Score.none("The row has no expected_tool_calls.");
    }
    List<Call> made = callsOf(item.toolCalls());
    int met = ordered ? longestInOrder(expected, made) : mostPairs(expected, made);
    int all = expected.size() + made.size();
    return Score.of(
        all == 0 ? 1 : 2.0 * met / all,
        "Expected "
            + namesOf(expected)
            + ", and the calls were "
            + namesOf(made)
            + ". Matched: "
            + met
            + ".");
  }

  private static @Nullable List<Call> expectedIn(Row row) {
    JsonNode listed = row.getStructure(Columns.EXPECTED_CALLS).orElse(null);
    if (listed == null) {
      List<JsonNode> steps =
          row.getStructure(Columns.EXPECTED_STEPS).stream().flatMap(JsonNode::valueStream).toList();
      return steps.isEmpty() ? null : callsOf(Steps.callsIn(steps));
    }
    Stream<JsonNode> calls =
        listed.isTextual()
            ? Stream.of(listed.asText().strip().split("[,;\\s]+", 0)).map(TextNode::valueOf)
            : listed.isArray() ? listed.valueStream() : Stream.of(listed);
    return calls.map(ExpectedCalls::callOf).toList();
  }

  private static Call callOf(JsonNode given) {
    String name = (given.isTextual() ? given : given.path("name")).asText();
    int known = 1 + (given.has("arguments") ? 1 : 0);
    if (!name.matches("[\\w.-]++") || given.size() > known) {
      throw new IllegalArgumentException(
          "An expected call is a name, or has name and arguments, but this is "
              + Texts.shorten(Json.write(given), 200));
    }
    return Call.of(
        name, given.hasNonNull("arguments") ? Json.display(given.path("arguments")) : "");
  }

  private static List<Call> callsOf(List<ToolCall> calls) {
    return calls.stream().map(call -> Call.of(call.name(), call.arguments())).toList();
  }

  private static int longestInOrder(List<Call> expected, List<Call> made) {
    int[] best = new int[made.size() + 1];
    for (Call wanted : expected) {
      int[] before = best.clone();
      for (int i = 0; i < made.size(); i++) {
        best[i + 1] =
            wanted.isMetBy(made.get(i)) ? before[i] + 1 : Math.max(before[i + 1], best[i]);
      }
    }
    return best[made.size()];
  }

  private static int mostPairs(List<Call> expected, List<Call> made) {
    Map<Integer, Call> pairs = new HashMap<>();
    expected.forEach(wanted -> pair(wanted, made, pairs, new HashSet<>()));
    return pairs.size();
  }

  /** A vague expectation gives its call up to an exact one, if it can take another. */
  private static boolean pair(
      Call wanted, List<Call> made, Map<Integer, Call> pairs, Set<Integer> tried) {
    for (int i = 0; i < made.size(); i++) {
      if (wanted.isMetBy(made.get(i)) && tried.add(i)) {
        Call holder = pairs.get(i);
        if (holder == null || pair(holder, made, pairs, tried)) {
          pairs.put(i, wanted);
          return true;
        }
      }
    }
    return false;
  }

  /** 5, 5.0 and "5" are the same to a tool that takes a number. */
  private static boolean sameValue(JsonNode a, JsonNode b) {
    if (!a.isNumber() && !b.isNumber()) {
      return a.equals(b);
    }
    JsonNode left = Json.tryParse(a.asText()).orElse(a);
    JsonNode right = Json.tryParse(b.asText()).orElse(b);
    return left.isNumber()
        && right.isNumber()
        && left.decimalValue().compareTo(right.decimalValue()) == 0;
  }

  private static String namesOf(List<Call> calls) {
    return "[" + Names.list(calls.stream().map(Call::name).toList()) + "]";
  }
}
