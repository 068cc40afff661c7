package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Creator;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Invalid;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Traits;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Marks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Element;

/** Reads a record or a bean. */
final class StructureReader {
  private final ShapeReader shapes;
  private final Reading reading;

  StructureReader(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  /**
   * Reads the properties, and for an input the way to make the object.
   *
   * @param isVariant whether it is a union's, and so says something even with no properties
   */
  Shape read(JavaType type, Site site, boolean isVariant) {
    ClassRules rules = new ClassRules(shapes.classMarks(type), shapes.direction);
    WireAnnotations.checkClass(type, rules.marks(), shapes, site);
    rules.check(reading.report, reading.program.point(site, type.declaration()));
    Members members = new Members(shapes, type);
    MemberRules memberRules = new MemberRules(shapes, type, rules);
    members.all().forEach(memberRules::prepare);
    Optional<Construction> construction =
        shapes.isInput() ? Construction.plan(shapes, type, members, site) : Optional.empty();
    if ((shapes.isInput() && construction.isEmpty())
        || new LibraryClasses(shapes, type).refuses(members, rules.marks(), site)) {
      return new Invalid(type.name());
    }
    StoredColumns columns = new StoredColumns(shapes, type, members, rules);
    if (shapes.isInput()) {
      columns.askForShown();
    }
    PropertyReader reader = new PropertyReader(shapes, type, rules);
    Map<Candidate, Property> properties = new LinkedHashMap<>();
    TraitsReader traits = new TraitsReader(shapes, type, rules);
    Spreads spreads = new Spreads(shapes, type, members, rules, isVariant);
    for (Candidate candidate :
        spreads.candidates(construction.flatMap(Construction::builderType), site)) {
      if (memberRules.isInView(candidate) && traits.admits(candidate)) {
        reader
            .read(candidate, site)
            .map(found -> spreads.spread(candidate, memberRules.finish(candidate, found)))
            .ifPresent(property -> properties.put(candidate, property));
      }
    }
    UnusedMembers unused = new UnusedMembers(shapes);
    for (Element method : members.others()) {
      unused.checkOther(Marks.on(method), reading.program.point(site, method));
    }
    if (properties.isEmpty() && unused.losesEverything(type, members, isVariant)) {
      String verb = shapes.isInput() ? "set" : "read";
      String means = shapes.isInput() ? "setters" : "getters";
      return reading.refuse(type, Problem.NO_PROPERTIES, site, type.display(), verb, means);
    }
    Traits found = traits.read(members, properties, site);
    Optional<Creator> creator =
        construction.map(plan -> plan.finish(properties, rules, found, columns, site));
    return new Structure(
        type.name(),
        shapes.description(type.declaration()),
        rules.sort(List.copyOf(properties.values())),
        creator.orElse(null),
        rules.isOpen(),
        found);
  }
}
