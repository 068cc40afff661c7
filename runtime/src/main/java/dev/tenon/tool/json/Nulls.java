package dev.tenon.tool.json;

import dev.tenon.internal.Names;
import java.util.List;

/** Does to the nulls of an input what {@code @JsonSetter} asks, before that is read. */
public final class Nulls {
  private Nulls() {}

  /**
   * Replaces one property if it is null, or else its items or entries that are.
   *
   * @param forValue JSON, or empty to leave the null out; likewise for the items
   * @param names the property's name and its aliases
   */
  public static void replace(Value object, String forValue, String forItems, String... names) {
    if (object.structure() instanceof Members given) {
      Members replaced = given.withNoMembers();
      for (int i = 0; i < given.size(); i++) {
        Object value = given.value(i);
        if (Names.find(given.name(i), names) >= 0) {
          value =
              value == Token.NULL
                  ? object.faults.parse(forValue)
                  : inside(value, object.faults.parse(forItems));
        }
        replaced.add(given.name(i), value);
      }
      object.raw = replaced;
    }
  }

  private static Object inside(Object container, Object forNull) {
    if (container instanceof List<?> items) {
      return items.stream()
          .map(item -> item == Token.NULL ? forNull : item)
          .filter(item -> item != Token.MISSING)
          .toList();
    } else if (container instanceof Members entries) {
      Members kept = new Members();
      for (int i = 0; i < entries.size(); i++) {
        Object value = entries.value(i) == Token.NULL ? forNull : entries.value(i);
        if (value != Token.MISSING) {
          kept.add(entries.name(i), value);
        }
      }
      return kept;
    }
    return container;
  }
}
