package dev.tenon.processor.shape;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the annotations that keep some of a map's entries out of a result. */
record MapFilters(ShapeReader shapes) {
  private static final ClassName INCLUSION = ClassName.get("dev.tenon.tool.json", "Inclusion");
  private static final Mark FILTERED = new Mark("filtered entries", Map.of());

  Optional<Shape> read(JavaType type, Site site) {
    return shapes.isInput() || type.marks().all().contains(FILTERED)
        ? Optional.empty()
        : shapes
            .types
            .asSuper(type.firm(), "java.util.Map")
            .flatMap(map -> filtered(type, map, site));
  }

  private Optional<Shape> filtered(JavaType type, JavaType map, Site site) {
    Marks ofClass = new CustomForms(shapes).ofClass(type);
    Marks marks = type.marks().and(ofClass);
    String rule = marks.text("content", "JsonInclude").orElse("");
    List<String> ignored =
        marks
            .everyJackson("JsonIgnoreProperties")
            .flatMap(mark -> mark.texts("value").stream())
            .toList();
    boolean isListed = marks.jackson("JsonIncludeProperties").isPresent();
    if (!rule.startsWith("NON_") && ignored.isEmpty() && !isListed) {
      return Optional.empty();
    } else if (isListed || !ignored.stream().allMatch(key -> key.matches("[\\w.@:-]+"))) {
      String name = isListed ? "JsonIncludeProperties" : "JsonIgnoreProperties";
      String mend = "Remove it from the map, and leave the entries out in a getter";
      return Optional.of(
          shapes.reading.refuse(type, Problem.UNSUPPORTED_ANNOTATION, site, name, mend));
    }
    String code =
        Stream.concat(Stream.of(rule), ignored.stream())
            .collect(joining("\", \"", "$type.entries($wire, \"", "\")"));
    Marks ofValues = ofClass.only(mark -> mark.simpleName().equals("JsonSerialize"));
    JavaType wire = map.with(type.marks().and(ofValues).and(new Marks(List.of(FILTERED))));
    return Optional.of(
        shapes.converted(type, wire, new Member(Member.Kind.EXPRESSION, INCLUSION, code), site));
  }
}
