package dev.tenon.workflow.internal.config;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A value in a workflow file. */
public sealed interface Node {
  /** Where it was written. */
  Place place();

  /** Whether it says nothing, as a key with no value does. */
  default boolean isNull() {
    return false;
  }

  /** How a scalar was written. */
  enum Style {
    /** Without quotes, so it may be a number, a boolean or null. */
    PLAIN,
    /** As text. */
    QUOTED,
    /** By a variable or an override. It is as plain, and may also be a list with commas. */
    GIVEN
  }

  /** A single value. It keeps its spelling until an option says which type is wanted. */
  record Scalar(Place place, String text, Style style) implements Node {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    @Override
    public boolean isNull() {
      return style != Style.QUOTED && NULLS.contains(text);
    }
  }

  /** A list. */
  record Items(Place place, List<Node> items) implements Node {}

  /** A map, in the order written. */
  record Table(Place place, Map<String, Entry> entries) implements Node {
    /** Whether this is a router, and the key that of its example requests. */
    boolean hasExamplesUnder(String key) {
      return key.equals("examples") && entries.containsKey("branches");
    }

    /** This map with the entry, as its last. */
    Table with(String key, Entry entry) {
      Map<String, Entry> more = new LinkedHashMap<>(entries);
      more.remove(key);
      more.put(key, entry);
      return new Table(place, more);
    }
  }

  /** A value in a map, and the place of its key. */
  record Entry(Place place, Node value) {}
}
