package dev.tenon.processor.read;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.read.JavaTypes.Bindings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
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

  List<ExecutableElement> annotated() {
    return all().stream()
        .filter(
            one ->
                Marks.on(one)
                    .jackson("JsonCreator")
                    .filter(mark -> !mark.text("mode", "").equals("DISABLED"))
                    .isPresent())
        .toList();
  }

  /** The creator of a structure, or nothing once the reason has been reported. */
  Optional<ExecutableElement> choose(Members members, Site site) {
    List<ExecutableElement> annotated = annotated();
    if (annotated.size() > 1) {
      return refuse(site, "it has several @JsonCreators. Keep one");
    } else if (annotated.size() == 1) {
      return annotated.stream().filter(one -> requireCallable(one, site)).findFirst();
    } else if (!isConcrete(type.declaration())) {
      return refuse(
          site,
          type.declaration().getModifiers().contains(Modifier.ABSTRACT)
              ? "it is abstract. Make it sealed, list its @JsonSubTypes, or use a concrete class"
              : "it is an inner class. Make it static");
    }
    List<ExecutableElement> constructors =
        ElementFilter.constructorsIn(all()).stream()
            .filter(one -> reading.canSee(one) && one.getTypeParameters().isEmpty())
            .filter(one -> type.declaration().getKind() != ElementKind.RECORD || isCanonical(one))
            .filter(one -> !isCopyConstructor(one))
            .toList();
    return constructors.isEmpty()
        ? refuse(
            site,
            "generated code can call none of its constructors. Make one public, or add a"
                + " @JsonCreator factory or a @ToolAdapter")
        : best(constructors, members, site);
  }

  boolean requireCallable(ExecutableElement creator, Site site) {
    if (!reading.canSee(creator)) {
      refuse(
          reading.program.point(site, creator),
          "generated code cannot call its @JsonCreator. Make it public");
    }
    return reading.canSee(creator);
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

  Member member(ExecutableElement creator) {
    return creator.getKind() == ElementKind.CONSTRUCTOR
        ? new Member(Member.Kind.CONSTRUCTOR, type.name(), "")
        : new Member(Member.Kind.STATIC_METHOD, type.erasure(), creator.getSimpleName().toString());
  }

  /** One that Jackson's annotations name; else setters, where they do the job; else the longest. */
  private Optional<ExecutableElement> best(
      List<ExecutableElement> constructors, Members members, Site site) {
    List<ExecutableElement> named =
        constructors.stream()
            .filter(one -> !one.getParameters().isEmpty())
            .filter(
                one ->
                    one.getParameters().stream()
                        .allMatch(p -> Marks.on(p).jackson("JsonProperty").isPresent()))
            .toList();
    List<ExecutableElement> plain =
        constructors.stream().filter(one -> one.getParameters().isEmpty()).toList();
    boolean settable =
        members.all().stream().anyMatch(one -> one.accessor(Direction.INPUT, reading).isPresent());
    // Setters do not do the job if a constructor takes a value that can be read but not set.
    boolean needsConstructor =
        constructors.stream()
            .flatMap(one -> parameterNames(one).orElse(List.of()).stream())
            .anyMatch(members::isReadOnly);
    int most = constructors.stream().mapToInt(one -> one.getParameters().size()).max().orElse(0);
    List<ExecutableElement> best =
        !named.isEmpty()
            ? named
            : settable && !needsConstructor && !plain.isEmpty()
                ? plain
                : constructors.stream().filter(one -> one.getParameters().size() == most).toList();
    return best.size() == 1
        ? Optional.of(best.get(0))
        : refuse(site, "several of its constructors would do. Mark one with @JsonCreator");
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

  private Optional<ExecutableElement> refuse(Site site, String why) {
    reading.report.add(Problem.NO_CONSTRUCTOR, site, type.display(), why);
    return Optional.empty();
  }
}
