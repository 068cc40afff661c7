package dev.tenon.processor.shape;

import dev.tenon.processor.source.Effects;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.util.ElementFilter;

/**
 * The builder of a class.
 *
 * @param start the constructor or factory that gives a new one, a member of {@code startOwner}
 * @param prefix what its methods' names start with; if nothing, they are known by the properties
 */
record Builder(
    JavaType type,
    ExecutableElement start,
    JavaType startOwner,
    ExecutableElement build,
    String prefix) {

  /** Its methods that set a property, by that property's Java name. */
  Map<String, List<Accessor>> setters(Members members, ShapeReader shapes) {
    Map<String, List<Accessor>> setters = new LinkedHashMap<>();
    for (JavaType owner : shapes.types.hierarchy(type)) {
      for (ExecutableElement method :
          ElementFilter.methodsIn(shapes.reading.program.members(owner.declaration()))) {
        if (method.getParameters().size() == 1
            && method.getTypeParameters().isEmpty()
            && !Program.isStatic(method)
            && !Program.isPlatform(owner.declaration())) {
          Accessor setter = Accessor.of(method, owner, shapes.types);
          propertyOf(setter, members)
              .filter(
                  name -> shapes.reading.canSee(method) || setter.isExplicit() || !prefix.isEmpty())
              .ifPresent(
                  name -> setters.computeIfAbsent(name, first -> new ArrayList<>()).add(setter));
        }
      }
    }
    return setters;
  }

  /** The properties that have a value in a new builder. */
  Predicate<Candidate> presets(ShapeReader shapes) {
    Program program = shapes.reading.program;
    Effects started = program.bodies.of(start, startOwner.declaration());
    Set<String> fields = new HashSet<>();
    for (JavaType owner : shapes.types.hierarchy(type)) {
      for (Element member : program.members(owner.declaration())) {
        String name = member.getSimpleName().toString();
        if (name.endsWith("$set")) {
          fields.add(name.replace("$set", "")); // Lombok's trace of @Builder.Default.
        } else if (member instanceof ExecutableElement constructor
            && name.equals(Effects.CONSTRUCTOR)
            && constructor.getParameters().isEmpty()) {
          fields.addAll(program.bodies.of(constructor, owner.declaration()).fields());
        }
      }
    }
    fields.addAll(started.fields());
    return candidate ->
        fields.contains(candidate.javaName)
            || candidate.fieldIsAmong(fields)
            || candidate.marks().named("org.immutables.value.Value.Default").isPresent()
            || candidate.setters.stream()
                .anyMatch(one -> started.otherCalls().contains(one.name()));
  }

  private Optional<String> propertyOf(Accessor setter, Members members) {
    String name = setter.name();
    Optional<String> prefixed =
        Stream.of(prefix, "with", "set")
            .filter(one -> !one.isEmpty())
            .flatMap(one -> Members.withoutPrefix(name, one).stream())
            .findFirst();
    Optional<String> known =
        members.named(name).or(() -> prefixed.flatMap(members::named)).map(one -> one.javaName);
    if (setter.isExplicit()) {
      return known.or(() -> prefixed).or(() -> Optional.of(name));
    }
    return prefix.isEmpty() ? known : known.or(() -> Members.withoutPrefix(name, prefix));
  }
}
