package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Codec;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes.Bindings;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Reads what {@code @JsonSerialize} and {@code @JsonDeserialize} say, of Jackson 2 or 3. */
final class CustomForms {
  /** Says that a value has the form of its type, whatever serializer its class names. */
  static final Marks PLAIN = Marks.bare("plain form");

  /** Says that a value is written as its declared class, without what its real one adds. */
  static final Mark EXACT = new Mark("exact class", Map.of());

  /** The usual forms of times, which Tenon has itself. */
  private static final String STANDARD =
      ".*\\.jackson\\.(datatype\\.jsr310|databind\\.ext\\.javatime)\\.(de)?ser\\.\\w+|.*\\.None";

  private final ShapeReader shapes;
  private final Reading reading;
  private final String annotation;

  CustomForms(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
    this.annotation = shapes.isInput() ? "JsonDeserialize" : "JsonSerialize";
  }

  /** The value's shape, if an annotation on it or on its class takes over from its type. */
  Optional<Shape> read(JavaType type, Site site) {
    Marks ofClass = type.marks().all().containsAll(PLAIN.all()) ? Marks.NONE : ofClass(type);
    Codecs codecs = new Codecs(shapes, type, site);
    return type.marks()
        .jackson(annotation)
        .flatMap(mark -> custom(type, mark, site))
        .or(() -> raw(type, codecs))
        .or(() -> ofClass.jackson(annotation).flatMap(mark -> custom(type, mark, site)))
        .or(() -> Formats.read(shapes, type, type.marks().and(ofClass), site));
  }

  /** The shape of a map's key, if a serializer for keys gives it. */
  Optional<Shape> key(JavaType map, JavaType key, Site site) {
    Optional<Mark> custom =
        Stream.of(map.marks(), ofClass(map), ofClass(key))
            .flatMap(marks -> marks.jackson(annotation).stream())
            .filter(mark -> named(mark, "keyUsing").isPresent())
            .findFirst();
    boolean hasKeyGetter =
        !shapes.isInput()
            && key.isDeclared()
            && reading.program.members(key.declaration()).stream()
                .anyMatch(member -> Marks.on(member).isSet("JsonKey"));
    if (custom.isEmpty() && !hasKeyGetter) {
      return Optional.empty();
    }
    Marks marks = new Marks(custom.map(mark -> renamed(mark, "key", "key")).stream().toList());
    boolean isJackson3 = custom.filter(CustomForms::isOfJackson3).isPresent();
    return Optional.of(
        new Codecs(shapes, key, site).mapped(marks, true, isJackson3, ScalarKind.STRING, ""));
  }

  /** The type without the serializer or the format of its class. */
  JavaType plain(JavaType type) {
    Marks unformatted =
        new Marks(
            ofClass(type).jackson("JsonFormat").map(own -> new Mark(own.name(), Map.of())).stream()
                .toList());
    return type.with(PLAIN.and(unformatted));
  }

  /** What a container's annotations say about each of its values. */
  Marks ofItems(JavaType container) {
    Marks marks = container.marks().and(ofClass(container));
    Optional<Mark> items =
        marks
            .jackson(annotation)
            .map(mark -> renamed(mark, "content", ""))
            .filter(mark -> !mark.values().isEmpty());
    Marks own = container.marks().only(mark -> !mark.isJackson() && !isAboutTheContainer(mark));
    return items.map(mark -> new Marks(List.of(mark)).and(own)).orElse(Marks.NONE);
  }

  /** The class that {@code as} names: one below the declared type for an input, else one above. */
  Optional<JavaType> retyped(JavaType type) {
    if (!type.isDeclared()) {
      return Optional.empty();
    }
    List<Mark> marks =
        Stream.of(type.marks(), ofClass(type))
            .flatMap(some -> some.jackson(annotation).stream())
            .toList();
    Optional<TypeElement> named =
        marks.stream().flatMap(mark -> named(mark, "as").stream()).findFirst();
    if (shapes.isInput()) {
      return narrowed(type, named);
    }
    boolean isStatic = marks.stream().anyMatch(mark -> mark.text("typing", "").equals("STATIC"));
    return named
        .flatMap(above -> shapes.types.asSuper(type, above.getQualifiedName().toString()))
        .or(() -> Optional.of(type).filter(unused -> isStatic))
        .map(exact -> exact.with(type.marks().and(new Marks(List.of(EXACT)))));
  }

  private Optional<JavaType> narrowed(JavaType type, Optional<TypeElement> named) {
    String base = type.declaration().getQualifiedName().toString();
    return named
        .filter(below -> !below.equals(type.declaration()))
        .flatMap(
            below ->
                shapes
                    .types
                    .asSuper(shapes.types.of(below), base)
                    .flatMap(above -> Bindings.unify(above, type.firm()))
                    .map(bindings -> shapes.types.of(below, bindings).with(type.marks())));
  }

  /** Whether a class has a serializer or a converter of its own. */
  boolean isCustom(Marks ofClass) {
    return ofClass.jackson(annotation).stream()
        .anyMatch(mark -> named(mark, "using").or(() -> named(mark, "converter")).isPresent());
  }

  private Optional<Shape> custom(JavaType type, Mark mark, Site site) {
    Codecs codecs = new Codecs(shapes, type, site);
    Optional<TypeElement> using = named(mark, "using");
    Optional<TypeElement> converter = named(mark, "converter");
    Optional<TypeElement> forNull = named(mark, "nullsUsing");
    Optional<TypeElement> unmade =
        Stream.of(using, converter, forNull)
            .flatMap(Optional::stream)
            .filter(one -> !canBeMade(one, converter.equals(Optional.of(one))))
            .findFirst();
    if (unmade.isPresent()) {
      String mend =
          "Give " + unmade.get().getSimpleName() + " a public constructor that takes nothing";
      return Optional.of(codecs.refuse(annotation, mend));
    } else if (using.isEmpty() && forNull.isEmpty()) {
      return converter.map(one -> converted(type, one, site));
    }
    boolean isText =
        using
            .filter(one -> one.toString().matches(".*\\.jackson\\..*\\.ToStringSerializer"))
            .isPresent();
    if (isText && converter.isEmpty() && forNull.isEmpty()) {
      return Optional.of(codecs.of(new Codec.Text(), ScalarKind.STRING, ""));
    }
    String hint = shapes.isInput() ? "Stands for a " + type.display() : "";
    return Optional.of(
        codecs.mapped(type.marks(), false, isOfJackson3(mark), ScalarKind.ANY, hint));
  }

  /** A converter needs no mapper, and its other type gives the schema. */
  private Shape converted(JavaType type, TypeElement converter, Site site) {
    JavaType own = shapes.types.of(converter);
    JavaType wire =
        shapes.types.hierarchy(own).stream()
            .filter(above -> above.erasure().toString().endsWith(".databind.util.Converter"))
            .findFirst()
            .orElseThrow()
            .arguments()
            .get(shapes.isInput() ? 0 : 1);
    reading.requireVisible(own, site);
    boolean isSame = wire.erasure().equals(type.erasure());
    Marks marks = type.marks().only(mark -> mark.simpleName().equals("JsonFormat"));
    Member convert =
        new Member(Member.Kind.EXPRESSION, own.erasure(), "new $type().convert($wire)");
    return shapes.converted(type, wire.with(isSame ? marks.and(PLAIN) : marks), convert, site);
  }

  private Optional<Shape> raw(JavaType type, Codecs codecs) {
    boolean isRaw =
        type.marks().isSet("JsonRawValue") && (!shapes.isInput() || type.is("java.lang.String"));
    return isRaw ? Optional.of(codecs.of(new Codec.Raw(), ScalarKind.ANY, "")) : Optional.empty();
  }

  Marks ofClass(JavaType type) {
    return type.isDeclared() && !Program.isPlatform(type.declaration())
        ? shapes.classMarks(type.withOnly(Marks.NONE))
        : Marks.NONE;
  }

  private Optional<TypeElement> named(Mark mark, String member) {
    return mark.types(member).stream()
        .map(type -> (TypeElement) reading.program.types.asElement(type))
        .filter(type -> type != null && !type.toString().matches(STANDARD + "|java.lang.Void"))
        .findFirst();
  }

  /** Databind can call a constructor that generated code cannot see. */
  private boolean canBeMade(TypeElement type, boolean byGeneratedCode) {
    return ElementFilter.constructorsIn(reading.program.members(type)).stream()
        .anyMatch(
            made -> made.getParameters().isEmpty() && (!byGeneratedCode || reading.canSee(made)));
  }

  private boolean isAboutTheContainer(Mark mark) {
    return PLAIN.all().contains(mark)
        || mark.name().startsWith(Marks.TENON)
        || mark.name().matches(".*\\.(validation|validator)\\..*|.*(Null(able)?|null)");
  }

  /** The annotation with just the members that have this prefix, under another. */
  private static Mark renamed(Mark mark, String prefix, String other) {
    Map<String, Object> values = new TreeMap<>();
    for (String member : List.of("Using", "Converter", "As")) {
      Object value = mark.values().get(prefix + member);
      if (value != null) {
        values.put(other.isEmpty() ? member.toLowerCase(Locale.ROOT) : other + member, value);
      }
    }
    return new Mark(mark.name(), values);
  }

  private static boolean isOfJackson3(Mark mark) {
    return mark.name().startsWith("tools.jackson.");
  }
}
