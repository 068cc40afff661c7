package dev.tenon.processor.shape;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Relations;
import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Jpa;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.util.ElementFilter;

/** The fields that saving an entity of JPA or Spring Data writes, whatever its JSON has. */
final class StoredColumns {
  /** What the store leaves alone or works out itself, by the annotations' simple names. */
  private static final Set<String> LEFT_TO_THE_STORE =
      Set.of(
          "Transient",
          "ReadOnlyProperty",
          "Formula",
          "JoinFormula",
          "Immutable",
          "Generated",
          "GeneratedColumn",
          "CreationTimestamp",
          "UpdateTimestamp",
          "CurrentTimestamp",
          "TenantId",
          "LastModifiedBy",
          "LastModifiedDate");

  private final ShapeReader shapes;
  private final JavaType type;
  private final ClassRules rules;
  private final List<Candidate> stored;

  StoredColumns(ShapeReader shapes, JavaType type, Members members, ClassRules rules) {
    this.shapes = shapes;
    this.type = type;
    this.rules = rules;
    boolean isDocument =
        members.all().stream()
            .anyMatch(
                one -> one.marks().named("org.springframework.data.annotation.Id").isPresent());
    boolean byAccessors =
        members.all().stream().anyMatch(one -> one.getter != null && isKey(one.getter.marks()));
    this.stored =
        members.all().stream()
            .filter(one -> one.field != null && (isDocument || isMapped(one.field.owner())))
            .filter(one -> !byAccessors || (one.getter != null && !one.setters.isEmpty()))
            .filter(one -> isWritten(one) && !isLeftToTheStore(rules.marks()))
            .toList();
  }

  /** Overrules Jackson's annotations for the columns that the tool itself shows. */
  void askForShown() {
    List<String> lineage =
        shapes.types.hierarchy(type).stream()
            .map(one -> one.declaration().getQualifiedName().toString())
            .toList();
    for (Candidate column : stored) {
      String name = nameOf(column);
      column.isAsked =
          Secrecy.find(shapes.secrecy.shownByItself(), lineage, name, column.javaName).isPresent()
              && isHidden(column, Direction.INPUT);
      column.isUnseen = column.isAsked && isHidden(column, Direction.OUTPUT);
    }
  }

  /** The columns that an object may lack when it is made from these properties. */
  List<Relations.Column> unset(Map<Candidate, Property> properties, ExecutableElement maker) {
    List<Candidate> missing =
        stored.stream()
            .filter(one -> !properties.containsKey(one) || (one.isFilteredOut && !one.isAsked))
            .toList();
    // Another framework's annotation has no way to settle them.
    if (missing.isEmpty() || shapes.peer != null) {
      return List.of();
    }
    Set<String> derived = derived(properties.keySet(), maker);
    List<Candidate> unset = missing.stream().filter(one -> !one.fieldIsAmong(derived)).toList();
    // With no key it can only be saved as a new row, which overwrites nothing.
    List<Candidate> keys = unset.stream().filter(one -> isKey(one.marks())).toList();
    return (keys.isEmpty() ? unset : keys)
        .stream()
            .map(one -> new Relations.Column(nameOf(one), one.javaName, canBeAsked(one)))
            .toList();
  }

  /** The fields that the entity's own code fills, from other properties or before an update. */
  private Set<String> derived(Set<Candidate> given, ExecutableElement maker) {
    Program program = shapes.reading.program;
    Set<String> fields = new HashSet<>();
    if (maker.getKind() == ElementKind.CONSTRUCTOR && !maker.getParameters().isEmpty()) {
      fields.addAll(setBy(maker));
      ElementFilter.constructorsIn(program.members(type.declaration())).stream()
          .filter(one -> one.getParameters().isEmpty())
          .forEach(one -> fields.removeAll(setBy(one)));
    }
    Stream<ExecutableElement> setters =
        given.stream()
            .filter(one -> !one.isFilteredOut)
            .flatMap(one -> one.setters.stream())
            .map(one -> (ExecutableElement) one.element());
    Stream<ExecutableElement> callbacks =
        shapes.types.hierarchy(type).stream()
            .flatMap(one -> program.methods(one.declaration()).stream())
            .filter(one -> Jpa.find(Marks.on(one), "PreUpdate").isPresent());
    Stream.concat(setters, callbacks).forEach(one -> fields.addAll(setBy(one)));
    return fields;
  }

  private Set<String> setBy(ExecutableElement code) {
    return shapes.reading.program.bodies.of(code, type.declaration()).fields();
  }

  private boolean canBeAsked(Candidate column) {
    return column.accessor(Direction.INPUT, shapes.reading).isPresent()
        && !column.isAsked
        && isHidden(column, Direction.INPUT);
  }

  private boolean isHidden(Candidate column, Direction direction) {
    return column.isHidden(direction, column.accessor(direction, shapes.reading).orElse(null))
        || new ClassRules(rules.marks(), direction).hides(nameOf(column), column.javaName);
  }

  private String nameOf(Candidate column) {
    return rules.nameOf(column);
  }

  private static boolean isMapped(JavaType owner) {
    return Jpa.find(Marks.on(owner.declaration()), "Entity", "MappedSuperclass", "Embeddable")
        .isPresent();
  }

  private static boolean isWritten(Candidate column) {
    Marks marks = column.marks();
    return column.field != null
        && !column.field.has(Modifier.TRANSIENT)
        && !isLeftToTheStore(marks)
        && (isKey(marks) || Jpa.isUpdated(marks));
  }

  private static boolean isLeftToTheStore(Marks marks) {
    return marks.all().stream()
        .filter(
            mark -> mark.name().matches(".*\\.(persistence|hibernate|springframework\\.data)\\..*"))
        .anyMatch(mark -> LEFT_TO_THE_STORE.contains(mark.simpleName()));
  }

  private static boolean isKey(Marks marks) {
    return Jpa.find(marks, "Id", "EmbeddedId").isPresent()
        || marks.named("org.springframework.data.annotation.Id").isPresent();
  }
}
