package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Spread;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes.Bindings;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.util.ElementFilter;

/** Reads {@code @JsonUnwrapped}, {@code @JsonAnyGetter} and {@code @JsonAnySetter} in one class. */
final class Spreads {
  private final ShapeReader shapes;
  private final JavaType type;
  private final Members members;
  private final ClassRules rules;
  private final boolean isVariant;
  private final String any;
  private final List<Candidate> candidates = new ArrayList<>();

  Spreads(ShapeReader shapes, JavaType type, Members members, ClassRules rules, boolean isVariant) {
    this.shapes = shapes;
    this.type = type;
    this.members = members;
    this.rules = rules;
    this.isVariant = isVariant;
    this.any = shapes.isInput() ? "JsonAnySetter" : "JsonAnyGetter";
  }

  /** The class's candidates, with one at the end for the map of all other names, if it has that. */
  List<Candidate> candidates(Optional<JavaType> builder, Site site) {
    Optional<Candidate> others = Optional.empty();
    for (Candidate candidate : members.all()) {
      Optional<Accessor> marked =
          candidate.accessors().filter(one -> isOn(one.marks(), any)).findFirst();
      if (marked.isPresent()) {
        others =
            Optional.of(
                candidate.parameter == null ? alone(candidate.javaName, marked.get()) : candidate);
      } else if (!isOn(candidate.marks(), "JsonAnyGetter")) {
        candidates.add(candidate);
      }
    }
    for (Element member : members.others()) {
      if (member instanceof ExecutableElement method && isOn(Marks.on(method), any)) {
        others =
            accessor(method, type, site).map(one -> alone("any" + method.getSimpleName(), one));
      }
    }
    for (Element member : builder.map(own -> new Members(shapes, own).others()).orElse(List.of())) {
      if (member instanceof ExecutableElement method && isOn(Marks.on(method), any)) {
        others =
            accessor(method, builder.orElseThrow(), site)
                .map(one -> alone("any" + method.getSimpleName(), one));
        others.ifPresent(candidate -> candidate.isBuilt = true);
      }
    }
    others.ifPresent(candidates::add);
    return candidates;
  }

  /** The property, with what it holds among its owner's if an annotation asks for that. */
  Property spread(Candidate candidate, Property property) {
    Shape held = property.slot().onTheWire().shape();
    Marks marks = candidate.marks();
    if (isOn(marks, any)) {
      return asMap(candidate, property, held);
    } else if (!isOn(marks, "JsonUnwrapped")) {
      return property;
    } else if (held instanceof Shape.Scalar scalar && scalar.kind().isAnyJson()) {
      return refuse(property, "JsonUnwrapped", "Declare the property as a record or a bean");
    } else if (!(held instanceof Shape.Reference)
        || shapes.reading.definitions().resolve(held) instanceof Shape.Enumeration) {
      return property; // Jackson too unwraps only objects with properties.
    }
    Mark unwrapped = marks.jackson("JsonUnwrapped").orElseThrow();
    Spread spread =
        new Spread(
            false, unwrapped.text("prefix", ""), unwrapped.text("suffix", ""), reserved(false));
    return property.spreadAs(spread, property.member());
  }

  private Property asMap(Candidate candidate, Property property, Shape held) {
    if (!(held instanceof Shape.Dictionary || held instanceof Shape.Invalid)) {
      return refuse(property, any, "Put it on a Map that has no serializer of its own");
    }
    Member member = property.member();
    if (member != null && candidate.setters.stream().anyMatch(one -> takesEntry(one.element()))) {
      member =
          new Member(
              Member.Kind.ENTRY_SETTER, member.owner(), member.name(), null, member.kotlin());
    } else if (shapes.isInput()
        && member != null
        && member.kotlin() == null
        && candidate.field != null
        && startsWithAMap(candidate)) {
      member = candidate.field.getter(shapes.reading, property.site()).as(Member.Kind.LIVE_FIELD);
    }
    return property.spreadAs(new Spread(true, "", "", reserved(true)), member);
  }

  /** Jackson adds to such a map, which keeps its entries and its class. */
  private boolean startsWithAMap(Candidate candidate) {
    Program program = shapes.reading.program;
    return ElementFilter.constructorsIn(program.members(type.declaration())).stream()
        .allMatch(
            one -> candidate.fieldIsAmong(program.bodies.of(one, type.declaration()).fields()));
  }

  /** What a class ignores or only writes must not come in through its map. */
  private List<String> reserved(boolean withIgnored) {
    Stream<String> tag =
        Stream.of(rules.marks().text("property", "JsonTypeInfo").orElse("@type"))
            .map(name -> rules.marks().jackson("JsonTypeInfo").isPresent() ? name : "type")
            .filter(name -> isVariant);
    Stream<String> ignored =
        rules.marks().jackson("JsonIgnoreProperties").stream()
            .flatMap(mark -> mark.texts("value").stream());
    Stream<String> own =
        candidates.stream()
            .filter(one -> !isOn(one.marks(), "JsonUnwrapped") && !isOn(one.marks(), any))
            .filter(
                one ->
                    members.isReadable(one.javaName)
                        || (withIgnored && one.marks().isSet("JsonIgnore")))
            .map(rules::nameOf);
    return Stream.of(tag, ignored, own).flatMap(names -> names).toList();
  }

  private Optional<Accessor> accessor(ExecutableElement method, JavaType holder, Site site) {
    JavaType owner =
        shapes.types.hierarchy(holder.firm()).stream()
            .filter(above -> above.declaration().equals(method.getEnclosingElement()))
            .findFirst()
            .orElse(holder);
    if (!shapes.isInput() && Accessor.takesNothing(method)) {
      return Optional.of(Accessor.of(method, owner, shapes.types));
    } else if (!shapes.isInput() || !takesEntry(method) || !shapes.reading.canSee(method)) {
      String mend =
          "Put it on a public method that "
              + (shapes.isInput() ? "takes a name and a value" : "gives a Map");
      shapes.reading.report.add(
          Problem.UNSUPPORTED_ANNOTATION, shapes.reading.program.point(site, method), any, mend);
      return Optional.empty();
    }
    List<JavaType> entry =
        Stream.of(0, 1).map(i -> shapes.types.ofParameter(method, i, Bindings.of(owner))).toList();
    if (entry.get(1).name().isPrimitive()) {
      JavaType box =
          shapes.types.of(
              shapes.reading.program.elements.getTypeElement(entry.get(1).name().box().toString()));
      entry = List.of(entry.get(0), box.with(entry.get(1).marks()));
    }
    JavaType map =
        JavaType.declared(
            shapes.reading.program.elements.getTypeElement("java.util.Map"),
            entry,
            Marks.on(method),
            false);
    return Optional.of(new Accessor(method, owner, map));
  }

  /** A candidate with this accessor alone, since an ignored field often stands behind it. */
  private Candidate alone(String javaName, Accessor accessor) {
    Marks marks = accessor.marks().only(mark -> !mark.simpleName().equals("JsonIgnore"));
    Accessor marked =
        new Accessor(
            accessor.element(),
            accessor.owner(),
            accessor.type().withOnly(marks.and(MemberRules.AS_PROPERTY)));
    Candidate candidate = new Candidate(javaName);
    if (!(accessor.element() instanceof ExecutableElement method)) {
      candidate.field = marked;
    } else if (method.getParameters().isEmpty()) {
      candidate.getter = marked;
    } else {
      candidate.setters.add(marked);
    }
    return candidate;
  }

  private Property refuse(Property property, String annotation, String mend) {
    shapes.reading.report.add(Problem.UNSUPPORTED_ANNOTATION, property.site(), annotation, mend);
    return property;
  }

  private static boolean takesEntry(Element member) {
    return member instanceof ExecutableElement method && method.getParameters().size() == 2;
  }

  private static boolean isOn(Marks marks, String annotation) {
    return marks.jackson(annotation).filter(mark -> mark.flag("enabled", true)).isPresent();
  }
}
