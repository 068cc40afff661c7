package dev.tenon.processor.shape;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.JavaTypes.Bindings;
import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** The {@code @ToolAdapter} methods that apply to a tool. */
public final class Adapters {
  /** An adapter that fits a type, and what it makes that type travel as. */
  record Match(Member member, JavaType wire) {}

  private record Adapter(ExecutableElement method, Direction direction) {}

  private final Reading reading;
  private final List<Adapter> adapters = new ArrayList<>();

  /** Gathers the adapters of these classes and their supertypes, and reports those that are bad. */
  public Adapters(Reading reading, List<TypeElement> holders, Site site) {
    this.reading = reading;
    JavaTypes types = new JavaTypes(reading.program, Direction.INPUT);
    List<ExecutableElement> methods =
        holders.stream()
            .flatMap(holder -> types.hierarchy(types.of(holder)).stream())
            .map(JavaType::declaration)
            .distinct()
            .flatMap(holder -> declaredIn(holder, reading.program).stream())
            .filter(method -> isWellFormed(method, reading.program.point(site, method)))
            .toList();
    AdapterDirections directions = new AdapterDirections(reading.program, methods);
    for (ExecutableElement method : methods) {
      Set<Direction> served = directions.of(method);
      served.forEach(direction -> adapters.add(new Adapter(method, direction)));
      if (served.isEmpty()) {
        String why =
            "either of its types could be the one in JSON. Let just one of them be a record, or keep one direction";
        reading.report.add(
            Problem.BAD_ADAPTER, reading.program.point(site, method), method.getSimpleName(), why);
      }
    }
  }

  /** The class's own {@code @ToolAdapter} methods. */
  public static List<ExecutableElement> declaredIn(TypeElement type, Program program) {
    return Program.isPlatform(type)
        ? List.of()
        : program.methods(type).stream()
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
        .map(
            bindings ->
                new Match(
                    KotlinMembers.of(member, method, returned.apply(bindings).erasure()),
                    (input ? taken : returned).apply(bindings)));
  }

  private boolean isWellFormed(ExecutableElement method, Site site) {
    String why = null;
    if (!Program.isStatic(method)) {
      why =
          KotlinMembers.isKotlins(method)
              ? "it needs an instance. Move it to a companion, an object or the top level"
              : "it is not static. Make it static";
    } else if (!reading.canSee(method) || !reading.canSee(Program.ownerOf(method))) {
      why = "generated code cannot call it. Make it and its class public";
    } else if (method.getParameters().size() != 1
        || method.getReturnType().getKind() == TypeKind.VOID) {
      why = "it must take one value and return another. Give it one parameter and a result";
    }
    if (why != null) {
      reading.report.add(Problem.BAD_ADAPTER, site, method.getSimpleName(), why);
    }
    return why == null;
  }

  private static String describe(Match match) {
    return ((ClassName) match.member().owner()).simpleName() + "." + match.member().name();
  }
}
