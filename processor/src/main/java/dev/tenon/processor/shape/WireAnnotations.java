package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.ParamMarks;
import java.util.Map;
import java.util.Set;

/** Reports the annotations that would change the JSON under another library, but do not here. */
final class WireAnnotations {
  private static final String ADAPT = "Map the class with a @ToolAdapter";
  private static final String NAME_VARIANTS = "Remove it, and name each variant with @JsonTypeName";

  /** Each of these can keep a value out of the JSON. */
  private static final Set<String> HIDING = Set.of("JsonFilter", "JsonbTransient", "Expose");

  /** Jackson passes over other libraries' names too, so the data is the same as with it. */
  private static final Set<String> OTHER_NAMES = Set.of("SerializedName", "JsonbProperty");

  private static final Map<String, String> BOTH_WAYS =
      Map.of(
          "JsonTypeId", NAME_VARIANTS,
          "JsonTypeIdResolver", NAME_VARIANTS,
          "JsonTypeResolver", NAME_VARIANTS);
  private static final Map<String, String> ON_INPUT =
      Map.of(
          "JsonValueInstantiator",
          ADAPT,
          "JacksonInject",
          "Take the value with @Param(fromContext = true) on the tool",
          "JsonMerge",
          "Remove it, and merge the value in a setter");
  private static final Map<String, String> ON_OUTPUT =
      Map.of("JsonAppend", "Remove it, and add a getter for the value");

  private WireAnnotations() {}

  static void check(Marks marks, Direction direction, Report report, Site site) {
    Map<String, String> oneWay = direction == Direction.INPUT ? ON_INPUT : ON_OUTPUT;
    for (Mark mark : marks.only(WireAnnotations::isAboutJson).all()) {
      String name = mark.simpleName();
      String mend = BOTH_WAYS.getOrDefault(name, oneWay.get(name));
      if (HIDING.contains(name)) {
        report.add(Problem.EXPOSED_DATA, site, name);
      } else if (mend != null && !mark.text("value", "").equals("FALSE")) {
        report.add(Problem.UNSUPPORTED_ANNOTATION, site, name, mend);
      } else if (OTHER_NAMES.contains(name) && ParamMarks.name(marks).isEmpty()) {
        String why = "name the property with @Param(name = \"...\")";
        report.add(Problem.IGNORED_ANNOTATION, site, name, why);
      }
    }
  }

  /** Checks the annotations of a parameter, a property or an item. */
  static void checkValue(JavaType type, ShapeReader shapes, Site site) {
    Report report = shapes.reading.report;
    check(type.marks(), shapes.direction, report, site);
    if (type.is("java.lang.Object")
        && type.marks()
            .text("use", "JsonTypeInfo")
            .filter(use -> !use.equals("NONE"))
            .isPresent()) {
      String mend = "Declare the value as a sealed type, or as one with @JsonSubTypes";
      report.add(Problem.UNSUPPORTED_ANNOTATION, site, "JsonTypeInfo", mend);
    }
  }

  /** Checks the annotations of a class itself. */
  static void checkClass(JavaType type, Marks marks, ShapeReader shapes, Site site) {
    Report report = shapes.reading.report;
    Site atClass = shapes.reading.program.point(site, type.declaration());
    check(marks, shapes.direction, report, atClass);
    if (shapes.isInput()) {
      new ConstraintReader(shapes.reading, atClass).ignoreAll(marks, "it is on a whole class");
    }
  }

  private static boolean isAboutJson(Mark mark) {
    return mark.isJackson()
        || mark.name().startsWith("com.google.gson.")
        || mark.name().contains(".json.bind.annotation.");
  }
}
