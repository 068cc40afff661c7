package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes.Bindings;
import dev.tenon.processor.source.Jpa;
import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.Lombok;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.ParamMarks;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** The constructors and static factories of one class, and the choice among them. */
final class Creators {
  private final ShapeReader shapes;
  private final Reading reading;
  private final JavaType type;

  Creators(ShapeReader shapes, JavaType type) {
    this.shapes = shapes;
    this.reading = shapes.reading;
    this.type = type.firm();
  }

  /** Whether {@code new} needs nothing but the constructor's arguments. */
  static boolean isConcrete(TypeElement type) {
    boolean inner =
        type.getNestingKind().isNested()
            && type.getKind() == ElementKind.CLASS
            && !Program.isStatic(type);
    return type.getKind().isClass() && !type.getModifiers().contains(Modifier.ABSTRACT) && !inner;
  }

  List<ExecutableElement> all() {
    List<? extends Element> members = reading.program.members(type.declaration());
    List<ExecutableElement> all = new ArrayList<>();
    if (isConcrete(type.declaration())) {
      all.addAll(ElementFilter.constructorsIn(members));
    }
    for (ExecutableElement method : ElementFilter.methodsIn(members)) {
      if (Program.isStatic(method)
          && type.declaration().equals(reading.program.types.asElement(method.getReturnType()))) {
        all.add(method);
      }
    }
    return all;
  }

  /** Immutables adds a creator for Jackson alone, which knows less than its builder. */
  List<ExecutableElement> annotated() {
    boolean isGenerated =
        shapes.types.hierarchy(type).stream()
            .filter(above -> !above.declaration().equals(type.declaration()))
            .anyMatch(
                above ->
                    Marks.isOn(above.declaration().getAnnotationMirrors(), Builders.IMMUTABLE));
    return all().stream()
        .filter(one -> !isGenerated)
        .filter(
            one ->
                Marks.on(one)
                    .jackson("JsonCreator")
                    .filter(mark -> !mark.text("mode", "").equals("DISABLED"))
                    .isPresent())
        .toList();
  }

  /** Whether the class is made in a way that comes before a builder. */
  boolean hasEvidentChoice(Members members) {
    return type.declaration().getKind() == ElementKind.RECORD
        || !annotated().isEmpty()
        || !preferred(members).isEmpty();
  }

  /** Whether a builder of these properties takes all that a public constructor would. */
  boolean takeNoMoreThan(Set<String> properties, Members members) {
    return constructors()
        .filter(one -> one.getModifiers().contains(Modifier.PUBLIC))
        .flatMap(one -> parameterNames(one).orElse(List.of()).stream())
        .allMatch(name -> properties.contains(name) || members.named(name).isEmpty());
  }

  /** The creator of a structure, or nothing once the reason has been reported. */
  Optional<ExecutableElement> choose(Members members, Site site) {
    List<ExecutableElement> annotated = annotated();
    if (annotated.size() > 1) {
      return refuse(site, "it has several @JsonCreators", "Keep one");
    } else if (annotated.size() == 1) {
      return Optional.of(annotated.get(0));
    } else if (type.declaration().getModifiers().contains(Modifier.ABSTRACT)) {
      return refuse(
          site,
          "it is abstract",
          "Make it sealed, list its @JsonSubTypes, or use a concrete class");
    } else if (!isConcrete(type.declaration())) {
      boolean isKotlins = reading.program.kotlin.of(type.declaration()).isPresent();
      return refuse(
          site, "it is an inner class", isKotlins ? "Remove \"inner\"" : "Make it static");
    }
    List<ExecutableElement> best = preferred(members);
    best = best.isEmpty() ? longest() : best;
    if (best.isEmpty()) {
      return refuse(
          site,
          "generated code can call none of its constructors",
          "Make one public, or add a @JsonCreator factory or a @ToolAdapter");
    }
    return best.size() == 1
        ? Optional.of(best.get(0))
        : refuse(site, "several of its constructors would do", "Mark one with @JsonCreator");
  }

  JavaType parameter(ExecutableElement creator, int index) {
    Bindings bindings =
        creator.getKind() == ElementKind.CONSTRUCTOR
            ? Bindings.of(type)
            : Bindings.unify(shapes.types.ofMember(creator, Bindings.NONE), type)
                .orElse(Bindings.NONE);
    return shapes.types.ofParameter(creator, index, bindings);
  }

  /** The Java names of the parameters, or nothing if a class file lost them. */
  Optional<List<String>> parameterNames(ExecutableElement creator) {
    List<? extends VariableElement> parameters = creator.getParameters();
    if (isCanonical(creator)) {
      return Optional.of(names(type.declaration().getRecordComponents()));
    }
    Optional<List<String>> listed =
        Marks.on(creator)
            .named("java.beans.ConstructorProperties")
            .map(mark -> mark.texts("value"))
            .filter(names -> names.size() == parameters.size());
    boolean known =
        !reading.program.lostNames(creator)
            || parameters.stream().allMatch(one -> ParamMarks.name(Marks.on(one)).isPresent());
    return listed.or(() -> known ? Optional.of(names(parameters)) : Optional.empty());
  }

  Member member(ExecutableElement creator, Site site) {
    Member member =
        creator.getKind() == ElementKind.CONSTRUCTOR
            ? new Member(Member.Kind.CONSTRUCTOR, type.name(), "")
            : new Member(
                Member.Kind.STATIC_METHOD, type.erasure(), creator.getSimpleName().toString());
    TypeName made =
        creator.getKind() == ElementKind.CONSTRUCTOR
            ? type.erasure()
            : shapes.types.ofMember(creator, Bindings.NONE).erasure();
    return Handles.reach(KotlinMembers.of(member, creator, made), creator, made, reading, site);
  }

  private Stream<ExecutableElement> constructors() {
    return ElementFilter.constructorsIn(all()).stream()
        .filter(one -> one.getTypeParameters().isEmpty() && !isCopyConstructor(one))
        .filter(one -> type.declaration().getKind() != ElementKind.RECORD || isCanonical(one));
  }

  /** Those that Jackson's annotations name; else the plain one, where setting does the job. */
  private List<ExecutableElement> preferred(Members members) {
    List<ExecutableElement> named =
        constructors()
            .filter(one -> !one.getParameters().isEmpty())
            .filter(
                one ->
                    one.getParameters().stream()
                        .allMatch(p -> Marks.on(p).jackson("JsonProperty").isPresent()))
            .toList();
    if (!named.isEmpty()
        || members.all().stream()
            .allMatch(one -> one.accessor(Direction.INPUT, reading).isEmpty())) {
      return named;
    }
    List<String> taken =
        constructors()
            .filter(reading::canSee)
            .flatMap(one -> parameterNames(one).orElse(List.of()).stream())
            .toList();
    // Setting does not do the job if a constructor takes a value that nothing else can set.
    List<ExecutableElement> plain =
        constructors()
            .filter(
                one ->
                    one.getParameters().isEmpty() && taken.stream().noneMatch(members::isReadOnly))
            .filter(one -> reading.canSee(one) || taken.stream().noneMatch(members::isUnreached))
            .toList();
    return plain.stream().map(one -> guard(one, members).orElse(one)).toList();
  }

  /**
   * The constructor that reflection would get around, though it may check or tidy its values. An
   * entity is made as JPA makes it, since others must be able to point to it before it is whole.
   */
  private Optional<ExecutableElement> guard(ExecutableElement plain, Members members) {
    Marks marks = shapes.classMarks(type);
    if (Jpa.find(marks, "Entity").or(() -> marks.jackson("JsonIdentityInfo")).isPresent()) {
      return Optional.empty();
    }
    return constructors()
        .filter(one -> reading.canSee(one) && !Lombok.wrote(one))
        .filter(
            one ->
                propertiesOf(one, members).stream()
                    .flatMap(List::stream)
                    .anyMatch(way -> !reading.canSee(plain) || way.needsHandle(reading)))
        .max(Comparator.comparing(one -> one.getParameters().size()));
  }

  /** The other way to set each parameter's value, if each is a property of its name and type. */
  private Optional<List<Accessor>> propertiesOf(ExecutableElement constructor, Members members) {
    List<Accessor> ways = new ArrayList<>();
    for (String name : parameterNames(constructor).orElse(List.of())) {
      TypeName taken = parameter(constructor, ways.size()).erasure().box();
      Optional<Accessor> way =
          members
              .named(name)
              .flatMap(one -> one.accessor(Direction.INPUT, reading))
              .filter(one -> one.type().erasure().box().equals(taken));
      if (way.isEmpty()) {
        return Optional.empty();
      }
      ways.add(way.get());
    }
    return Optional.of(ways);
  }

  private List<ExecutableElement> longest() {
    List<ExecutableElement> visible = constructors().filter(reading::canSee).toList();
    int most = visible.stream().mapToInt(one -> one.getParameters().size()).max().orElse(0);
    return visible.stream().filter(one -> one.getParameters().size() == most).toList();
  }

  private boolean isCopyConstructor(ExecutableElement constructor) {
    return type.declaration().getKind() != ElementKind.RECORD
        && constructor.getParameters().size() == 1
        && parameter(constructor, 0).erasure().equals(type.erasure());
  }

  private boolean isCanonical(ExecutableElement creator) {
    Types types = reading.program.types;
    List<? extends RecordComponentElement> components = type.declaration().getRecordComponents();
    List<? extends VariableElement> parameters = creator.getParameters();
    return type.declaration().getKind() == ElementKind.RECORD
        && creator.getKind() == ElementKind.CONSTRUCTOR
        && components.size() == parameters.size()
        && IntStream.range(0, parameters.size())
            .allMatch(
                i ->
                    types.isSameType(
                        types.erasure(parameters.get(i).asType()),
                        types.erasure(components.get(i).asType())));
  }

  private static List<String> names(List<? extends Element> elements) {
    return elements.stream().map(element -> element.getSimpleName().toString()).toList();
  }

  private Optional<ExecutableElement> refuse(Site site, String why, String advice) {
    LibraryClasses library = new LibraryClasses(shapes, type);
    String mend = library.isForeign() ? library.adapter() : advice;
    reading.report.add(Problem.NO_CONSTRUCTOR, site, type.display(), why + ". " + mend);
    return Optional.empty();
  }
}
