package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.ParamMarks;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What Jackson's annotations on a class say about all of its properties. */
public record ClassRules(Marks marks, Direction direction) {
  private static final Map<String, UnaryOperator<String>> NAMING =
      Map.of(
          "PropertyNamingStrategy", name -> name,
          "LowerCamelCaseStrategy", name -> name,
          "UpperCamelCaseStrategy",
              name -> Character.toUpperCase(name.charAt(0)) + name.substring(1),
          "LowerCaseStrategy", name -> name.toLowerCase(Locale.ROOT),
          "SnakeCaseStrategy", name -> snake(name),
          "UpperSnakeCaseStrategy", name -> snake(name).toUpperCase(Locale.ROOT),
          "KebabCaseStrategy", name -> separated(name, "-"),
          "LowerDotCaseStrategy", name -> separated(name, "."));

  /** Reports a naming strategy that is the user's own code, which cannot be run here. */
  void check(Report report, Site site) {
    if (!NAMING.containsKey(strategy())) {
      String mend = "Use one of Jackson's own strategies, or name each property with @JsonProperty";
      report.add(Problem.UNSUPPORTED_ANNOTATION, site, "JsonNaming", mend);
    }
  }

  /** One of Jackson's strategies for names in camel case, by its simple name. */
  static Optional<UnaryOperator<String>> naming(String strategy) {
    return Optional.ofNullable(NAMING.get(strategy));
  }

  /** A property's name in JSON. */
  public String nameOf(Candidate candidate) {
    return nameOf(candidate.marks(), candidate.javaName);
  }

  /** As above, by the annotations of the accessor that is in use. */
  String nameOf(Marks own, String javaName) {
    return ParamMarks.name(own)
        .orElseGet(() -> NAMING.getOrDefault(strategy(), name -> name).apply(javaName));
  }

  boolean isOpen() {
    return direction == Direction.INPUT
        && ignoring().anyMatch(mark -> mark.flag("ignoreUnknown", false));
  }

  boolean hides(String name, String javaName) {
    String exemption = direction == Direction.INPUT ? "allowSetters" : "allowGetters";
    Predicate<Mark> lists =
        mark -> mark.texts("value").contains(name) || mark.texts("value").contains(javaName);
    return ignoring().filter(mark -> !mark.flag(exemption, false)).anyMatch(lists)
        || marks
            .jackson("JsonIncludeProperties")
            .filter(mark -> mark.has("value"))
            .filter(lists.negate())
            .isPresent();
  }

  /** When an output leaves out a property with these annotations of its own. */
  Property.Omission omission(Marks own, Report report, Site site) {
    if (direction == Direction.INPUT) {
      return Property.Omission.NEVER;
    }
    String when = inclusion(own, marks);
    if (when.equals("CUSTOM")
        || own.and(marks).text("content", "JsonInclude").orElse("").equals("CUSTOM")) {
      report.add(Problem.EXPOSED_DATA, site, "JsonInclude(CUSTOM)");
    }
    return switch (when) {
      case "NON_NULL" -> Property.Omission.IF_NULL;
      case "NON_ABSENT" -> Property.Omission.IF_ABSENT;
      case "NON_EMPTY" -> Property.Omission.IF_EMPTY;
      case "NON_DEFAULT" -> Property.Omission.IF_DEFAULT;
      default -> Property.Omission.NEVER;
    };
  }

  /**
   * A property's rule of inclusion, else its class's. Old code has it in {@code @JsonSerialize}.
   */
  static String inclusion(Marks own, Marks ofClass) {
    return Stream.of(own, ofClass)
        .flatMap(
            some ->
                some
                    .jackson("JsonInclude")
                    .map(mark -> mark.text("value", "ALWAYS"))
                    .or(() -> some.text("include", "JsonSerialize"))
                    .stream())
        .filter(rule -> !rule.equals("USE_DEFAULTS") && !rule.equals("DEFAULT_INCLUSION"))
        .findFirst()
        .orElse("ALWAYS");
  }

  List<Property> sort(List<Property> properties) {
    Optional<Mark> order = marks.jackson("JsonPropertyOrder");
    List<String> first = order.map(mark -> mark.texts("value")).orElse(List.of());
    boolean alphabetic = order.filter(mark -> mark.flag("alphabetic", false)).isPresent();
    Comparator<Property> listed =
        Comparator.comparing(
            property -> {
              int at = Math.max(first.indexOf(property.name()), first.indexOf(property.javaName()));
              return at < 0 ? first.size() : at;
            });
    return properties.stream()
        .sorted(alphabetic ? listed.thenComparing(Property::name) : listed)
        .toList();
  }

  private Stream<Mark> ignoring() {
    return marks.everyJackson("JsonIgnoreProperties");
  }

  private String strategy() {
    String name =
        marks.jackson("JsonNaming").stream()
            .flatMap(naming -> naming.types("value").stream())
            .map(type -> TypeName.get(type).toString())
            .findFirst()
            .orElse("tools.jackson.PropertyNamingStrategy");
    return new Mark(name, Map.of()).isJackson() ? name.substring(name.lastIndexOf('.') + 1) : name;
  }

  /** A run of capitals is one word, up to and with the first letter after it: "parseurlnow". */
  private static String snake(String name) {
    return name.replaceFirst("^_", "")
        .replaceAll("(?<=[^\\p{Lu}_])(?=\\p{Lu})", "_")
        .toLowerCase(Locale.ROOT);
  }

  private static String separated(String name, String separator) {
    return name.replaceAll("(?<=\\P{Lu})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})", separator)
        .toLowerCase(Locale.ROOT);
  }
}
