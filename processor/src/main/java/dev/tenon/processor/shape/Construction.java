package dev.tenon.processor.shape;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Creator;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Relations;
import dev.tenon.processor.model.Traits;
import dev.tenon.processor.source.Bodies;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.ParamMarks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** How one record or bean is made from its properties. */
final class Construction {
  private final ShapeReader shapes;
  private final Reading reading;
  private final JavaType type;
  private final Members members;
  private final @Nullable Builder builder;
  private final ExecutableElement maker;
  private final Creators creators;
  private final List<Candidate> fed = new ArrayList<>();

  private Construction(
      ShapeReader shapes,
      JavaType type,
      Members members,
      @Nullable Builder builder,
      ExecutableElement maker) {
    this.shapes = shapes;
    this.reading = shapes.reading;
    this.type = type;
    this.members = members;
    this.builder = builder;
    this.maker = maker;
    this.creators = new Creators(shapes, builder == null ? type : builder.startOwner());
  }

  /**
   * Chooses the creator or the builder, and tells the candidates how each of them is set. Gives
   * nothing once the reason has been reported.
   */
  static Optional<Construction> plan(
      ShapeReader shapes, JavaType type, Members members, Site site) {
    Creators creators = new Creators(shapes, type);
    Builders builders = new Builders(shapes, type);
    Optional<TypeElement> named = builders.named();
    Optional<Builder> builder = Optional.empty();
    if (named.isPresent()) {
      builder = builders.declared(named.get());
      if (builder.isEmpty()) {
        String why =
            "its builder must be visible, with a build method and a constructor that takes nothing";
        shapes.reading.report.add(Problem.NO_CONSTRUCTOR, site, type.display(), why);
        return Optional.empty();
      }
    } else if (!creators.hasEvidentChoice(members)) {
      builder =
          builders
              .usual()
              .filter(
                  one -> creators.takeNoMoreThan(one.setters(members, shapes).keySet(), members));
    }
    Builder chosen = builder.orElse(null);
    return builder
        .map(Builder::start)
        .or(() -> creators.choose(members, site))
        .map(maker -> new Construction(shapes, type, members, chosen, maker))
        .filter(construction -> construction.tieCandidates(site));
  }

  /**
   * Finishes the properties, in place, with what an input may leave out, and gives their creator.
   */
  Creator finish(
      Map<Candidate, Property> properties,
      ClassRules rules,
      Traits traits,
      StoredColumns columns,
      Site site) {
    Presences presences = new Presences(shapes, type, members, rules, traits);
    Predicate<Candidate> isPreset = properties.isEmpty() || isRecord() ? none -> false : presets();
    ClassRules ofHolder = new ClassRules(type.marks(), Direction.OUTPUT);
    properties.forEach(
        (candidate, property) ->
            candidate.isFilteredOut =
                !isRecord() && ofHolder.hides(property.name(), candidate.javaName));
    properties.replaceAll(
        (candidate, property) -> presences.apply(candidate, property, isPreset.test(candidate)));
    RelationReader reader = new RelationReader(shapes, type);
    Relations relations = reader.read(properties, columns.unset(properties, maker));
    Traits.Identity identity = traits.identity();
    if (identity != null && identity.isGenerated()) {
      properties.put(new Candidate(identity.name()), reader.generatedId(identity, site));
    }
    List<Creator.Argument> arguments = new ArrayList<>();
    for (Candidate candidate : fed) {
      Property property = properties.get(candidate);
      TypeName parameter = requireNonNull(candidate.parameter).type().erasure();
      if (property == null) {
        new KotlinChecks(reading.program, reading.report).checkUnfed(candidate.parameter, site);
      }
      arguments.add(new Creator.Argument(parameter, property == null ? null : property.name()));
    }
    return new Creator(
        creators.member(maker, site),
        arguments,
        builder == null ? null : model(builder, properties, site),
        new PassedOver(reading).names(members, rules, properties),
        relations);
  }

  private boolean tieCandidates(Site site) {
    Optional<List<String>> names = creators.parameterNames(maker);
    if (names.isEmpty()) {
      reading.report.add(Problem.UNKNOWN_PARAMETER_NAME, site, type.display());
      return false;
    }
    for (String name : names.get()) {
      JavaType parameter = creators.parameter(maker, fed.size());
      boolean isComponent = isRecord() && members.isReadable(name);
      Candidate candidate =
          members.fedBy(name, isComponent ? Optional.empty() : ParamMarks.name(parameter.marks()));
      candidate.parameter = new Accessor(maker.getParameters().get(fed.size()), type, parameter);
      candidate.parameterJavadoc = reading.program.javadoc(maker).parameter(name);
      fed.add(candidate);
    }
    if (builder != null) {
      members.leaveTo(builder.setters(members, shapes));
    } else if (!isRecord()) {
      members.fillLiveCollections();
    }
    return true;
  }

  /** The properties that have a value without being given: from the start, or from a setter. */
  private Predicate<Candidate> presets() {
    Bodies bodies = reading.program.bodies;
    TypeElement declaration = type.declaration();
    Set<String> initial = new HashSet<>();
    for (ExecutableElement constructor :
        maker.getKind() == ElementKind.CONSTRUCTOR && builder == null
            ? List.of(maker)
            : ElementFilter.constructorsIn(reading.program.members(declaration))) {
      initial.addAll(bodies.of(constructor, declaration).fields());
    }
    Set<String> derived = new HashSet<>();
    members.all().stream()
        .flatMap(candidate -> candidate.setters.stream())
        .forEach(
            one ->
                derived.addAll(bodies.of((ExecutableElement) one.element(), declaration).fields()));
    Predicate<Candidate> inBuilder = builder == null ? none -> false : builder.presets(shapes);
    return candidate ->
        candidate.isBuilt
            ? inBuilder.test(candidate)
            : candidate.parameter == null
                && (candidate.isFilled
                    || candidate.isInitialisedByKotlin()
                    || candidate.fieldIsAmong(initial)
                    || (candidate.setters.isEmpty() && candidate.fieldIsAmong(derived)));
  }

  Optional<JavaType> builderType() {
    return Optional.ofNullable(builder).map(Builder::type);
  }

  private Creator.Builder model(Builder builder, Map<Candidate, Property> properties, Site site) {
    Set<String> built = new HashSet<>();
    properties.forEach(
        (candidate, property) -> {
          if (candidate.isBuilt) {
            built.add(property.name());
          }
        });
    Member build = new Accessor(builder.build(), builder.type(), type).getter(reading, site);
    return new Creator.Builder(builder.type().erasure(), build, built);
  }

  private boolean isRecord() {
    return type.declaration().getKind() == ElementKind.RECORD;
  }
}
