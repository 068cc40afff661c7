package dev.tenon.processor.read;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the annotations that keep some of a map's entries out of a result. */
record MapFilters(ShapeReader shapes) {
  private static final ClassName INCLUSION = ClassName.get("dev.tenon.tool.json", "Inclusion");
  private static final Mark FILTERED = new Mark("filtered entries", Map.of());

  Optional<Shape> read(JavaType type, Site site) {
    Marks marks = type.marks();
    String rule = marks.text("content", "JsonInclude").orElse("");
    List<String> ignored =
        marks.jackson("JsonIgnoreProperties").map(mark -> mark.texts("value")).orElse(List.of());
    boolean isListed = marks.jackson("JsonIncludeProperties").isPresent();
    if (shapes.isInput()
        || marks.all().contains(FILTERED)
        || (!rule.startsWith("NON_") && ignored.isEmpty() && !isListed)) {
      return Optional.empty();
    }
    return shapes
        .types
        .asSuper(type.firm(), "java.util.Map")
        .map(
            map -> {
              if (isListed || !ignored.stream().allMatch(key -> key.matches("[\\w.@:-]+"))) {
                String name = isListed ? "JsonIncludeProperties" : "JsonIgnoreProperties";
                String mend = "Remove it from the map, and leave the entries out in a getter";
                return shapes.reading.refuse(
                    type, Problem.UNSUPPORTED_ANNOTATION, site, name, mend);
              }
              String code =
                  Stream.concat(Stream.of(rule), ignored.stream())
                      .collect(joining("\", \"", "$type.entries($wire, \"", "\")"));
              JavaType wire = map.with(marks.and(new Marks(List.of(FILTERED))));
              return shapes.converted(
                  type, wire, new Member(Member.Kind.EXPRESSION, INCLUSION, code), site);
            });
  }
}
