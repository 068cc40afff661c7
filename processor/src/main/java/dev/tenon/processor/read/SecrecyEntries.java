package dev.tenon.processor.read;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.ToolModel;
import dev.tenon.processor.shape.Adapters;
import dev.tenon.processor.shape.ClassRules;
import dev.tenon.processor.shape.Members;
import dev.tenon.processor.shape.Reading;
import dev.tenon.processor.shape.ShapeReader;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;

/** Reports an entry of {@code hide} or {@code show} that names nothing, as a typo would leak. */
final class SecrecyEntries {
  private static final String KEY = "Map.";

  private final ShapeReader shapes;
  private final Program program;
  private final List<ToolModel> tools;

  /** The qualified names of the classes in the tools' signatures, and of their supertypes. */
  private final Set<String> reached = new LinkedHashSet<>();

  /** Where a class that no signature names is looked for. */
  private final Set<String> scopes = new LinkedHashSet<>(List.of(""));

  private final List<Structure> structures = new ArrayList<>();
  private final List<MessageField> messageFields = new ArrayList<>();
  private boolean isOpen;
  private boolean hasMaps;

  private SecrecyEntries(ShapeReader shapes, TypeElement toolClass, List<ToolModel> tools) {
    this.shapes = shapes;
    this.program = shapes.reading.program;
    this.tools = tools;
    for (ToolModel tool : tools) {
      Reach result = Reach.ofResult(tool, shapes.reading.definitions());
      isOpen |= result.isOpen();
      hasMaps |= result.hasNamedValues();
      result.structures().forEach(structures::add);
      Reach arguments = Reach.ofArguments(tool, shapes.reading.definitions());
      arguments.structures().forEach(structures::add);
      messageFields.addAll(MessageField.in(result, program));
      messageFields.addAll(MessageField.in(arguments, program));
    }
    structures.forEach(one -> reached.addAll(one.traits().lineage()));
    scopes.add(shapes.reading.packageName + ".");
    for (String name :
        Stream.concat(Stream.of(toolClass.getQualifiedName().toString()), reached.stream())
            .toList()) {
      scopes.add(name + ".");
      scopes.add(name.substring(0, name.lastIndexOf('.') + 1));
    }
  }

  static void check(Reading reading, TypeElement toolClass, List<ToolModel> tools) {
    if (tools.stream().flatMap(SecrecyEntries::entriesOf).findAny().isPresent()) {
      Adapters none = new Adapters(reading, List.of(), tools.get(0).site());
      ShapeReader shapes = new ShapeReader(reading, Direction.OUTPUT, none, null);
      new SecrecyEntries(shapes, toolClass, tools).check();
    }
  }

  private static Stream<String> entriesOf(ToolModel tool) {
    return Stream.concat(tool.secrecy().hide().stream(), tool.secrecy().show().stream());
  }

  private void check() {
    Set<String> seen = new HashSet<>();
    for (ToolModel tool : tools) {
      for (String entry : entriesOf(tool).filter(seen::add).toList()) {
        flaw(entry)
            .ifPresent(
                why ->
                    shapes.reading.report.add(Problem.UNKNOWN_PROPERTY, tool.site(), entry, why));
      }
    }
  }

  private Optional<String> flaw(String entry) {
    if (messageFields.stream().anyMatch(field -> field.findIn(List.of(entry)).isPresent())) {
      return Optional.empty();
    }
    int dot = entry.lastIndexOf('.');
    String owner = dot < 0 ? "" : entry.substring(0, dot);
    String property = entry.substring(dot + 1);
    if (entry.startsWith(KEY) && classesCalled(owner).stream().allMatch("java.util.Map"::equals)) {
      return flawOfKey(entry);
    }
    List<String> classes = classesCalled(owner);
    Optional<String> ofMessage =
        Spelling.nearest(entry, messageFields.stream().map(MessageField::entry).toList());
    if (classes.isEmpty() && ofMessage.isPresent()) {
      return Optional.of("no message has that field. " + suggest(ofMessage.get()));
    }
    if (classes.isEmpty()) {
      List<String> known =
          structures.stream()
              .map(one -> one.traits().lineage())
              .map(lineage -> lineage.get(lineage.size() - 1))
              .distinct()
              .flatMap(type -> propertiesOf(type).map(name -> simple(type) + "." + name))
              .toList();
      Optional<String> meant =
          known.stream()
              .filter(one -> dot < 0 && one.endsWith("." + property))
              .findFirst()
              .or(() -> Spelling.nearest(entry, known));
      String why = dot < 0 ? "it has no class before a dot" : "these tools have no class " + owner;
      return Optional.of(
          why
              + ". "
              + meant.map(SecrecyEntries::suggest).orElse("Write it as in \"Account.password\".")
              + (isOpen ? " A class that is met only at run time may need its package." : ""));
    }
    List<String> names = classes.stream().flatMap(this::propertiesOf).distinct().toList();
    // A secret is left out whatever its entry says, so a slip in that entry can do no harm.
    if (names.contains(property)
        || (SecretNames.isSecret("", property, false)
            && classes.stream().anyMatch(this::makesUpNames))) {
      return Optional.empty();
    }
    String advice =
        Spelling.nearest(property, names)
            .map(name -> suggest(owner + "." + name))
            .orElse("Remove it.");
    return Optional.of(owner + " has no property " + property + ". " + advice);
  }

  /** A map's keys are known only at run time, and a subclass may add a map. */
  private Optional<String> flawOfKey(String entry) {
    boolean isHidden = tools.stream().anyMatch(tool -> tool.secrecy().hide().contains(entry));
    if (isHidden && entry.equals(KEY + "*")) {
      return Optional.of("only show takes every key. Name each one to hide.");
    }
    return hasMaps || (isOpen && !isHidden)
        ? Optional.empty()
        : Optional.of("these tools return no map of strings or objects. Remove it.");
  }

  private List<String> classesCalled(String name) {
    Stream<String> ofRunTime =
        isOpen && !name.isEmpty()
            ? scopes.stream().map(scope -> scope + name).filter(program::has)
            : Stream.empty();
    return Stream.concat(reached.stream().filter(one -> Secrecy.endsIn(one, name)), ofRunTime)
        .toList();
  }

  private boolean makesUpNames(String qualifiedName) {
    return Stream.ofNullable(program.elements.getTypeElement(qualifiedName))
        .flatMap(type -> shapes.types.hierarchy(shapes.types.of(type)).stream())
        .map(JavaType::declaration)
        .flatMap(type -> Stream.concat(Stream.of(type), program.members(type).stream()))
        .map(Marks::on)
        .anyMatch(
            marks ->
                marks
                    .jackson("JsonAnyGetter")
                    .or(() -> marks.jackson("JsonSerialize"))
                    .isPresent());
  }

  /** By their names in Java and in JSON. */
  private Stream<String> propertiesOf(String qualifiedName) {
    return Stream.of(program.elements.getTypeElement(qualifiedName))
        .filter(Objects::nonNull)
        .map(shapes.types::of)
        .flatMap(
            type -> {
              ClassRules rules = new ClassRules(shapes.classMarks(type), shapes.direction);
              return new Members(shapes, type)
                  .all().stream().flatMap(one -> Stream.of(one.javaName, rules.nameOf(one)));
            })
        .distinct();
  }

  private static String suggest(String entry) {
    return "Did you mean \"" + entry + "\"?";
  }

  private static String simple(String qualifiedName) {
    return qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1);
  }
}
