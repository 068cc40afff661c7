package dev.tenon.workflow.internal.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Checks;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A map of options. It reports a value of the wrong type, and then gives none, so that checking
 * goes on. It remembers which options were asked for: those are the valid ones.
 */
public final class Section {
  /** The options that would leave a gap if they were ignored, and where each is read. */
  private static final Map<String, String> SAFEGUARDS =
      Map.of(
          "guardrails", "an agent, such as the one under workflow",
          "untrusted", "a function or a group",
          "requires_approval",
              "an MCP tool, under tool_overrides. For your own tool, use @Tool(requiresApproval = true)");

  private final String path;
  private final Place place;
  private final Node.Table table;
  private final Problems problems;
  private final Set<String> known = new LinkedHashSet<>();

  private Section(String path, Place place, Node.Table table, Problems problems) {
    this.path = path;
    this.place = place;
    this.table = table;
    this.problems = problems;
  }

  /** The top level of a file. */
  public static Section root(Node.Table table, Problems problems) {
    return new Section("", table.place(), table, problems);
  }

  /** The keys that were written. */
  public List<String> keys() {
    return List.copyOf(table.entries().keySet());
  }

  /** The spelling under which an option was written last, else its first. */
  public String spelling(String... names) {
    known.addAll(List.of(names));
    List<String> given =
        keys().stream().filter(List.of(names)::contains).filter(this::has).toList();
    String last = given.isEmpty() ? names[0] : given.get(given.size() - 1);
    for (String other : given) {
      if (!other.equals(last) && placeOf(other).source().equals(placeOf(last).source())) {
        warn(other, "ignored, since " + last + " is the same option.");
      }
    }
    return last;
  }

  /** Whether the option has a value. */
  public boolean has(String key) {
    return node(key).isPresent();
  }

  /** The map under the key, which is empty if there is none. */
  public Section section(String key) {
    Node node = node(key).orElse(null);
    if (node != null && !(node instanceof Node.Table)) {
      wrongType(key, "a map of options", node);
    }
    Node.Table inner =
        node instanceof Node.Table map ? map : new Node.Table(placeOf(key), Map.of());
    return new Section(pathOf(key), placeOf(key), inner, problems);
  }

  /** The maps in the list under the key. */
  public List<Section> sections(String key) {
    Node node = node(key).orElse(new Node.Items(place, List.of()));
    if (!(node instanceof Node.Items list)) {
      wrongType(key, "a list of maps", node);
      return List.of();
    }
    List<Section> sections = new ArrayList<>();
    for (int i = 0; i < list.items().size(); i++) {
      Node item = list.items().get(i);
      if (item instanceof Node.Table map) {
        sections.add(new Section(pathOf(key) + "[" + i + "]", map.place(), map, problems));
      } else {
        problems.error(item.place(), pathOf(key) + ": each item must be a map of options.");
      }
    }
    return sections;
  }

  /** Text, as it was written. */
  public Optional<String> text(String key) {
    return scalar(key, "text", Optional::of);
  }

  /** True or false, in any of YAML's words for them. */
  public Optional<Boolean> flag(String key) {
    return scalar(
        key,
        "true or false",
        text ->
            text.equals("0") || text.equals("1")
                ? Optional.of(text.equals("1"))
                : Scalars.flag(text));
  }

  /** Any number. */
  public Optional<Double> number(String key) {
    return scalar(
        key, "a number, such as 0.5", text -> Scalars.number(text).map(BigDecimal::doubleValue));
  }

  /** A sum of money, exactly as it was written. */
  public Optional<BigDecimal> amount(String key) {
    return scalar(
        key,
        "a number from 0 to below 1e15, such as 0.5",
        text -> Scalars.number(text).filter(Checks::isAmount));
  }

  /** A whole number that is no smaller than the least. */
  public Optional<Integer> integer(String key, int least) {
    return whole(key, least, Integer.MAX_VALUE).map(Long::intValue);
  }

  /** A whole number in the range. */
  public Optional<Long> whole(String key, long least, long most) {
    return scalar(
        key,
        "a whole number from " + least + " to " + most,
        text ->
            Scalars.number(text)
                .filter(number -> number.stripTrailingZeros().scale() <= 0)
                .filter(number -> number.compareTo(BigDecimal.valueOf(least)) >= 0)
                .filter(number -> number.compareTo(BigDecimal.valueOf(most)) <= 0)
                .map(BigDecimal::longValue));
  }

  /** A name. */
  public Optional<Reference> reference(String key) {
    return text(key).map(name -> new Reference(name.strip(), placeOf(key), pathOf(key)));
  }

  /** A list of names. */
  public List<Reference> references(String key) {
    return scalars(key, "a name").stream()
        .filter(name -> !name.text().isBlank())
        .map(name -> new Reference(name.text().strip(), name.place(), pathOf(key)))
        .toList();
  }

  /** A list of texts, each as it was written. */
  public List<String> texts(String key) {
    return scalars(key, "text").stream().map(Node.Scalar::text).toList();
  }

  private List<Node.Scalar> scalars(String key, String what) {
    Node node = node(key).orElse(new Node.Items(place, List.of()));
    if (node instanceof Node.Scalar scalar && scalar.style() == Node.Style.GIVEN) {
      node = Scalars.split(scalar);
    }
    if (!(node instanceof Node.Items list)) {
      wrongType(key, "a list, such as [a, b]", node);
      return List.of();
    }
    List<Node.Scalar> scalars = new ArrayList<>();
    for (Node item : list.items()) {
      if (item instanceof Node.Scalar scalar) {
        scalars.add(scalar);
      } else {
        String colon =
            item instanceof Node.Table && what.equals("text")
                ? " Put one with a colon in quotes."
                : "";
        problems.error(item.place(), pathOf(key) + ": each item must be " + what + "." + colon);
      }
    }
    return scalars;
  }

  /** A list of maps. */
  public List<ObjectNode> maps(String key) {
    JsonNode list = json(key).orElseGet(Json::array);
    if (!list.isArray() || !list.valueStream().allMatch(JsonNode::isObject)) {
      error(key, "must be a list of maps.");
      return List.of();
    }
    return list.valueStream().map(ObjectNode.class::cast).toList();
  }

  /** Any value. */
  public Optional<JsonNode> json(String key) {
    return node(key).map(Scalars::toJson);
  }

  /** All of this map. */
  public JsonNode json() {
    return Scalars.toJson(table);
  }

  /** Reports a missing option. */
  public void require(String key) {
    if (!has(key)) {
      String near =
          Names.nearest(key, unknownKeys())
              .map(other -> " Is " + other + " meant to be that?")
              .orElse("");
      error(key + " is missing." + near);
    }
  }

  /** Takes these keys as valid, and does not look at their values. */
  public void allow(String... keys) {
    known.addAll(List.of(keys));
  }

  /** Warns of the option, if it has a value that is not empty. */
  public void unsupported(String key, String instead) {
    if (json(key).filter(value -> value.isValueNode() || !value.isEmpty()).isPresent()) {
      warn(key, ("not supported, and ignored. " + instead).strip());
    }
  }

  /** Warns of the option, if it is set to this one of its two values. */
  public void unsupportedIf(String key, boolean value, String instead) {
    if (flag(key).filter(given -> given == value).isPresent()) {
      warn(key, value + " is not supported, and is ignored. " + instead);
    }
  }

  /** The keys that nothing has asked for. */
  public List<String> unknownKeys() {
    return keys().stream().filter(key -> !known.contains(key)).toList();
  }

  /** The valid option that an unknown key may have been meant as. */
  public Optional<String> nearestOption(String key) {
    return Names.nearest(key, known);
  }

  /** Warns of each key that nothing has asked for. One that looks like a safeguard is an error. */
  public void warnOfUnknownKeys() {
    for (String key : unknownKeys()) {
      String safeguard = Names.nearest(key, SAFEGUARDS.keySet()).orElse(null);
      if (safeguard == null) {
        warn(key, "unknown option, ignored." + hintAt(key));
      } else if (known.contains(safeguard)) {
        error(key, "unknown option. Did you mean " + safeguard + "?");
      } else {
        error(
            key,
            "has no effect here. " + safeguard + " belongs to " + SAFEGUARDS.get(safeguard) + ".");
      }
    }
  }

  /** Reports an error in each key that nothing has asked for. */
  public void refuseUnknownKeys() {
    unknownKeys().forEach(key -> error(key, "unknown option." + hintAt(key)));
  }

  private String hintAt(String key) {
    return nearestOption(key).map(near -> " Did you mean " + near + "?").orElse("");
  }

  /** Takes a step that may refuse the option's value, and reports it there if it does. */
  public void attempt(String key, Runnable step) {
    try {
      step.run();
    } catch (IllegalArgumentException e) {
      error(key, Texts.messageOf(e));
    }
  }

  /** Reports an error in the map as a whole. */
  public void error(String message) {
    problems.error(place, path.isEmpty() ? message : path + ": " + message);
  }

  /** Reports an error in an option. */
  public void error(String key, String message) {
    problems.error(placeOf(key), pathOf(key) + ": " + message);
  }

  /** Warns of the map as a whole. */
  public void warn(String message) {
    problems.warn(place, path + ": " + message);
  }

  /** Warns of an option. */
  public void warn(String key, String message) {
    problems.warn(placeOf(key), pathOf(key) + ": " + message);
  }

  /** Where the option was written, else where this map was. */
  public Place placeOf(String key) {
    Node.Entry entry = table.entries().get(key);
    return entry == null ? place : entry.place();
  }

  private Optional<Node> node(String key) {
    known.add(key);
    return Optional.ofNullable(table.entries().get(key))
        .map(Node.Entry::value)
        .filter(node -> !node.isNull() && !(node instanceof Node.Scalar s && s.text().isBlank()));
  }

  private <T> Optional<T> scalar(String key, String expected, Function<String, Optional<T>> read) {
    return node(key)
        .flatMap(
            node -> {
              Optional<T> value =
                  node instanceof Node.Scalar scalar ? read.apply(scalar.text()) : Optional.empty();
              if (value.isEmpty()) {
                wrongType(key, expected, node);
              }
              return value;
            });
  }

  private void wrongType(String key, String expected, Node node) {
    String found =
        node instanceof Node.Scalar scalar
            ? Json.quote(Texts.shorten(scalar.text(), 40))
            : node instanceof Node.Items ? "a list" : "a map";
    error(key, "must be " + expected + ", but is " + found + ".");
  }

  private String pathOf(String key) {
    return path.isEmpty() ? key : path + "." + key;
  }
}
