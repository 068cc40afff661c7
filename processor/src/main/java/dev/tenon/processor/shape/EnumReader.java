package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Converted;
import dev.tenon.processor.model.Shape.Enumeration;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.ParamMarks;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Reads an enum: its constants' names or the {@code @JsonValue} that gives them, and its creator.
 */
final class EnumReader {
  private static final Set<ScalarKind> WIRE_KINDS =
      EnumSet.range(ScalarKind.STRING, ScalarKind.BIG_DECIMAL);

  private static final Pattern WORD_START = Pattern.compile("_+(.?)");

  private final ShapeReader shapes;
  private final Reading reading;

  EnumReader(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  static boolean isEnum(JavaType type) {
    return type.isDeclared() && type.declaration().getKind() == ElementKind.ENUM;
  }

  Shape read(JavaType type, Site site) {
    TypeElement element = type.declaration();
    Marks marks = shapes.classMarks(type);
    Mark format = marks.jackson("JsonFormat").orElse(new Mark("", Map.of()));
    String shape = format.text("shape", "ANY");
    Optional<Accessor> jsonValue = new ValueClassReader(shapes).jsonValue(type, site);
    Optional<ExecutableElement> creator = shapes.isInput() ? creator(type) : Optional.empty();
    if (creator.filter(EnumReader::takesProperties).isPresent()
        || (!shapes.isInput() && jsonValue.isEmpty() && shape.matches("OBJECT|POJO"))) {
      return new StructureReader(shapes).read(type, site, false);
    }
    WireAnnotations.checkClass(type, Marks.on(element), shapes, site);
    Member wireValue = jsonValue.map(one -> one.getter(reading, site)).orElse(null);
    ScalarKind kind = ScalarKind.STRING;
    if (jsonValue.isPresent()) {
      kind = ScalarKind.of(jsonValue.get().type().name()).orElse(ScalarKind.ANY);
      if (!WIRE_KINDS.contains(kind)) {
        String why = "an enum's must be a string, number or boolean. Return one of those";
        Site there = reading.program.point(site, jsonValue.get().element());
        return reading.refuse(type, Problem.BAD_JSON_VALUE, there, type.display(), why);
      }
    } else if (shape.matches("NUMBER.*|ARRAY")) {
      wireValue = new Member(Member.Kind.METHOD, type.erasure(), "ordinal");
      kind = ScalarKind.INT;
    }
    List<Shape.Constant> constants = constants(type, naming(marks, site), site);
    if (constants.isEmpty()) {
      return reading.refuse(
          type, Problem.UNSUPPORTED_TYPE, site, type.display(), "Give it a constant");
    }
    boolean fallsBack =
        shapes.isInput()
            && format.texts("with").contains("READ_UNKNOWN_ENUM_VALUES_USING_DEFAULT_VALUE");
    return new Enumeration(
        type.name(),
        shapes.description(element),
        constants,
        wireValue,
        kind,
        creator.map(made -> conversion(type, made, site)).orElse(null),
        fallsBack
            ? marked(element, "JsonEnumDefaultValue").map(Object::toString).orElse(null)
            : null);
  }

  private Optional<ExecutableElement> creator(JavaType type) {
    return ElementFilter.methodsIn(reading.program.members(type.declaration())).stream()
        .filter(method -> Program.isStatic(method) && !method.getParameters().isEmpty())
        .filter(method -> Marks.on(method).jackson("JsonCreator").isPresent())
        .filter(method -> !modeOf(method).equals("DISABLED"))
        .findFirst();
  }

  private static boolean takesProperties(ExecutableElement creator) {
    return creator.getParameters().size() > 1
        || modeOf(creator).equals("PROPERTIES")
        || (modeOf(creator).isEmpty()
            && ParamMarks.name(Marks.on(creator.getParameters().get(0))).isPresent());
  }

  private static String modeOf(ExecutableElement creator) {
    return Marks.on(creator).text("mode", "JsonCreator").orElse("").replace("DEFAULT", "");
  }

  private @Nullable Converted conversion(JavaType type, ExecutableElement creator, Site site) {
    Creators creators = new Creators(shapes, type);
    TypeName wire = creators.parameter(creator, 0).name();
    Optional<ScalarKind> kind = ScalarKind.of(wire);
    if (kind.isEmpty()) {
      String mend = "Let it take a string, a number, an Object or a JsonNode";
      Site there = reading.program.point(site, creator);
      reading.report.add(Problem.UNSUPPORTED_ANNOTATION, there, "JsonCreator", mend);
      return null;
    }

    Slot slot = new Slot(new Scalar(wire, kind.get()), false, List.of(), false);
    return new Converted(type.name(), slot, creators.member(creator, site));
  }

  private Optional<Name> marked(TypeElement type, String annotation) {
    return reading.program.members(type).stream()
        .filter(member -> Marks.on(member).jackson(annotation).isPresent())
        .map(Element::getSimpleName)
        .findFirst();
  }

  /**
   * Jackson's strategies put a constant's name in camel case, and then treat it as a property's.
   */
  private UnaryOperator<String> naming(Marks marks, Site site) {
    Optional<Mark> strategy =
        marks.jackson("EnumNaming").stream()
            .flatMap(mark -> mark.types("value").stream())
            .map(named -> new Mark(TypeName.get(named).toString(), Map.of()))
            .findFirst();
    Optional<UnaryOperator<String>> known =
        strategy
            .filter(Mark::isJackson)
            .flatMap(
                one -> ClassRules.naming(one.simpleName().replaceFirst("^Camel", "LowerCamel")));
    if (strategy.isPresent() && known.isEmpty()) {
      String mend = "Use one of Jackson's own strategies, or name each constant with @JsonProperty";
      reading.report.add(Problem.UNSUPPORTED_ANNOTATION, site, "EnumNaming", mend);
    }
    return name -> known.map(rename -> rename.apply(camelCase(name))).orElse(name);
  }

  private static String camelCase(String constant) {
    return WORD_START
        .matcher(constant.toLowerCase(Locale.ROOT))
        .replaceAll(start -> Matcher.quoteReplacement(start.group(1).toUpperCase(Locale.ROOT)));
  }

  private List<Shape.Constant> constants(JavaType type, UnaryOperator<String> naming, Site site) {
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
                  Stream.of(ParamMarks.name(marks).orElseGet(() -> naming.apply(javaName))),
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
