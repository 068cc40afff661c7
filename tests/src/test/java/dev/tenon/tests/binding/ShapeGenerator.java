package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.tests.binding.ObjectShape.Property;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Makes up types, nested at will, and keeps the declarations that they need. */
final class ShapeGenerator {
  private static final List<EnumShape> ENUMS =
      List.of(
          new EnumShape("Plain", ExactJson.values("'RED', 'DARK_RED', 'darkRed'")),
          new EnumShape("Renamed", ExactJson.values("'in stock', 'a\\'b', 'OTHER'")),
          new EnumShape("Coded", ExactJson.values("'x-1', 'X_1'")),
          new EnumShape("Numbered", ExactJson.values("10, -20")));

  private final Random random;
  private final Declarations declarations = new Declarations();
  private final List<Shape> declared = new ArrayList<>();
  private int names;

  ShapeGenerator(Random random) {
    this.random = random;
  }

  Declarations declarations() {
    return declarations;
  }

  /** From one to three properties, some renamed, optional or with a default. */
  List<Property> properties(int depth) {
    return Stream.generate(() -> property(depth)).limit(1 + random.nextInt(3)).toList();
  }

  /** A type that is neither primitive nor optional. */
  Shape reference(int depth) {
    if (depth <= 0) {
      return leaf();
    }
    return switch (random.nextInt(12)) {
      case 0 -> leaf();
      case 1, 2 -> collection(depth - 1);
      case 3 -> array(depth - 1);
      case 4, 5 -> map(depth - 1);
      case 6 -> generic(depth - 1);
      case 7 -> declared.isEmpty() ? leaf() : Shape.pick(declared, random);
      case 8 -> remembered(union(depth - 1));
      default -> remembered(object(depth - 1));
    };
  }

  private Shape leaf() {
    return switch (random.nextInt(6)) {
      case 0 -> Shape.pick(ENUMS, random);
      case 1, 2 -> Shape.pick(Scalars.CONSTRAINED, random);
      default -> Shape.pick(Scalars.PLAIN, random);
    };
  }

  private Property property(int depth) {
    String name = "value" + names++;
    Shape shape =
        random.nextInt(6) == 0
            ? Shape.pick(Scalars.PRIMITIVE, random)
            : perhapsAbsent(reference(depth));
    String other = Shape.pick(List.of("snake_", "a b ", "$", "\u00e9\"\\"), random) + name;
    String literal = Declarations.literal(other);
    return switch (random.nextInt(8)) {
      case 0 -> new Property(name, other, "@Param(name = " + literal + ") ", shape, null);
      case 1 -> new Property(name, other, "@JsonProperty(" + literal + ") ", shape, null);
      case 2, 3 -> withDefault(name, shape);
      default -> new Property(name, shape);
    };
  }

  private Property withDefault(String name, Shape shape) {
    if (shape instanceof MaybeShape
        || (shape instanceof ScalarShape scalar && scalar.isAnyJson())) {
      return new Property(name, shape);
    }
    JsonNode fallback = shape.sample(random, 2);
    String text = Declarations.defaultLiteral(fallback);
    return new Property(name, name, "@Param(defaultValue = " + text + ") ", shape, fallback);
  }

  private Shape perhapsAbsent(Shape shape) {
    // In front of an array, @Nullable is about its items. @NotBlank and @NotEmpty overrule it.
    boolean takesNullable = !shape.type().endsWith("]") && !shape.marks().contains("@Not");
    return switch (random.nextInt(12)) {
      case 0, 1 -> new MaybeShape("", "Optional<" + shape.declared() + ">", shape);
      case 2, 3 ->
          takesNullable ? new MaybeShape("@Nullable " + shape.marks(), shape.type(), shape) : shape;
      case 4 -> primitiveOptional();
      default -> shape;
    };
  }

  private Shape primitiveOptional() {
    String kind = Shape.pick(List.of("Int", "Long", "Double"), random);
    return new MaybeShape("", "Optional" + kind, Scalars.named(kind.replace("Int", "Integer")));
  }

  private Shape collection(int depth) {
    String raw =
        Shape.pick(
            List.of(
                "List",
                "List",
                "Set",
                "Set",
                "Collection",
                "Iterable",
                "Deque",
                "LinkedList",
                "SortedSet",
                "EnumSet"),
            random);
    Shape item =
        switch (raw) {
          case "SortedSet" ->
              Scalars.named(Shape.pick(List.of("String", "Long", "LocalDate"), random));
          case "EnumSet" -> Shape.pick(ENUMS, random);
          case "Deque" -> reference(depth);
          default -> perhapsAbsent(reference(depth));
        };
    boolean wildcard = raw.equals("List") && random.nextInt(3) == 0;
    return new SequenceShape(
        size(), raw + (wildcard ? "<? extends " : "<") + item.declared() + ">", item);
  }

  private Shape array(int depth) {
    Shape item = random.nextBoolean() ? Shape.pick(Scalars.PRIMITIVE, random) : reference(depth);
    if (item.type().equals("byte") || item.type().equals("char")) {
      return Scalars.named("byte[]"); // An array of either is a string.
    }
    // An annotation in front of an array would be about the array as much as about its items.
    return item.marks().isEmpty() ? new SequenceShape("", item.type() + "[]", item) : item;
  }

  private Shape map(int depth) {
    Shape key =
        random.nextInt(4) == 0 ? Shape.pick(ENUMS, random) : Shape.pick(Scalars.KEYS, random);
    String raw =
        Shape.pick(
            List.of(
                "Map",
                "Map",
                "HashMap",
                key instanceof EnumShape ? "EnumMap" : "Map",
                key.type().equals("Long") ? "SortedMap" : "Map"),
            random);
    Shape value = perhapsAbsent(reference(depth));
    return new MapShape(
        size(), raw + "<" + key.declared() + ", " + value.declared() + ">", key, value);
  }

  private String size() {
    return Shape.pick(List.of("", "", "", "@Size(min = 1, max = 3) ", "@NotEmpty "), random);
  }

  /** A generic record, or a generic class that only its adapters can make. */
  private Shape generic(int depth) {
    Shape argument = reference(depth);
    String raw = random.nextBoolean() ? "Box" : "Page";
    return new ObjectShape(
        raw + "<" + argument.declared() + ">",
        List.of(
            new Property("first", argument),
            new Property("rest", new SequenceShape("", "List<T>", argument))));
  }

  private Shape object(int depth) {
    ObjectShape object = new ObjectShape("Type" + names++, properties(depth));
    perhapsRecur(object, object);
    declarations.add(object, Shape.pick(List.of(Declarations.Style.values()), random));
    return object;
  }

  private Shape union(int depth) {
    boolean sealed = random.nextBoolean();
    UnionShape union =
        new UnionShape("Union" + names++, sealed ? "type" : "kind", new LinkedHashMap<>());
    for (int i = random.nextInt(3); i >= 0; i--) {
      ObjectShape variant =
          new ObjectShape("Variant" + names++, i == 2 ? List.of() : properties(depth));
      perhapsRecur(variant, union);
      union.variants().put(sealed ? variant.type() : "tag-" + i, variant);
    }
    declarations.add(union, sealed);
    return union;
  }

  private void perhapsRecur(ObjectShape object, Shape whole) {
    switch (random.nextInt(6)) {
      case 0 ->
          object
              .properties()
              .add(
                  new Property(
                      "parts", new SequenceShape("", "List<" + whole.type() + ">", whole)));
      case 1 ->
          object
              .properties()
              .add(new Property("next", new MaybeShape("@Nullable ", whole.type(), whole)));
      default -> {}
    }
  }

  private Shape remembered(Shape shape) {
    declared.add(shape);
    return shape;
  }
}
