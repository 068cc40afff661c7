package dev.tenon.agent.rewoo.expression;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What is known of a value before it exists: the shapes that it may have. */
public final class Type {
  /** Of a value that is checked when it arrives. */
  public static final Type ANY = of(Kind.ANY);

  /** Of true and false. */
  public static final Type BOOLEAN = of(Kind.BOOLEAN);

  /** Of any string. */
  public static final Type TEXT = of(Kind.STRING);

  /** Of the items of {@code []}, and of what has a fault already. Nothing objects to it. */
  static final Type NOTHING = new Type(List.of());

  private final List<Shape> shapes;

  /** Whether it, or any part of it, may be the null of a skipped step. */
  final boolean holdsSkipped;

  private Type(List<Shape> shapes) {
    this.shapes = shapes;
    this.holdsSkipped = shapes.stream().anyMatch(Shape::holdsSkipped);
  }

  /** The type of the values that fit the schema. */
  public static Type of(Schema schema) {
    List<Shape> shapes = new ArrayList<>();
    for (Schema plain : schema.alternatives()) {
      String format = plain.node().path("format").asText();
      for (String type : plain.types().isEmpty() ? Set.of("any") : plain.types()) {
        shapes.add(new Shape.Declared(Kind.of(type, format), plain));
      }
    }
    Type type = shapes.isEmpty() ? ANY : new Type(shapes);
    return schema.node().path("nullable").asBoolean() ? type.orAbsent() : type;
  }

  static Type of(Kind kind) {
    return new Type(List.of(new Shape.Plain(kind)));
  }

  static Type ofLiteral(JsonNode value) {
    return new Type(List.of(new Shape.Literal(Kind.of(value), value)));
  }

  /** The type of this JSON, whose missing nodes have the given types in their order. */
  public static Type of(JsonNode frame, Iterator<Type> gaps) {
    if (frame.isArray()) {
      return listOf(union(frame.valueStream().map(item -> of(item, gaps)).toList()));
    } else if (frame.isObject()) {
      Map<String, Type> properties = new LinkedHashMap<>();
      frame.forEachEntry((name, part) -> properties.put(name, of(part, gaps)));
      return objectOf(properties);
    }
    return frame.isMissingNode() ? gaps.next() : ofLiteral(frame);
  }

  /** The type of a list of these. */
  public static Type listOf(Type items) {
    return new Type(List.of(new Shape.ArrayOf(Kind.ARRAY, items)));
  }

  static Type objectOf(Map<String, Type> properties) {
    return new Type(List.of(new Shape.ObjectOf(Kind.OBJECT, properties)));
  }

  static Type union(Collection<Type> types) {
    List<Shape> shapes = new ArrayList<>();
    for (Type type : types) {
      // Not a set, which would hash whole schemas.
      shapes.addAll(type.shapes.stream().filter(shape -> !shapes.contains(shape)).toList());
    }
    return new Type(shapes);
  }

  /** This, or the null of a skipped step, which a use must test for. */
  public Type orSkipped() {
    return union(List.of(this, of(Kind.SKIPPED)));
  }

  Type orAbsent() {
    return union(List.of(this, of(Kind.OPTIONAL)));
  }

  /** What the property of this name can be, if a value can have it. */
  public Optional<Type> property(String name) {
    List<Optional<Type>> each = shapes(Kind.OBJECT).map(shape -> shape.property(name)).toList();
    Type found = union(each.stream().map(type -> type.orElse(of(Kind.OPTIONAL))).toList());
    return each.stream().anyMatch(Optional::isPresent) ? Optional.of(found) : Optional.empty();
  }

  /** What the items can be, if a value can be a list. */
  public Optional<Type> items() {
    List<Type> each = shapes(Kind.ARRAY).map(Shape::items).toList();
    return each.isEmpty() ? Optional.empty() : Optional.of(union(each));
  }

  /** False if it takes only dates, timestamps or durations, and the text is not one in ISO form. */
  public boolean reads(String text) {
    return Times.isInIsoForm(text, kindOfText());
  }

  /** What a property can be whose name is not known yet. */
  Type anyProperty() {
    Stream<String> names = Stream.concat(propertyNames().stream(), Stream.of("\0unlisted"));
    return union(names.flatMap(name -> property(name).stream()).toList());
  }

  /** The names of the properties that a value is known to be able to have. */
  public List<String> propertyNames() {
    return shapes(Kind.OBJECT).flatMap(shape -> shape.propertyNames().stream()).distinct().toList();
  }

  List<Shape> shapes() {
    return shapes;
  }

  /** The shapes that a value of this kind may have. */
  Stream<Shape> shapes(Kind kind) {
    return shapes.stream().filter(shape -> shape.kind() == kind || shape.kind() == Kind.ANY);
  }

  boolean has(Kind kind) {
    return shapes.stream().anyMatch(shape -> shape.kind() == kind);
  }

  Type withoutNull() {
    return without(Kind.NULLS);
  }

  Type without(Set<Kind> kinds) {
    return new Type(shapes.stream().filter(shape -> !kinds.contains(shape.kind())).toList());
  }

  /** Whether it has no other value, as the result of a void tool has none. */
  public boolean isOnlyNull() {
    return !shapes.isEmpty() && withoutNull().shapes.isEmpty();
  }

  /** Its kinds but null. Where a string may be of several kinds, it is a plain one. */
  Set<Kind> kinds() {
    Set<Kind> kinds =
        withoutNull().shapes.stream().map(Shape::kind).collect(toCollection(LinkedHashSet::new));
    if (kinds.stream().filter(kind -> kind == Kind.ANY || Kind.TEXTS.contains(kind)).count() > 1) {
      kinds.removeAll(Kind.TIMES);
      kinds.add(Kind.STRING);
    }
    return kinds;
  }

  /** What a string of this type stands for. */
  Kind kindOfText() {
    return kinds().stream().filter(Kind.TIMES::contains).findAny().orElse(Kind.STRING);
  }

  /** The only values that it can have but null, if they are listed. */
  List<String> constants() {
    List<Shape> present = withoutNull().shapes;
    return present.stream().anyMatch(shape -> shape.constants().isEmpty())
        ? List.of()
        : present.stream().flatMap(one -> one.constants().stream()).map(Json::display).toList();
  }

  /** Its kinds in a few words. */
  String brief() {
    return kinds().isEmpty()
        ? "null"
        : kinds().stream().map(Kind::toString).collect(joining(" or "));
  }

  /** In words, with its values, properties or items. */
  @Override
  public String toString() {
    Type items = items().orElse(NOTHING);
    return kinds().equals(Set.of(Kind.ARRAY)) && !items.kinds().isEmpty() && !items.has(Kind.ANY)
        ? "array of " + items.outline()
        : outline();
  }

  private String outline() {
    if (!constants().isEmpty()) {
      return "one of " + Names.list(constants());
    }
    List<String> properties =
        propertyNames().stream()
            .map(name -> name + ": " + property(name).orElseThrow().brief())
            .toList();
    if (!properties.isEmpty()) {
      return "object with " + Names.list(properties);
    }
    boolean isText = kinds().size() == 1 && Kind.TEXTS.containsAll(kinds());
    String format = isText ? withoutNull().shapes.get(0).format() : "";
    return format.isEmpty() ? brief() : "string as " + format;
  }
}
