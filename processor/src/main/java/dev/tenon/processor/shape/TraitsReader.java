package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Traits;
import dev.tenon.processor.model.Traits.Identity;
import dev.tenon.processor.model.Traits.Source;
import dev.tenon.processor.model.Traits.Use;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Jpa;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Reads the traits of one record or bean, and applies the tool's {@code hide} to it. */
final class TraitsReader {
  private static final String GENERATORS = "com.fasterxml.jackson.annotation.ObjectIdGenerators.";
  private static final Map<String, Source> SOURCES =
      Map.of(
          GENERATORS + "PropertyGenerator", Source.PROPERTY,
          GENERATORS + "IntSequenceGenerator", Source.SEQUENCE,
          GENERATORS + "UUIDGenerator", Source.RANDOM,
          GENERATORS + "StringIdGenerator", Source.RANDOM);

  private final ShapeReader shapes;
  private final JavaType type;
  private final ClassRules rules;
  private final List<String> lineage;
  private final List<String> withheld = new ArrayList<>();

  TraitsReader(ShapeReader shapes, JavaType type, ClassRules rules) {
    this.shapes = shapes;
    this.type = type;
    this.rules = rules;
    this.lineage =
        Stream.concat(
                shapes.types.hierarchy(type).stream()
                    .map(JavaType::declaration)
                    .filter(above -> !above.equals(type.declaration())),
                Stream.of(type.declaration()))
            .map(one -> one.getQualifiedName().toString())
            .toList();
  }

  /** Whether a property is to be read. Of an object that is always written as its id, only that. */
  boolean admits(Candidate candidate) {
    String name = rules.nameOf(candidate);
    boolean isUnused =
        !shapes.isInput()
            && isAlwaysId()
            && rules.marks().jackson("JsonIdentityInfo").stream()
                .anyMatch(info -> !info.text("property", "@id").equals(name));
    return !isUnused && !withholds(candidate, name);
  }

  /** Whether the tool hides a property. One that it also shows is still asked of the model. */
  private boolean withholds(Candidate candidate, String name) {
    Secrecy secrecy = shapes.secrecy;
    if (secrecy.hide().isEmpty()) {
      return false;
    }
    String javaName = candidate.javaName;
    Optional<String> entry = Secrecy.find(secrecy.hide(), lineage, name, javaName);
    Optional<Accessor> accessor = candidate.accessor(shapes.direction, shapes.reading);
    if (entry.isEmpty()
        || candidate.isHidden(shapes.direction, accessor.orElse(null))
        || rules.hides(name, javaName)
        || (shapes.isInput()
            && Secrecy.find(secrecy.show(), lineage, name, javaName).isPresent())) {
      return false;
    }
    accessor.ifPresent(unused -> withheld.add(entry.get()));
    return accessor.isPresent();
  }

  Traits read(Members members, Map<Candidate, Property> properties, Site site) {
    TypeElement element = type.declaration();
    Traits.Kind kind = Traits.Kind.EXTENSIBLE;
    if (element.getKind() == ElementKind.RECORD) {
      kind = Traits.Kind.RECORD;
    } else if (element.getModifiers().contains(Modifier.FINAL)
        || element.getKind() == ElementKind.ENUM
        || rules.marks().all().contains(CustomForms.EXACT)) {
      kind = Traits.Kind.FINAL_BEAN;
    }
    boolean isEntity =
        kind != Traits.Kind.RECORD
            && Jpa.find(rules.marks(), "Entity", "MappedSuperclass", "Embeddable").isPresent();
    Optional<Identity> identity = identity(members, properties, site);
    return new Traits(
        kind, lineage, isEntity, identity.orElse(null), List.copyOf(withheld), added());
  }

  private Optional<Identity> identity(
      Members members, Map<Candidate, Property> properties, Site site) {
    Optional<Mark> info = rules.marks().jackson("JsonIdentityInfo");
    String generator =
        info.map(mark -> TypeName.get(mark.types("generator").get(0)).toString())
            .orElse(GENERATORS + "None");
    if (generator.equals(GENERATORS + "None")) {
      return idOf(members)
          .flatMap(
              id ->
                  Optional.ofNullable(properties.get(id))
                      .flatMap(shown -> own(id, shown, members, Use.IF_NEED_BE)));
    }
    Source source = SOURCES.get(generator);
    if (source == null) {
      shapes.reading.report.add(Problem.UNKNOWN_ID_GENERATOR, site, generator, type.display());
      return Optional.empty();
    }
    String name = info.orElseThrow().text("property", "@id");
    Use use = isAlwaysId() ? Use.ALWAYS : Use.IF_REPEATED;
    if (source != Source.PROPERTY) {
      return Optional.of(new Identity(name, source, use, scopeOf(info.get())));
    }
    return properties.entrySet().stream()
        .filter(entry -> entry.getValue().name().equals(name))
        .findFirst()
        .flatMap(entry -> own(entry.getKey(), entry.getValue(), members, use));
  }

  /** The property that is marked as the id, else one that is named so. */
  private Optional<Candidate> idOf(Members members) {
    String ownId = type.declaration().getSimpleName() + "Id";
    return Stream.<Predicate<Candidate>>of(
            TraitsReader::isMarkedAsId,
            one -> one.javaName.equals("id"),
            one -> one.javaName.equalsIgnoreCase(ownId))
        .flatMap(test -> members.all().stream().filter(test))
        .findFirst();
  }

  /** A property as the id. One that is an object, or a part of a key, cannot be read back. */
  private static Optional<Identity> own(Candidate id, Property property, Members members, Use use) {
    List<Candidate> keys = members.all().stream().filter(TraitsReader::isMarkedAsId).toList();
    if (use == Use.IF_NEED_BE && (keys.size() > 1 || property.slot().scalarKind().isEmpty())) {
      return Optional.empty();
    }
    Shape shape = property.slot().shape();
    boolean isAdapted =
        shape instanceof Shape.Converted converted
            && converted.conversion().kind() == Member.Kind.STATIC_METHOD;
    boolean isKey = !isAdapted && keys.equals(List.of(id));
    return Optional.of(
        new Identity(property.name(), isKey ? Source.KEY : Source.PROPERTY, use, ""));
  }

  private boolean isAlwaysId() {
    return rules.marks().jackson("JsonIdentityReference").stream()
        .anyMatch(reference -> reference.flag("alwaysAsId", false));
  }

  private static boolean isMarkedAsId(Candidate candidate) {
    return candidate.marks().all().stream().anyMatch(mark -> mark.simpleName().equals("Id"));
  }

  private String scopeOf(Mark info) {
    Program program = shapes.reading.program;
    return info.types("scope").stream()
        .map(scope -> program.elements.getBinaryName((TypeElement) program.types.asElement(scope)))
        .map(Object::toString)
        .findFirst()
        .orElse(Object.class.getName());
  }

  /** The holder of a value may filter its properties, and a subclass's are among them. */
  private Traits.Added added() {
    List<String> ignored =
        type.marks()
            .everyJackson("JsonIgnoreProperties")
            .filter(mark -> !mark.flag("allowGetters", false))
            .flatMap(mark -> mark.texts("value").stream())
            .toList();
    return type.marks()
        .jackson("JsonIncludeProperties")
        .filter(mark -> mark.has("value"))
        .map(mark -> mark.texts("value").stream().filter(name -> !ignored.contains(name)).toList())
        .map(names -> new Traits.Added(true, names))
        .orElse(new Traits.Added(false, ignored));
  }
}
