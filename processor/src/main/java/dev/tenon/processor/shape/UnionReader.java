package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Invalid;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.model.Shape.Union.Tagging;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes.Bindings;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MissingType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
  private static final Map<String, String> USUAL_PROPERTIES =
      Map.of("", "type", "CLASS", "@class", "MINIMAL_CLASS", "@c");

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
    Site atClass = reading.program.point(site, type.declaration());
    Optional<Mark> info = marks.jackson("JsonTypeInfo");
    Tagging tagging = info.map(mark -> tagging(mark, atClass)).orElse(Tagging.PROPERTY);
    // Jackson tags a variant even where it is declared by its own class.
    boolean isTagged =
        info.isPresent() && tagging != Tagging.NONE && Creators.isConcrete(type.declaration());
    if (members.equals(Set.of(type.declaration())) && !isTagged) {
      return Optional.empty();
    }
    String use = marks.text("use", "JsonTypeInfo").orElse("");
    String property =
        tagging != Tagging.PROPERTY
            ? ""
            : marks
                .text("property", "JsonTypeInfo")
                .orElse(USUAL_PROPERTIES.getOrDefault(use, "@type"));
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
      List<String> tags =
          use.endsWith("CLASS")
              ? List.of(className(member, type, use.equals("MINIMAL_CLASS")))
              : tags(member, listed, use);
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
        boolean keepsOwn = shapes.isInput() || tags.size() > 1;
        variants.add(new Shape.Variant(tags, keepsOwn ? structure : without(property, structure)));
      }
    }
    if (variants.isEmpty() && !reading.report.hasErrors()) {
      String why = "none of its variants has these type arguments. Use others";
      return Optional.of(reading.refuse(type, Problem.NO_CONSTRUCTOR, site, type.display(), why));
    }
    return Optional.of(
        new Union(
            type.name(), shapes.description(type.declaration()), tagging, property, variants));
  }

  /** Gathers the classes that can have instances, each after its own subclasses. */
  private void collect(TypeElement type, Marks marks, List<Mark> listed, Set<TypeElement> members) {
    marks
        .everyJackson("JsonSubTypes")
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
    } else if (new CustomForms(shapes).isCustom(Marks.on(member))) {
      why =
          "its own serializer or converter leaves no place for a tag. Put that on "
              + union.display();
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

  private List<String> tags(TypeElement member, List<Mark> listed, String use) {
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
    if (!tags.isEmpty()) {
      return tags;
    }
    // Jackson calls a nested class Outer$Inner. A model may well leave the first part out.
    String simple = member.getSimpleName().toString();
    String binary = reading.program.elements.getBinaryName(member).toString();
    String unnamed = use.equals("NAME") ? binary.substring(binary.lastIndexOf('.') + 1) : simple;
    return Marks.on(member)
        .text("value", "JsonTypeName")
        .map(List::of)
        .orElse(Stream.of(unnamed, simple).distinct().toList());
  }

  /** The name that stands for a class under {@code Id.CLASS} or {@code Id.MINIMAL_CLASS}. */
  private String className(TypeElement member, JavaType union, boolean isMinimal) {
    String name = reading.program.elements.getBinaryName(member).toString();
    String home = reading.program.packageOf(union.declaration());
    return isMinimal && name.startsWith(home + ".") ? name.substring(home.length()) : name;
  }

  private Tagging tagging(Mark info, Site site) {
    String include = info.text("include", "PROPERTY");
    String use = info.text("use", "");
    if (use.equals("NONE") || use.equals("DEDUCTION")) {
      return Tagging.NONE;
    } else if (use.equals("CUSTOM") || !include.matches("(EXISTING_)?PROPERTY|WRAPPER_OBJECT")) {
      String mend =
          "Write use = Id.NAME and leave out include, or map the class with a @ToolAdapter";
      reading.report.add(Problem.UNSUPPORTED_ANNOTATION, site, "JsonTypeInfo", mend);
    }
    return include.equals("WRAPPER_OBJECT") ? Tagging.WRAPPER : Tagging.PROPERTY;
  }

  /** The tag is written in place of a property of its name. */
  private static Structure without(String name, Structure structure) {
    List<Property> others =
        structure.properties().stream().filter(one -> !one.name().equals(name)).toList();
    return new Structure(
        structure.type(), structure.description(), others, null, false, structure.traits());
  }
}
