package dev.tenon.processor.read;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Enumeration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Reads an enum: its constants' names, or the {@code @JsonValue} that gives them. */
final class EnumReader {
  private static final Set<ScalarKind> WIRE_KINDS =
      EnumSet.range(ScalarKind.STRING, ScalarKind.BIG_DECIMAL);

  private final ShapeReader shapes;
  private final Reading reading;

  EnumReader(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  Shape read(JavaType type, Site site) {
    TypeElement element = type.declaration();
    WireAnnotations.checkClass(type, Marks.on(element), shapes, site);
    Optional<Accessor> jsonValue = new ValueClassReader(shapes).jsonValue(type, site);
    ScalarKind kind = ScalarKind.STRING;
    if (jsonValue.isPresent()) {
      kind = ScalarKind.of(jsonValue.get().type().name()).orElse(ScalarKind.ANY);
      if (!WIRE_KINDS.contains(kind)) {
        String why = "an enum's must be a string, number or boolean. Return one of those";
        Site there = reading.program.point(site, jsonValue.get().element());
        return reading.refuse(type, Problem.BAD_JSON_VALUE, there, type.display(), why);
      }
    } else if (shapes.isInput()) {
      for (Element member : element.getEnclosedElements()) {
        if (Marks.on(member).jackson("JsonCreator").isPresent()) {
          String why = "an enum is read by its constants' names; add a @JsonValue or @JsonAlias";
          reading.report.add(
              Problem.IGNORED_ANNOTATION, reading.program.point(site, member), "JsonCreator", why);
        }
      }
    }
    List<Shape.Constant> constants = constants(type, site);
    if (constants.isEmpty()) {
      return reading.refuse(
          type, Problem.UNSUPPORTED_TYPE, site, type.display(), "Give it a constant");
    }
    Member wireValue = jsonValue.map(Accessor::member).orElse(null);
    return new Enumeration(type.name(), shapes.description(element), constants, wireValue, kind);
  }

  private List<Shape.Constant> constants(JavaType type, Site site) {
    List<Shape.Constant> constants = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (Element member : reading.program.members(type.declaration())) {
      if (member.getKind() != ElementKind.ENUM_CONSTANT) {
        continue;
      }
      Marks marks = Marks.on(member);
      Site there = reading.program.point(site, member);
      WireAnnotations.check(marks, shapes.direction, reading.report, there);
      if (marks.isSet("JsonIgnore")) {
        continue;
      }
      String javaName = member.getSimpleName().toString();
      List<String> names =
          Stream.concat(
                  Stream.of(ParamMarks.name(marks).orElse(javaName)),
                  ParamMarks.aliases(marks).stream())
              .distinct()
              .toList();
      for (String name : names) {
        if (!taken.add(name)) {
          reading.report.add(
              Problem.DUPLICATE_CONSTANT, there, type.display(), name, "@JsonProperty");
        }
      }
      constants.add(new Shape.Constant(javaName, names));
    }
    return constants;
  }
}
