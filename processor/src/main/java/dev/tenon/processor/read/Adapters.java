package dev.tenon.processor.read;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.read.JavaTypes.Bindings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** The {@code @ToolAdapter} methods that apply to a tool. */
final class Adapters {
  /** An adapter that fits a type, and what it makes that type travel as. */
  record Match(Member member, JavaType wire) {}

  private record Adapter(ExecutableElement method, Direction direction) {}

  private final Reading reading;
  private final List<Adapter> adapters = new ArrayList<>();

  /** Gathers the adapters of these classes and their supertypes, and reports those that are bad. */
  Adapters(Reading reading, List<TypeElement> holders, Site site) {
    this.reading = reading;
    JavaTypes types = new JavaTypes(reading.program, Direction.INPUT);
    holders.stream()
        .flatMap(holder -> types.hierarchy(types.of(holder)).stream())
        .map(JavaType::declaration)
        .distinct()
        .flatMap(holder -> declaredIn(holder).stream())
        .forEach(method -> add(method, types, reading.program.point(site, method)));
  }

  static List<ExecutableElement> declaredIn(TypeElement type) {
    return Program.isPlatform(type)
        ? List.of()
        : ElementFilter.methodsIn(type.getEnclosedElements()).stream()
            .filter(method -> Marks.isOn(method, "ToolAdapter"))
            .toList();
  }

  /** Tells apart the definitions of one type under different adapters. */
  String key() {
    return adapters.stream()
        .map(one -> Program.ownerOf(one.method()).toString())
        .distinct()
        .collect(joining(","));
  }

  /** The adapter for this type. An output may also take the one for its nearest supertype. */
  Optional<Match> find(JavaType type, Direction direction, Site site) {
    if (adapters.isEmpty()) {
      return Optional.empty();
    }
    JavaTypes types = new JavaTypes(reading.program, direction);
    List<JavaType> views =
        direction == Direction.OUTPUT && type.isDeclared() && ScalarKind.of(type.name()).isEmpty()
            ? new ArrayList<>(types.hierarchy(type.firm()))
            : new ArrayList<>(List.of(type.firm()));
    Collections.reverse(views);
    for (JavaType view : views) {
      List<Match> matches =
          adapters.stream()
              .filter(adapter -> adapter.direction() == direction)
              .flatMap(adapter -> match(adapter, view, types).stream())
              .toList();
      if (matches.size() > 1) {
        reading.report.add(
            Problem.AMBIGUOUS_ADAPTER,
            site,
            describe(matches.get(0)),
            describe(matches.get(1)),
            type.display());
      }
      if (!matches.isEmpty()) {
        return Optional.of(matches.get(0));
      }
    }
    return Optional.empty();
  }

  private static Optional<Match> match(Adapter adapter, JavaType type, JavaTypes types) {
    ExecutableElement method = adapter.method();
    boolean input = adapter.direction() == Direction.INPUT;
    Function<Bindings, JavaType> returned = bindings -> types.ofMember(method, bindings);
    Function<Bindings, JavaType> taken = bindings -> types.ofParameter(method, 0, bindings);
    Member member =
        new Member(
            Member.Kind.STATIC_METHOD,
            ClassName.get(Program.ownerOf(method)),
            method.getSimpleName().toString());
    return Bindings.unify((input ? returned : taken).apply(Bindings.NONE), type)
        .map(bindings -> new Match(member, (input ? taken : returned).apply(bindings)));
  }

  private void add(ExecutableElement method, JavaTypes types, Site site) {
    String why = null;
    if (!Program.isStatic(method)) {
      why = "it is not static. Make it static";
    } else if (!reading.canSee(method) || !reading.canSee(Program.ownerOf(method))) {
      why = "generated code cannot call it. Make it and its class public";
    } else if (method.getParameters().size() != 1
        || method.getReturnType().getKind() == TypeKind.VOID) {
      why = "it must take one value and return another. Give it one parameter and a result";
    } else {
      int order =
          wireFirst(method)
              .compare(
                  types.ofParameter(method, 0, Bindings.NONE),
                  types.ofMember(method, Bindings.NONE));
      if (order == 0) {
        why =
            "either of its types could be the one in JSON. Map to a record of your own, or to a string";
      } else {
        adapters.add(new Adapter(method, order < 0 ? Direction.INPUT : Direction.OUTPUT));
      }
    }
    if (why != null) {
      reading.report.add(Problem.BAD_ADAPTER, site, method.getSimpleName(), why);
    }
  }

  /** Of an adapter's two types, the one in JSON is the plainer, then the nearer, then a record. */
  private Comparator<JavaType> wireFirst(ExecutableElement adapter) {
    String[] home = reading.program.packageOf(adapter).split("\\.", -1);
    return Comparator.comparing(Adapters::intricacy)
        .thenComparing(
            type -> {
              String[] place =
                  type.isDeclared()
                      ? reading.program.packageOf(type.declaration()).split("\\.", -1)
                      : home;
              int differsAt = Arrays.mismatch(home, place);
              return differsAt < 0 ? Integer.MIN_VALUE : -differsAt;
            })
        .thenComparing(
            type -> !type.isDeclared() || type.declaration().getKind() != ElementKind.RECORD);
  }

  private static int intricacy(JavaType type) {
    Optional<ScalarKind> scalar = ScalarKind.of(type.name());
    if (scalar.isPresent()) {
      return scalar.get() == ScalarKind.STRING
          ? 0
          : scalar.get().compareTo(ScalarKind.BYTES) <= 0 ? 1 : 2;
    }
    boolean container =
        type.isArray()
            || Stream.of("List", "Set", "Collection", "Map", "Optional")
                .anyMatch(name -> type.is("java.util." + name));
    return container ? 3 : 4;
  }

  private static String describe(Match match) {
    return ((ClassName) match.member().owner()).simpleName() + "." + match.member().name();
  }
}
