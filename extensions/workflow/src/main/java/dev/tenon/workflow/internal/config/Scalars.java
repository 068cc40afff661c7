package dev.tenon.workflow.internal.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads what a scalar's spelling means. */
public final class Scalars {
  private static final Set<String> YES = Set.of("true", "yes", "on");
  private static final Set<String> NO = Set.of("false", "no", "off");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d[\\d_]{0,99}(\\.\\d{0,100})?|\\.\\d{1,100})([eE][-+]?\\d{1,3})?");
  private static final Pattern LEADING_ZERO = Pattern.compile("0\\d.*");

  private Scalars() {}

  /** The tree as JSON. What was in quotes stays text, as do a router's examples. */
  public static JsonNode toJson(Node node) {
    return toJson(node, false);
  }

  private static JsonNode toJson(Node node, boolean asText) {
    if (node instanceof Node.Table table) {
      ObjectNode object = Json.object();
      table
          .entries()
          .forEach(
              (key, entry) ->
                  object.set(key, toJson(entry.value(), asText || table.hasExamplesUnder(key))));
      return object;
    }
    if (node instanceof Node.Items list) {
      return Json.array().addAll(list.items().stream().map(item -> toJson(item, asText)).toList());
    }
    Node.Scalar scalar = (Node.Scalar) node;
    if (scalar.isNull() && (!asText || scalar.text().isEmpty())) {
      return JsonNodeFactory.instance.nullNode();
    }
    String text = scalar.text();
    Optional<String> literal =
        asText || scalar.style() == Node.Style.QUOTED || LEADING_ZERO.matcher(text).matches()
            ? Optional.empty()
            : flag(text).map(String::valueOf).or(() -> number(text).map(BigDecimal::toString));
    return literal.map(Json::parse).orElseGet(() -> JsonNodeFactory.instance.textNode(text));
  }

  static Optional<Boolean> flag(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    return YES.contains(word) || NO.contains(word)
        ? Optional.of(YES.contains(word))
        : Optional.empty();
  }

  static Optional<BigDecimal> number(String text) {
    return Optional.of(text.strip())
        .filter(NUMBER.asMatchPredicate())
        .map(digits -> new BigDecimal(digits.replace("_", "")));
  }

  /** Reads {@code a, b} or {@code [a, b]}, as an override or a variable gives a list. */
  static Node.Items split(Node.Scalar list) {
    String text = list.text().strip();
    String inside =
        text.startsWith("[") && text.endsWith("]") ? text.substring(1, text.length() - 1) : text;
    List<Node> items = new ArrayList<>();
    for (String piece : inside.split(",", -1)) {
      String item = piece.strip();
      if (isQuoted(item)) {
        items.add(
            new Node.Scalar(list.place(), item.substring(1, item.length() - 1), Node.Style.QUOTED));
      } else if (!item.isEmpty()) {
        items.add(new Node.Scalar(list.place(), item, Node.Style.PLAIN));
      }
    }
    return new Node.Items(list.place(), items);
  }

  static boolean isQuoted(String text) {
    return text.length() >= 2
        && (text.startsWith("\"") || text.startsWith("'"))
        && text.indexOf(text.charAt(0), 1) == text.length() - 1;
  }
}
