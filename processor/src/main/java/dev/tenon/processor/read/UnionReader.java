package dev.tenon.processor.read;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Invalid;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.read.JavaTypes.Bindings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/** Reads a sealed type, or one that lists its {@code @JsonSubTypes}. */
final class UnionReader {
  private final ShapeReader shapes;
  private final Reading reading;

  UnionReader(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  Optional<Shape> read(JavaType type, Site site) {
    Marks marks = shapes.classMarks(type);
    List<Mark> listed = new ArrayList<>();
    Set<TypeElement> members = new LinkedHashSet<>();
    collect(type.declaration(), marks, listed, members);
    if (members.equals(Set.of(type.declaration()))) {
      return Optional.empty();
    }
    Site atClass = reading.program.point(site, type.declaration());
    Optional<Mark> info = marks.jackson("JsonTypeInfo");
    info.ifPresent(mark -> checkHonoured(mark, atClass));
    String property = info.map(mark -> mark.text("property", "@type")).orElse("type");
    boolean mayExist =
        info.filter(
                mark ->
                    mark.flag("visible", false)
                        || mark.text("include", "").equals("EXISTING_PROPERTY"))
            .isPresent();
    List<Shape.Variant> variants = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (TypeElement member : members) {
      Site there = reading.program.point(site, member);
      List<String> tags = tags(member, listed);
      tags.stream()
          .filter(tag -> !taken.add(tag))
          .forEach(
              tag ->
                  reading.report.add(
                      Problem.DUPLICATE_CONSTANT, there, type.display(), tag, "@JsonTypeName"));
      if (variant(member, type, there) instanceof Structure structure) {
        for (Property own : structure.properties()) {
          if (own.name().equals(property) && !mayExist) {
            reading.report.add(
                Problem.TAG_CLASH, own.site(), member.getSimpleName(), property, type.display());
          }
        }
        variants.add(
            new Shape.Variant(tags, shapes.isInput() ? structure : without(property, structure)));
      }
    }
    if (variants.isEmpty() && !reading.report.hasErrors()) {
      String why = "none of its variants has these type arguments. Use others";
      return Optional.of(reading.refuse(type, Problem.NO_CONSTRUCTOR, site, type.display(), why));
    }
    return Optional.of(
        new Union(type.name(), shapes.description(type.declaration()), property, variants));
  }

  /** Gathers the classes that can have instances, each after its own subclasses. */
  private void collect(TypeElement type, Marks marks, List<Mark> listed, Set<TypeElement> members) {
    marks.all().stream()
        .filter(mark -> mark.isJackson() && mark.simpleName().equals("JsonSubTypes"))
        .flatMap(mark -> mark.marks("value").stream())
        .filter(entry -> !listed.contains(entry))
        .forEach(listed::add);
    Types types = reading.program.types;
    List<TypeMirror> below = reading.program.permittedSubclasses(type);
    listed.forEach(entry -> below.addAll(entry.types("value")));
    boolean hasSubtypes = false;
    for (TypeMirror subtype : below) {
      if (subtype.getKind() == TypeKind.ERROR) {
        throw new MissingType(subtype.toString());
      }
      if (types.asElement(subtype) instanceof TypeElement element
          && !element.equals(type)
          && types.isSubtype(types.erasure(subtype), types.erasure(type.asType()))) {
        hasSubtypes = true;
        if (!members.contains(element)) {
          collect(element, Marks.on(element), listed, members);
        }
      }
    }
    if (!hasSubtypes
        || (type.getKind().isClass() && !type.getModifiers().contains(Modifier.ABSTRACT))) {
      members.add(type);
    }
  }

  /** The variant's structure, or another shape if it has been reported or cannot occur. */
  private Shape variant(TypeElement member, JavaType union, Site site) {
    String base = union.declaration().getQualifiedName().toString();
    JavaType own = shapes.types.of(member);
    Optional<Bindings> bindings =
        Bindings.unify(shapes.types.asSuper(own, base).orElseThrow(), union.firm());
    if (bindings.isEmpty() && !union.loose()) {
      return new Invalid(own.name());
    }
    JavaType type = shapes.types.of(member, bindings.orElse(Bindings.NONE)).with(union.marks());
    reading.program.awaitLombok(member);
    String why = null;
    if (member.getKind() == ElementKind.ENUM
        || new ValueClassReader(shapes).jsonValue(type, site).isPresent()
        || Unsupported.advice(type, shapes.types).isPresent()) {
      why = "it is not a JSON object, so it has no place for a tag. Wrap it in a record";
    } else if (type.flatten().anyMatch(JavaType::isVariable)) {
      why =
          "it has a type variable that " + union.display() + " does not bind. Remove the variable";
    }
    if (why != null) {
      return reading.refuse(
          type, Problem.BAD_VARIANT, site, member.getSimpleName(), union.display(), why);
    }
    return reading.requireVisible(type, site)
        ? new StructureReader(shapes).read(type, site, true)
        : new Invalid(type.name());
  }

  private List<String> tags(TypeElement member, List<Mark> listed) {
    List<String> tags =
        listed.stream()
            .filter(
                entry ->
                    member.equals(reading.program.types.asElement(entry.types("value").get(0))))
            .flatMap(
                entry -> Stream.concat(entry.texts("name").stream(), entry.texts("names").stream()))
            .filter(tag -> !tag.isEmpty())
            .distinct()
            .toList();
    return tags.isEmpty()
        ? List.of(
            Marks.on(member)
                .text("value", "JsonTypeName")
                .orElse(member.getSimpleName().toString()))
        : tags;
  }

  private void checkHonoured(Mark info, Site site) {
    if (!Set.of("NAME", "SIMPLE_NAME").contains(info.text("use", ""))
        || !Set.of("PROPERTY", "EXISTING_PROPERTY").contains(info.text("include", "PROPERTY"))) {
      String why =
          "variants are told apart by a name in a property; write use = Id.NAME and leave out include";
      reading.report.add(Problem.IGNORED_ANNOTATION, site, "JsonTypeInfo", why);
    } else if (info.has("defaultImpl") && shapes.isInput()) {
      String why = "an object without a known tag is refused; leave out defaultImpl";
      reading.report.add(Problem.IGNORED_ANNOTATION, site, "JsonTypeInfo(defaultImpl)", why);
    }
  }

  /** The tag is written in place of a property of its name. */
  private static Structure without(String name, Structure structure) {
    List<Property> others =
        structure.properties().stream().filter(one -> !one.name().equals(name)).toList();
    return new Structure(
        structure.type(), structure.description(), others, null, false, structure.traits());
  }
}
