package dev.tenon.processor.read;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import java.util.Map;
import java.util.Set;

/** Reports the annotations that would change the JSON under another library, but do not here. */
final class WireAnnotations {
  private static final String ADAPT = "use a @ToolAdapter for another form";
  private static final String USE_MAP = "use a Map property";
  private static final String RENAME = "name the property with @Param(name = \"...\")";

  /** Each of these can keep a value out of the JSON. */
  private static final Set<String> HIDING =
      Set.of(
          "JsonView", "JsonFilter", "JsonAutoDetect", "JsonSerialize", "JsonbTransient", "Expose");

  private static final Map<String, String> BOTH_WAYS =
      Map.of(
          "JsonFormat",
          "each type has one form, such as ISO 8601; " + ADAPT,
          "JsonUnwrapped",
          "the value stays a nested object; " + ADAPT,
          "JsonTypeId",
          "name each variant with @JsonTypeName",
          "JsonTypeIdResolver",
          "name each variant with @JsonTypeName",
          "JsonTypeResolver",
          "name each variant with @JsonTypeName",
          "EnumNaming",
          "name each constant with @JsonProperty",
          "SerializedName",
          RENAME,
          "JsonbProperty",
          RENAME);
  private static final Map<String, String> ON_INPUT =
      Map.of(
          "JsonDeserialize", ADAPT,
          "JsonAnySetter", "unknown properties are refused; " + USE_MAP,
          "JacksonInject", "take the value with @Param(fromContext = true) on the tool",
          "JsonMerge", "a value replaces the initial one; merge it in the setter",
          "JsonEnumDefaultValue", "an unknown constant is refused; use @Param(defaultValue)");
  private static final Map<String, String> ON_OUTPUT =
      Map.of(
          "JsonAnyGetter", "the map stays a nested object; " + USE_MAP,
          "JsonRawValue", "the text is written as a string; return a JsonNode",
          "JsonKey", "use @JsonValue",
          "JsonAppend", "add a getter for the value");

  private WireAnnotations() {}

  static void check(Marks marks, Direction direction, Report report, Site site) {
    Map<String, String> oneWay = direction == Direction.INPUT ? ON_INPUT : ON_OUTPUT;
    for (Mark mark : marks.only(WireAnnotations::isAboutJson).all()) {
      String name = mark.simpleName();
      String advice = BOTH_WAYS.getOrDefault(name, oneWay.get(name));
      if (name.equals("JsonDeserialize") && mark.membersBut("builder").isEmpty()) {
        continue;
      }
      if (HIDING.contains(name)
          && (direction == Direction.OUTPUT || !name.equals("JsonSerialize"))) {
        report.add(Problem.EXPOSED_DATA, site, name);
      } else if (advice != null) {
        report.add(Problem.IGNORED_ANNOTATION, site, name, advice);
      }
    }
  }

  /** Checks the annotations of a class itself. */
  static void checkClass(JavaType type, Marks marks, ShapeReader shapes, Site site) {
    Report report = shapes.reading.report;
    Site atClass = shapes.reading.program.point(site, type.declaration());
    check(marks, shapes.direction, report, atClass);
    if (marks.named("jakarta.persistence.Entity").isPresent()
        || marks.named("javax.persistence.Entity").isPresent()) {
      report.add(Problem.JPA_ENTITY, site, type.display());
    }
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
