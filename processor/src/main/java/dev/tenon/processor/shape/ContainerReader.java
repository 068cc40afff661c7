package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Dictionary;
import dev.tenon.processor.model.Shape.Enumeration;
import dev.tenon.processor.model.Shape.Invalid;
import dev.tenon.processor.model.Shape.Maybe;
import dev.tenon.processor.model.Shape.Reference;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Shape.Sequence;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.ParamMarks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Reads arrays, collections, maps and the {@code Optional} family. */
final class ContainerReader {
  private static final Map<String, TypeName> PRIMITIVE_OPTIONALS =
      Map.of(
          "java.util.OptionalInt", TypeName.INT,
          "java.util.OptionalLong", TypeName.LONG,
          "java.util.OptionalDouble", TypeName.DOUBLE);

  /** A result's is only ever the first, since the others have adapters that write them. */
  private static final List<String> OPTIONALS =
      List.of("java.util.Optional", Maybe.GUAVA, Maybe.JSON_NULLABLE);

  /** What to make for an interface: the first of these that implements it. */
  private static final List<String> IMPLEMENTATIONS =
      List.of(
          "java.util.ArrayList",
          "java.util.LinkedHashSet",
          "java.util.TreeSet",
          "java.util.ArrayDeque",
          "java.util.LinkedHashMap",
          "java.util.TreeMap",
          "java.util.concurrent.ConcurrentHashMap",
          "java.util.concurrent.ConcurrentSkipListMap",
          "java.util.concurrent.LinkedBlockingDeque");

  private static final List<String> NULL_HOSTILE =
      List.of(
          "java.util.Queue",
          "java.util.SortedSet",
          "java.util.EnumSet",
          "java.util.Hashtable",
          "java.util.concurrent.ConcurrentMap");

  private final ShapeReader shapes;
  private final Reading reading;

  ContainerReader(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  Shape array(JavaType type, Site site) {
    return new Sequence(
        type.name(), type.erasure(), item(type, type.firm().arguments().get(0), site), false);
  }

  Optional<Shape> read(JavaType type, Site site) {
    JavaType firm = type.firm();
    TypeName primitive = PRIMITIVE_OPTIONALS.get(type.name().toString());
    if (primitive != null) {
      return Optional.of(
          maybe(type, new JavaType(primitive, null, List.of(), Marks.NONE, false), site));
    } else if (OPTIONALS.stream().anyMatch(type::is)) {
      return Optional.of(maybe(type, firm.arguments().get(0), site));
    }
    // A class that is merely iterable, such as a page of results, has more to it than its items.
    Optional<JavaType> items =
        type.is("java.lang.Iterable")
            ? Optional.of(firm)
            : shapes.types.asSuper(firm, "java.util.Collection");
    return items
        .map(collection -> sequence(type, collection.arguments().get(0), site))
        .or(
            () ->
                shapes
                    .types
                    .asSuper(firm, "java.util.Map")
                    .map(map -> dictionary(type, map, site)));
  }

  private Shape maybe(JavaType type, JavaType value, Site site) {
    return new Maybe(type.name(), shapes.inner(type, value, site).withNullable(false));
  }

  private Shape sequence(JavaType type, JavaType item, Site site) {
    boolean unique = shapes.types.asSuper(type, "java.util.Set").isPresent();
    if (unique && looksUpHosts(item, site)) {
      return new Invalid(type.name());
    }
    return new Sequence(
        type.name(), implementation(type, item, site), item(type, item, site), unique);
  }

  private Shape dictionary(JavaType type, JavaType map, Site site) {
    JavaType key = map.arguments().get(0);
    if (looksUpHosts(key, site)) {
      return new Invalid(type.name());
    }
    Slot keySlot = shapes.key(type, key, site);
    Shape wire = keySlot.onTheWire().shape();
    boolean fits =
        wire instanceof Invalid
            || (wire instanceof Scalar scalar
                && !List.of("object", "array").contains(scalar.kind().jsonType()))
            || (wire instanceof Reference
                && reading.definitions().resolve(wire) instanceof Enumeration);
    if (!fits || keySlot.isOptional()) {
      return reading.refuse(type, Problem.UNSUPPORTED_KEY, site, key.display());
    }
    Slot value = item(type, map.arguments().get(1), site);
    return new Dictionary(type.name(), implementation(type, key, site), keySlot, value);
  }

  /** Reading arguments must have no effect, but hashing a URL asks a name server about its host. */
  private boolean looksUpHosts(JavaType hashed, Site site) {
    boolean does =
        shapes.isInput() && hashed.is("java.net.URL") && !shapes.hasOwnAdapter(hashed, site);
    if (does) {
      String why = "Telling URLs apart looks up their hosts. Use URI, or a List";
      reading.report.add(Problem.UNSUPPORTED_TYPE, site, "A set of URLs", why);
    }
    return does;
  }

  /** Inside a container, null is one more JSON value for a type that stands for any. */
  private Slot item(JavaType container, JavaType type, Site site) {
    Slot slot = shapes.inner(container, type, site);
    if (shapes.isInput()
        && shapes.types.asSuper(container, "java.util.LinkedList").isEmpty()
        && NULL_HOSTILE.stream()
            .anyMatch(name -> shapes.types.asSuper(container, name).isPresent())) {
      return slot.withNullable(false);
    }
    boolean anyJson = slot.shape() instanceof Scalar scalar && scalar.kind().isAnyJson();
    return anyJson && !ParamMarks.insistsOnValue(type.marks()) ? slot.withNullable(true) : slot;
  }

  private TypeName implementation(JavaType type, JavaType ordered, Site site) {
    if (!shapes.isInput() || type.is("java.util.EnumSet") || type.is("java.util.EnumMap")) {
      return type.name();
    }
    boolean sorted =
        Stream.of("java.util.SortedSet", "java.util.SortedMap", "java.util.PriorityQueue")
            .anyMatch(name -> shapes.types.asSuper(type, name).isPresent());
    if (sorted && shapes.types.asSuper(ordered, "java.lang.Comparable").isEmpty()) {
      String why = ordered.display() + " is not Comparable. Use a Set or a Map that is not sorted";
      reading.report.add(Problem.NO_CONSTRUCTOR, site, type.display(), why);
    }
    if (canBeMade(type.declaration())) {
      return type.name();
    }
    String wanted = type.declaration().getQualifiedName().toString();
    for (String name : IMPLEMENTATIONS) {
      TypeElement candidate = reading.program.elements.getTypeElement(name);
      if (shapes.types.asSuper(shapes.types.of(candidate), wanted).isPresent()
          && candidate.getTypeParameters().size() == type.arguments().size()) {
        return JavaType.declared(candidate, type.arguments(), Marks.NONE, false).name();
      }
    }
    String why =
        "it has no constructor without arguments. Use a List, Set or Map, or a @ToolAdapter";
    reading.report.add(Problem.NO_CONSTRUCTOR, site, type.display(), why);
    return type.name();
  }

  private boolean canBeMade(TypeElement type) {
    return Creators.isConcrete(type)
        && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
            .anyMatch(made -> made.getParameters().isEmpty() && reading.canSee(made));
  }
}
