package dev.tenon.workflow.internal.config;

import dev.tenon.internal.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets values in a tree by paths such as {@code llms.main.temperature}. */
public final class Overrides {
  private static final int MOST_KEYS = 50;

  private Overrides() {}

  /** The tree with the value at the path. Maps on the way are made where they are missing. */
  public static Node.Table apply(Node.Table root, String path, String value, Problems problems) {
    Place place = new Place("--override " + path, 0);
    List<String> keys = List.of(path.split("\\.", -1));
    try {
      if (keys.contains("") || keys.size() > MOST_KEYS) {
        throw new IllegalArgumentException(
            "A path is up to 50 keys with dots between them, such as workflow.verbose.");
      }
      return (Node.Table) set(root, keys, new Node.Scalar(place, value, Node.Style.GIVEN));
    } catch (IllegalArgumentException e) {
      problems.error(place, Texts.messageOf(e));
      return root;
    }
  }

  private static Node set(@Nullable Node old, List<String> keys, Node.Scalar value) {
    if (keys.isEmpty()) {
      return old instanceof Node.Items ? Scalars.split(value) : value;
    }
    if (old instanceof Node.Items list) {
      return setItem(list, keys, value);
    }
    if (old instanceof Node.Scalar && !old.isNull()) {
      throw new IllegalArgumentException(
          "There is a single value at " + old.place() + ", so it has no " + keys.get(0) + ".");
    }
    Node.Table table =
        old instanceof Node.Table map ? map : new Node.Table(value.place(), Map.of());
    // A key may hold dots itself, as gpt-4.1 does.
    int taken = keys.size();
    while (taken > 1 && !table.entries().containsKey(String.join(".", keys.subList(0, taken)))) {
      taken--;
    }
    String key = String.join(".", keys.subList(0, taken));
    Node.Entry entry = table.entries().get(key);
    Node changed =
        set(entry == null ? null : entry.value(), keys.subList(taken, keys.size()), value);
    return table.with(
        key,
        new Node.Entry(
            entry == null || taken == keys.size() ? value.place() : entry.place(), changed));
  }

  private static Node setItem(Node.Items list, List<String> keys, Node.Scalar value) {
    int index = keys.get(0).matches("\\d{1,6}") ? Integer.parseInt(keys.get(0)) : -1;
    if (index < 0 || index >= list.items().size()) {
      throw new IllegalArgumentException(
          "The list at "
              + list.place()
              + " has "
              + list.items().size()
              + " items, counted from 0, and no "
              + keys.get(0)
              + ".");
    }
    List<Node> items = new ArrayList<>(list.items());
    items.set(index, set(items.get(index), keys.subList(1, keys.size()), value));
    return new Node.Items(list.place(), items);
  }
}
