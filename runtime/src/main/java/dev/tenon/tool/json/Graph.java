package dev.tenon.tool.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one piece of JSON that others may point to. Generated code makes such an object
 * before it reads the objects inside it, so that those can point back.
 */
public final class Graph {
  /** An object with its JSON. It is null if a fault kept it from being made. */
  private record Node(Class<?> type, @Nullable Object made, Object json, @Nullable String id) {}

  private final Map<String, Map<Class<?>, Node>> byId = new HashMap<>();
  private final IdentityHashMap<Place, Node> byPlace = new IdentityHashMap<>();

  private final IdentityHashMap<Object, Object> references = new IdentityHashMap<>();

  Graph() {}

  /** Notes an entity that was made from its id alone. Its other properties are not the row's. */
  public static void addReference(Value in, Object entity, Object id) {
    in.faults.graph().references.put(entity, id);
  }

  /** The id from which an entity was made, or null for any other value. */
  @Nullable Object idOfReference(Object value) {
    return references.get(value);
  }

  /** Notes an object, under the value of its id property if it has one. */
  public static void add(Value in, Class<?> type, @Nullable String idName, @Nullable Object made) {
    Graph graph = in.faults.graph();
    Node node = new Node(type, made, in.raw, idName == null ? null : in.get(idName).text());
    graph.byPlace.put(in, node);
    if (node.id() != null) {
      graph.byId.computeIfAbsent(node.id(), first -> new LinkedHashMap<>()).put(type, node);
    }
  }

  /** Whether a single value stands in an object's place. */
  public static boolean isId(Value in) {
    return !(in.structure() instanceof Members) && in.text() != null && in.isGiven();
  }

  /** Whether this is the id of something that the JSON does not hold. */
  public static boolean isForeignId(Value in, Class<?> type) {
    return isId(in) && nodeOf(in, type) == null;
  }

  /** The object that has this id. It must enclose this place, or have come before. */
  public static <T> @Nullable T find(Value in, Class<T> type) {
    Node node = nodeOf(in, type);
    if (node != null) {
      return made(node, in, type);
    } else if (in.faults.gaps() > 0) {
      in.faults.leaveGap(); // The id may be that of an object that could not be read.
    } else {
      in.mismatch("the whole object, as none that was given before has this id");
    }
    return null;
  }

  /**
   * The entity that was made from the same JSON before, if any. JPA refuses to save two objects
   * that stand for one row.
   */
  public static <T> @Nullable T repeated(Value in, Class<T> type, String idName) {
    String id = in.get(idName).text();
    Node node = isStored(id) ? in.faults.graph().byId.getOrDefault(id, Map.of()).get(type) : null;
    return node != null && isSame(node.json(), in.raw) ? type.cast(node.made()) : null;
  }

  /** What a property that is left out points to: the enclosing object, if no id could name that. */
  public static <T> @Nullable T parent(Value in, String name, Class<T> type) {
    Place above = in.parent;
    while (above != null && !in.faults.graph().byPlace.containsKey(above)) {
      above = above.parent;
    }
    Node node = in.faults.graph().byPlace.get(above);
    if (node != null && !isStored(node.id()) && type.isAssignableFrom(node.type())) {
      return made(node, in, type);
    }
    in.requireStated(name);
    return null;
  }

  /** Refuses a stored entity without these relations, whose rows saving it would delete. */
  public static void requireIfStored(Value in, @Nullable String idName, String... names) {
    boolean mayBeStored = idName == null || isStored(in.get(idName).text());
    for (String name : names) {
      if (mayBeStored && !in.get(name).isStated()) {
        in.get(name).mismatch("all its items, as saving without them would remove them");
      }
    }
  }

  /** The objects that a property holds: itself, or its items or values. */
  public static <T> List<T> children(@Nullable Object value, Class<T> type) {
    List<T> children = new ArrayList<>();
    if (type.isInstance(value)) {
      children.add(type.cast(value));
    } else if (value instanceof Iterable<?> items) {
      items.forEach(item -> children.addAll(children(item, type)));
    } else if (value instanceof Map<?, ?> map) {
      return children(map.values(), type);
    } else if (value instanceof Object[] items) {
      return children(Arrays.asList(items), type);
    } else if (value instanceof Optional<?> optional) {
      return children(optional.orElse(null), type);
    }
    return children;
  }

  private static @Nullable Node nodeOf(Value in, Class<?> type) {
    return in.faults.graph().byId.getOrDefault(in.text(), Map.of()).values().stream()
        .filter(node -> type.isAssignableFrom(node.type()))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  private static <T> @Nullable T made(Node node, Value in, Class<T> type) {
    if (node.made() == null) {
      in.faults.leaveGap();
    }
    return type.cast(node.made());
  }

  /** A new row has no id yet, which a primitive spells as 0. */
  private static boolean isStored(@Nullable String id) {
    return id != null && !id.isEmpty() && !id.equals("0");
  }

  private static boolean isSame(Object one, Object other) {
    if (one instanceof Members a && other instanceof Members b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size())
              .allMatch(i -> a.name(i).equals(b.name(i)) && isSame(a.value(i), b.value(i)));
    } else if (one instanceof List<?> a && other instanceof List<?> b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> isSame(a.get(i), b.get(i)));
    }
    return one.equals(other);
  }
}
