package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Property.Presence;
import dev.tenon.processor.model.Relations;
import dev.tenon.processor.model.Traits;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Jpa;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;

/** Reads how the objects of an input point to each other: by ids, and back at their holders. */
final class RelationReader {
  private final ShapeReader shapes;
  private final Reading reading;
  private final JavaType type;

  RelationReader(ShapeReader shapes, JavaType type) {
    this.shapes = shapes;
    this.reading = shapes.reading;
    this.type = type;
  }

  Relations read(Map<Candidate, Property> properties, List<Relations.Column> unset) {
    List<Relations.Link> links = new ArrayList<>();
    properties.forEach((candidate, property) -> link(candidate, property).ifPresent(links::add));
    return new Relations(
        links,
        names(properties, (one, property) -> Jpa.isForeignKey(one.marks())),
        names(
            properties,
            (one, property) ->
                Jpa.ownsRows(one.marks())
                    && !one.isFilteredOut
                    && !property.isRequired(Direction.INPUT)),
        names(properties, (one, property) -> mayBeParent(property, properties.values())),
        names(properties, (one, property) -> Jpa.isSavedApart(one.marks())),
        unset);
  }

  /** An id that Jackson makes up is read like a property, and set nowhere. */
  Property generatedId(Traits.Identity identity, Site site) {
    Class<?> idClass = identity.source() == Traits.Source.SEQUENCE ? Integer.class : String.class;
    JavaType idType = shapes.types.of(reading.program.elements.getTypeElement(idClass.getName()));
    return new Property(
        identity.name(),
        "objectId",
        List.of(),
        "Stands for this object where it occurs again.",
        shapes.slot(idType, site).withNullable(true),
        null,
        Presence.BY_TYPE,
        Property.Omission.NEVER,
        null,
        site);
  }

  /** A second property of the type, or a link such as {@code next}, could mean something else. */
  private boolean mayBeParent(Property property, Collection<Property> all) {
    TypeName target = property.slot().type();
    return property.presence() == Presence.STATED
        && all.stream().filter(one -> one.slot().type().equals(target)).count() == 1
        && (!target.equals(type.name()) || property.javaName().startsWith("parent"));
  }

  private Optional<Relations.Link> link(Candidate holder, Property property) {
    Optional<String> managed = referenceName(holder, "JsonManagedReference");
    Optional<String> mappedBy = Jpa.mappedBy(holder.marks());
    JavaType child = holder.accessor(Direction.INPUT, reading).map(Accessor::type).orElse(null);
    if (child == null || (managed.isEmpty() && mappedBy.isEmpty())) {
      return Optional.empty();
    }
    JavaType item = itemOf(child);
    if (!item.isDeclared() || !reading.canSee(item.declaration())) {
      return Optional.empty();
    }
    Members ofItem = new Members(shapes, item);
    Optional<Candidate> back =
        ofItem.all().stream()
            .filter(
                one ->
                    managed.isPresent() && referenceName(one, "JsonBackReference").equals(managed))
            .findFirst();
    Candidate target = back.or(() -> mappedBy.flatMap(ofItem::named)).orElse(null);
    if (target == null) {
      return Optional.empty();
    }
    Site site = property.site();
    Optional<Accessor> setter =
        Stream.concat(target.setters.stream(), Stream.ofNullable(target.field))
            .filter(
                one ->
                    item.declaration().getKind() != ElementKind.RECORD && takesHolder(one.type()))
            .findFirst();
    if (setter.isEmpty() && back.isPresent()) {
      String why =
          "its @JsonBackReference cannot be set to a " + type.display() + ". Give it a setter";
      reading.report.add(Problem.NO_CONSTRUCTOR, site, item.display(), why);
    }
    Accessor getter =
        back.isPresent() ? null : target.getter != null ? target.getter : target.field;
    return setter.map(
        one ->
            new Relations.Link(
                property.name(),
                target.javaName,
                item.erasure(),
                one.setter(reading, site),
                getter == null ? null : getter.getter(reading, site)));
  }

  private JavaType itemOf(JavaType container) {
    if (container.isArray()) {
      return itemOf(container.arguments().get(0));
    }
    return Stream.of("java.util.Map", "java.util.Collection", "java.util.Optional")
        .flatMap(name -> shapes.types.asSuper(container, name).stream())
        .findFirst()
        .map(known -> itemOf(known.arguments().get(known.arguments().size() - 1)))
        .orElse(container);
  }

  private boolean takesHolder(JavaType parameter) {
    return shapes.types.hierarchy(type).stream()
        .anyMatch(above -> above.erasure().equals(parameter.erasure()));
  }

  private static Optional<String> referenceName(Candidate candidate, String annotation) {
    return candidate
        .marks()
        .jackson(annotation)
        .map(mark -> mark.text("value", "defaultReference"));
  }

  private static List<String> names(
      Map<Candidate, Property> properties, BiPredicate<Candidate, Property> test) {
    return properties.entrySet().stream()
        .filter(entry -> test.test(entry.getKey(), entry.getValue()))
        .map(entry -> entry.getValue().name())
        .toList();
  }
}
